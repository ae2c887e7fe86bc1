// Packs that supply nothing, and files that do not do what their author meant.
#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "checks/checks.hpp"
#include "image/decode.hpp"
#include "packs/game.hpp"

namespace atlasbake::checks {
namespace {

using base::Code;
using base::quote;
using packs::FileRef;

std::uint32_t channels_of(const packs::Stack& stack, FileRef file) {
    try {
        base::ByteBuffer bytes;
        stack.read(file, bytes, Code::bad_image, 64);
        return image::stored_channels(bytes);
    } catch (const base::Failure&) {  // whatever decodes the file reports this
        return 0;
    }
}

bool same_pixels(const packs::Stack& stack, FileRef first, FileRef second) {
    const auto visible_pixels = [&](FileRef file) {
        base::ByteBuffer bytes;
        stack.read(file, bytes, Code::bad_image);
        image::Image picture = image::decode(bytes);
        image::kernels().clear_hidden(picture.data(), picture.size().area());
        return picture;
    };
    try {
        const image::Image a = visible_pixels(first), b = visible_pixels(second);
        return a.size() == b.size() && std::ranges::equal(a.texels(), b.texels());
    } catch (const image::BadImage&) {
        return false;
    } catch (const base::Failure&) {
        return false;
    }
}

void check_case(const packs::Pack& pack, Diagnostics& diagnostics) {
    std::unordered_map<std::string, const packs::PackFile*> seen;
    for (const packs::PackFile& file : pack.files) {
        const auto [other, added] = seen.try_emplace(base::case_folded(file.path), &file);
        if (added || other->second->stored == file.stored) continue;
        diagnostics.add(
            Code::case_collision, pack.place(file),
            base::format("this and {} are one file on Windows and macOS; rename one", base::quote(other->second->path)),
            file.name);
    }
}

base::Diagnostic orphan(const packs::Pack& pack, const packs::PackFile& file) {
    base::Speller speller(file.name);
    for (const auto& named : pack.images) speller.offer(pack.metadata.contains(named.first) ? "" : named.first);
    const bool by_case = base::case_folded(speller.best()) == base::case_folded(file.name);
    const bool may_retime_the_game = pack.lacks_game && file.name.find(':') == std::string::npos && !by_case;
    return {may_retime_the_game ? base::Severity::note : base::Severity::warning, Code::orphan_metadata,
            pack.place(file),
            base::format("neither this pack nor one below has an image {}; {}", quote(file.name),
                         by_case ? base::format("{} differs only in case, so spell both alike", quote(speller.best()))
                         : may_retime_the_game ? "if it retimes the game's own, all is well"
                                               : speller.advice("if it retimes another pack's, put that pack beneath")),
            file.name};
}

}  // namespace

void check_files(const packs::Stack& stack, Diagnostics& diagnostics) {
    for (auto pack = stack.packs.begin(); pack != stack.packs.end(); ++pack) {
        check_case(*pack, diagnostics);
        for (const packs::PackFile& file : pack->files) {
            const auto has_image = [&](const packs::Pack& lower) { return lower.images.contains(file.name); };
            if (file.role == packs::PackFile::Role::misnamed_metadata) {
                const std::string_view name = base::file_name(file.path);
                diagnostics.add(
                    Code::misnamed_metadata, pack->place(file),
                    base::format("metadata under this name is ignored; {} {}",
                                 pack->metadata.contains(file.name) ? "move what you need into" : "rename it to",
                                 base::quote(base::format("{}.png.mcmeta", name.substr(0, name.rfind('.'))))),
                    file.name);
            } else if (file.role == packs::PackFile::Role::metadata && pack->metadata.contains(file.name) &&
                       std::none_of(stack.packs.begin(), pack + 1, has_image)) {
                diagnostics.add(orphan(*pack, file));
            }
        }
    }
}

void check_idle_packs(const ResolvedCatalog& resolved, std::uint32_t exempt, bool maps, Diagnostics& diagnostics) {
    const auto& packs = resolved.stack.packs;
    std::vector<bool> supplies(packs.size());
    std::vector<bool> shadowed(packs.size());
    for (const textures::Resolved& texture : resolved.textures) {
        for (const FileRef file : texture.consulted) supplies[file.pack] = true;  // even if it is broken
        for (const textures::Fact& fact : texture.facts) {
            if (fact.pack != no_pack) (fact.kind == "shadows" ? shadowed : supplies)[fact.pack] = true;
        }
    }
    for (const FileRef file : resolved.catalog.consulted) supplies[file.pack] = true;
    if (resolved.textures.size() == 1) {
        // A definition whose every line is wrong has said enough.
        if (base::count(diagnostics, base::Severity::error) != 0) return;
        diagnostics.add(Code::empty_atlas, base::Place{},
                        "there is no texture to bake; check the packs and --exclude, and add what is not a "
                        "block texture with --include");
        return;
    }
    for (std::uint32_t index = 0; index < packs.size(); ++index) {
        const packs::Pack& pack = packs[index];
        // A complete pack is meant to replace all of the game's own.
        if (supplies[index] || index < exempt || pack.has_blocks) continue;
        const auto is_map = [&](const auto& named) { return resolved.stack.is_material_map({index, named.second}); };
        const char* const cure = shadowed[index]       ? "later packs replace its textures, so put it after them"
                                 : pack.images.empty() ? "it holds no image where textures are looked for"
                                 : !maps && std::all_of(pack.images.begin(), pack.images.end(), is_map)
                                     ? "it holds only material maps, so add --maps"
                                     : "none of its names is used, so add aliases for them";
        diagnostics.add(Code::empty_pack, pack.place(),
                        base::format("{} supplies nothing to this atlas; {}", pack.name, cure));
    }
}

void check_games(const ResolvedCatalog& resolved, std::vector<packs::UsedImage> unbaked, bool thorough, bool has_layout,
                 Diagnostics& diagnostics) {
    const packs::Stack& stack = resolved.stack;
    const auto compare = [&](FileRef first, FileRef second) { return same_pixels(stack, first, second); };
    packs::Checking checking{stack,      std::move(unbaked), textures::pack_resolutions(resolved.textures, stack),
                             compare,    thorough,           has_layout,
                             diagnostics};
    checking.channels_of = [&](FileRef file) { return channels_of(stack, file); };
    for (const textures::Resolved& texture : resolved.textures) {
        if (texture.color() == nullptr) continue;
        for (const textures::SourceImage& part : texture.color()->parts)
            checking.images.push_back({part.file, part.frame_size(),
                                       !texture.formula.text && texture.color()->parts.size() == 1,
                                       part.metadata.has_value()});
    }
    for (const packs::Game* game : stack.games) {
        if (game->check != nullptr) game->check(checking);
    }
}

}  // namespace atlasbake::checks
