// What no texture of this bake uses is opened too, since the game will open it.
#include <iterator>

#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "textures/frame_maker.hpp"
#include "textures/source_images.hpp"

namespace atlasbake::checks {
namespace {

using Role = packs::PackFile::Role;

/// True if one of the recipe's images is missing from the stack, and may be among the game's own.
bool may_need_the_game(const content::Recipe& recipe, const packs::Stack& stack) {
    bool found = false;
    recipe.for_each_file([&](const content::Recipe& part) {
        found |= part.text.find(':') == std::string::npos && !stack.has_image(part.text);
    });
    return found;
}

}  // namespace

void check_unbaked_recipes(const ResolvedCatalog& resolved, const textures::NameOptions& lookup, bool all,
                           Diagnostics& diagnostics) {
    std::set<std::string> names;
    for (const packs::Pack& pack : resolved.stack.packs) {
        for (const auto& [name, made] : pack.composed) {
            const content::Formula& formula = made.formula;
            if (pack.is_fallback || !formula.position.text || !(all || formula.timing) || formula.fault) continue;
            if (!pack.lacks_game || !may_need_the_game(formula.recipe, resolved.stack)) names.insert(name);
        }
    }
    for (const catalog::CatalogTexture& texture : resolved.catalog.textures) names.erase(texture.name);
    base::Diagnostics found;
    found.context.ceiling = base::Severity::warning;  // what is not baked cannot fail the bake
    for (const std::string& name : names) found.append(textures::resolve_one(name, resolved.stack, lookup).diagnostics);
    diagnostics.append(found);
}

Coverage check_unbaked_files(const ResolvedCatalog& resolved, const textures::NameOptions& lookup,
                             const base::Workers& workers, Diagnostics& diagnostics) {
    const packs::Stack& stack = resolved.stack;
    std::set<packs::FileRef> opened;
    for (const textures::Resolved& texture : resolved.textures)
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
        const std::size_t seen = stack.packs[pack].folders.files_seen(), settings = stack.packs[pack].settings_read;
        coverage.documents += settings;
        coverage.skipped += seen - std::min(known.size() + settings, seen);
        for (const std::string& name : stack.packs[pack].folders.passed_over()) coverage.skipped_folders.insert(name);
    }

    std::vector<textures::Resolved> findings(waiting.size());
    std::vector<packs::UsedImage> images(waiting.size());
    workers.for_each("checking", waiting.size(), [&](std::size_t index, std::size_t) {
        const packs::PackFile& file = stack.file(waiting[index]);
        Diagnostics& found = findings[index].diagnostics;
        // Games put up with a flawed image too.
        found.context = {.subject = file.name,
                         .code_ceilings = {{base::Code::mip_hint, base::Severity::off},
                                           {base::Code::image_flaw, base::Severity::note}}};
        const textures::BrokenFiles none;
        textures::SourceReader reader{stack, lookup, none, findings[index]};
        base::attempt(found, [&] {
            if (file.role == Role::metadata) {
                content::parse_metadata(stack.read_text(waiting[index], base::Code::bad_metadata), found);
                return;
            }
            textures::Picture picture{content::Recipe::file(file.name), {reader.open(waiting[index])}};
            textures::FrameMaker maker(stack);
            maker.make(picture, 0);
            found.append(maker.flaws);
            if (stack.image(waiting[index].pack, file.name) != waiting[index]) return;
            reader.apply_metadata(picture.parts[0], file.name);
            images[index] = {waiting[index], picture.parts[0].frame_size(), true, picture.parts[0].metadata.has_value(),
                             false};
        });
    });
    for (const textures::Resolved& found : findings) diagnostics.append(found.diagnostics);
    std::ranges::copy_if(images, std::back_inserter(coverage.unbaked), &packs::UsedImage::is_whole_texture);
    return coverage;
}

}  // namespace atlasbake::checks
