#include "packs/stack.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::packs {
namespace {

using base::cat;
using base::Code;
using Role = PackFile::Role;

/// The namespace and path that a filter sees. Other kinds of pack stand in for the game's own block textures.
std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file) {
    if (pack.kind != Kind::minecraft) {
        return {"minecraft", cat("textures/block/", file.name, file.role == Role::image ? ".png" : ".png.mcmeta")};
    }
    const std::size_t space = file.path.starts_with("assets/") ? 7 : file.path.find("/assets/") + 8;
    const std::size_t slash = file.path.find('/', space);
    return {file.path.substr(space, slash - space), file.path.substr(slash + 1)};
}

std::optional<FileRef> find_in(const std::unordered_map<std::string, std::uint32_t>& files, std::uint32_t pack,
                               const std::string& name) {
    const auto found = files.find(name);
    if (found == files.end()) return std::nullopt;
    return FileRef{pack, found->second};
}

void check_case(const Pack& pack, base::Diagnostics& diagnostics) {
    std::unordered_map<std::string, const PackFile*> seen;
    for (const PackFile& file : pack.files) {
        const auto [other, added] = seen.try_emplace(base::case_folded(file.path), &file);
        if (added) continue;
        diagnostics.emplace_back(
            Code::case_collision, pack.place(file),
            cat("this and ", base::quote(other->second->path), " are one file on Windows and macOS; rename one"),
            file.name);
    }
}

}  // namespace

void Stack::push(Pack pack) {
    for (Pack& lower : packs) {
        const auto hidden = [&](const auto& named) {
            const auto where = game_location(lower, lower.files[named.second]);
            return std::any_of(pack.filters.begin(), pack.filters.end(),
                               [&](const Filter& filter) { return filter(where.first, where.second); });
        };
        if (pack.filters.empty()) break;
        std::erase_if(lower.images, hidden);
        std::erase_if(lower.metadata, hidden);
    }
    packs.push_back(std::move(pack));
}

std::optional<FileRef> Stack::image(std::uint32_t pack, const std::string& name) const {
    const auto found = find_in(packs[pack].images, pack, name);
    // Models leave out the namespace, as in "block/stone".
    if (found || !(name.starts_with("block/") || name.starts_with("blocks/"))) return found;
    return find_in(packs[pack].images, pack, name.substr(name.find('/') + 1));
}

std::optional<FileRef> Stack::metadata(std::uint32_t pack, const std::string& name) const {
    return find_in(packs[pack].metadata, pack, name);
}

bool Stack::has_image(const std::string& name) const {
    return std::any_of(packs.begin(), packs.end(), [&](const Pack& pack) { return pack.images.contains(name); });
}

bool Stack::is_material_map(FileRef ref) const {
    const std::string& name = file(ref).name;
    if (!name.ends_with("_n") && !name.ends_with("_s")) return false;
    return packs[ref.pack].kind == Kind::minecraft || has_image(name.substr(0, name.size() - 2));
}

std::uint64_t Stack::read(FileRef ref, base::ByteBuffer& out, Code code, std::uint64_t enough) const {
    try {
        return packs[ref.pack].tree->read(file(ref).stored, out, enough);
    } catch (const Unreadable& error) {
        base::fail(code, place(ref), error.what());
    }
}

std::optional<std::string> find_base_pack(const std::string& definition) {
    const std::string folder = base::parent_of(definition);
    const std::string_view last = base::file_name(folder);
    const bool named = !last.empty() && last != "." && last != "..";
    for (const std::string& game : {folder, named ? base::parent_of(folder) : base::join_path(folder, "..")}) {
        std::string textures = base::join_path(game, "assets/textures");
        if (base::is_folder(textures)) return textures;
    }
    return std::nullopt;
}

void check_files(const Stack& stack, base::Diagnostics& diagnostics) {
    for (auto pack = stack.packs.begin(); pack != stack.packs.end(); ++pack) {
        check_case(*pack, diagnostics);
        for (const PackFile& file : pack->files) {
            const auto has_image = [&](const Pack& lower) { return lower.images.contains(file.name); };
            if (file.role == Role::misnamed_metadata) {
                const std::string_view name = base::file_name(file.path);
                diagnostics.emplace_back(Code::misnamed_metadata, pack->place(file),
                                         cat("metadata under this name is ignored; rename it to ",
                                             base::quote(cat(name.substr(0, name.rfind('.')), ".png.mcmeta"))),
                                         file.name);
            } else if (file.role == Role::metadata && pack->metadata.contains(file.name) &&
                       std::none_of(stack.packs.begin(), pack + 1, has_image)) {
                diagnostics.emplace_back(Code::orphan_metadata, pack->place(file),
                                         cat("neither this pack nor one below has an image ", base::quote(file.name),
                                             "; rename or delete this file"),
                                         file.name);
            }
        }
    }
}

}  // namespace atlasbake::packs
