// What no texture of this bake uses is opened too, since the game will open it.
#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "packs/java.hpp"
#include "textures/frame_maker.hpp"
#include "textures/parts.hpp"

namespace atlasbake::checks {
namespace {

using Role = packs::PackFile::Role;

bool has_all_its_namespaces(const base::Recipe& recipe, const packs::Stack& stack) {
    if (recipe.is_file()) return recipe.text.find(':') != std::string::npos || packs::has_java_game(stack);
    return std::ranges::all_of(recipe.inputs,
                               [&](const base::Recipe& input) { return has_all_its_namespaces(input, stack); });
}

}  // namespace

void check_unbaked_recipes(const Resolution& resolution, const textures::Lookup& lookup, bool all,
                           Diagnostics& diagnostics) {
    std::set<std::string> names;
    for (const packs::Pack& pack : resolution.stack.packs) {
        for (const auto& [name, made] : pack.made) {
            if (!pack.is_fallback && made.formula.spot.text && (all || made.formula.timing)) names.insert(name);
        }
    }
    for (const blocks::CatalogTexture& texture :
         std::span(resolution.catalog.textures).first(names.empty() ? 0 : resolution.catalog.textures.size()))
        names.erase(texture.name);
    for (const std::string& name : names) {
        const packs::MadeTexture* const made = resolution.stack.made(name);
        for (base::Diagnostic& found : textures::resolve_one(name, resolution.stack, lookup).diagnostics) {
            // Bedrock's missing paths are told with its table, and what Java's atlas takes may be the game's.
            if (found.code == base::Code::missing_texture &&
                (made == nullptr || !has_all_its_namespaces(made->formula.recipe, resolution.stack)))
                continue;
            found.severity = std::min(found.severity, base::Severity::warning);
            diagnostics.push_back(std::move(found));
        }
    }
}

Coverage check_unbaked_files(const Resolution& resolution, const textures::Lookup& lookup, const base::Workers& workers,
                             Diagnostics& diagnostics) {
    const packs::Stack& stack = resolution.stack;
    std::set<packs::FileRef> opened;
    for (const textures::Resolved& texture : resolution.textures)
        opened.insert(texture.consulted.begin(), texture.consulted.end());
    Coverage coverage;
    std::vector<packs::FileRef> waiting;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        if (stack.packs[pack].is_fallback) continue;
        std::set<std::string_view> known;
        for (packs::FileRef file{pack, 0}; file.file < stack.packs[pack].files.size(); ++file.file) {
            const Role role = stack.file(file).role;
            if (!known.insert(stack.file(file).stored).second) continue;
            ++(role == Role::image || role == Role::other_image ? coverage.images : coverage.documents);
            if (role != Role::document && role != Role::misnamed_metadata && !opened.contains(file))
                waiting.push_back(file);
        }
        const std::size_t seen = stack.packs[pack].files_seen, settings = stack.packs[pack].settings_read;
        coverage.documents += settings;
        coverage.skipped += seen - std::min(known.size() + settings, seen);
    }

    std::vector<textures::Resolved> findings(waiting.size());
    workers.for_each("checking", waiting.size(), [&](std::size_t index, std::size_t) {
        const packs::PackFile& file = stack.file(waiting[index]);
        Diagnostics& found = findings[index].diagnostics;
        const textures::BrokenFiles none;
        textures::PartReader reader{stack, lookup, none, findings[index]};
        base::attempt(found, [&] {
            if (file.role == Role::metadata)
                return void(base::parse_metadata(stack.read_text(waiting[index], base::Code::bad_metadata), found));
            textures::Picture picture{base::Recipe::file(file.name), {reader.open(waiting[index])}};
            textures::FrameMaker maker(stack);
            maker.make(picture, 0);
            base::append(found, std::move(maker.flaws));
            if (stack.image(waiting[index].pack, file.name) == waiting[index])
                reader.apply_metadata(picture.parts[0], file.name);
        });
        std::erase_if(found, [](const base::Diagnostic& one) { return one.code == base::Code::mip_hint; });
        for (base::Diagnostic& one : found) {
            one.subject = file.name;
            if (one.code == base::Code::image_flaw) one.severity = base::Severity::note;  // games put up with these too
        }
    });
    for (textures::Resolved& found : findings) base::append(diagnostics, std::move(found.diagnostics));
    return coverage;
}

}  // namespace atlasbake::checks
