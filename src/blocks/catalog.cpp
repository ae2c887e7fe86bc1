#include "blocks/catalog.hpp"

#include <unordered_set>

#include "base/globs.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"

namespace atlasbake::blocks {
namespace {

using base::Code;
using base::u32;

constexpr std::uint32_t unseen = UINT32_MAX;

void add_block_textures(const packs::Stack& stack, const base::TextureGlobs& exclude, Catalog& catalog,
                        base::Diagnostics& diagnostics) {
    const Definitions& definitions = catalog.definitions;
    catalog.ids.assign(definitions.names.size(), unseen);
    const auto want = [&](const Mention& mention) -> CatalogTexture& {
        std::uint32_t& id = catalog.ids[mention.name];
        const std::string& name = definitions.names[mention.name];
        if (id == unseen && !exclude.matches(name, stack.is_block(name)).empty()) {
            diagnostics.emplace_back(
                Code::excluded_texture, definitions.place(mention),
                base::format("{} is excluded, so its faces show the placeholder; narrow the exclude globs",
                             base::quote(name)),
                name);
            id = 0;
        } else if (id == unseen) {
            id = u32(catalog.textures.size());
            catalog.textures.push_back({name, id, mention});
        }
        return catalog.textures[id];
    };
    for (const Block& block : definitions.blocks) {
        const bool is_cube = block.model == plain_cube;
        for (const Mention& face : block.faces) {
            CatalogTexture& texture = want(face);
            ++texture.uses;
            if (!is_cube || texture.first_cube != nullptr) continue;
            texture.first_cube = &block;
            texture.cube_mention = face;
        }
        if (block.all) want(*block.all);
    }
    std::replace(catalog.ids.begin(), catalog.ids.end(), unseen, 0U);
}

void add_other_textures(const packs::Stack& stack, const Selection& selection, const base::TextureGlobs& exclude,
                        Catalog& catalog, base::Diagnostics& diagnostics) {
    if (!selection.all_block_textures && selection.include.empty()) return;
    std::vector<std::string_view> names;
    std::vector<bool> matched(selection.include.size());
    const base::TextureGlobs include(selection.include);
    const auto offer = [&](std::string_view name, bool is_block, bool by_default) {
        for (const std::uint32_t index : include.matches(name, is_block)) matched[index] = by_default = true;
        if (by_default && exclude.matches(name, is_block).empty()) names.push_back(name);
    };
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        for (const auto& [name, file] : stack.packs[pack].images) {
            const bool is_block = stack.file({pack, file}).is_block;
            if (!stack.is_material_map({pack, file})) offer(name, is_block, selection.all_block_textures && is_block);
        }
    }
    for (const auto& [name, others] : selection.aliases) {
        const bool present =
            std::any_of(others.begin(), others.end(), [&](const std::string& other) { return stack.has_image(other); });
        if (present && !name.starts_with(base::reserved_prefix)) offer(name, stack.is_block(name), false);
    }

    catalog.textures.reserve(catalog.textures.size() + names.size());  // so that the views below last
    std::unordered_set<std::string_view> used;
    for (const CatalogTexture& texture : catalog.textures) used.insert(texture.name);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    for (const std::string_view name : names) {
        if (!used.contains(name)) catalog.textures.push_back({std::string(name), u32(catalog.textures.size())});
    }
    for (std::size_t index = 0; index < matched.size(); ++index) {
        if (matched[index]) continue;
        diagnostics.emplace_back(
            Code::unmatched_include, base::Place{},
            base::format(
                "the include glob {} matches no texture; globs match names, such as item/*, and never _n or _s maps",
                base::quote(selection.include[index])),
            base::canonical_name(selection.include[index]));
    }
}

}  // namespace

std::vector<std::string> Catalog::names() const {
    std::vector<std::string> all;
    all.reserve(textures.size());
    for (const CatalogTexture& texture : textures) all.push_back(texture.name);
    return all;
}

Catalog make_catalog(Definitions definitions, const packs::Stack& stack, const Selection& selection,
                     base::Diagnostics& diagnostics) {
    Catalog catalog{std::move(definitions), {{base::format("{}missing", base::reserved_prefix)}}, {}};
    const base::TextureGlobs exclude(selection.exclude);
    add_block_textures(stack, exclude, catalog, diagnostics);
    add_other_textures(stack, selection, exclude, catalog, diagnostics);
    return catalog;
}

void renumber(Catalog& catalog, const std::function<std::uint32_t(const std::string&)>& id_of) {
    for (CatalogTexture& texture : std::span(catalog.textures).subspan(1)) texture.id = id_of(texture.name);
    for (std::uint32_t& id : catalog.ids) id = catalog.textures[id].id;
    std::ranges::sort(catalog.textures, {}, &CatalogTexture::id);
}

}  // namespace atlasbake::blocks
