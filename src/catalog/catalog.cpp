#include "catalog/catalog.hpp"

#include <tuple>

#include "base/globs.hpp"
#include "base/strings.hpp"
#include "catalog/known_shapes.hpp"
#include "content/names.hpp"
#include "packs/game.hpp"

namespace atlasbake::catalog {
namespace {

using base::Code;
using base::u32;
using content::Block, content::Content, content::TextureRef;

constexpr std::uint32_t unseen = UINT32_MAX;

/// Gives out ids in the order of its calls, so that what packs ask for cannot move what definitions did.
class Cataloguer {
public:
    Cataloguer(Catalog& catalog, const packs::Stack& stack, const Selection& selection, base::Diagnostics& diagnostics)
        : catalog_(catalog),
          content_(catalog.content),
          stack_(stack),
          selection_(selection),
          diagnostics_(diagnostics) {
        add(std::string(content::placeholder_texture));
    }

    void add_block_textures() {
        for (const Block& block : content_.blocks) {
            for (const TextureRef& face : block.faces) want(face);
            if (block.all) want(*block.all);
            for (const content::Slot& slot : block.slots) want(slot.texture);
            for (const auto* parts : {&block.variants, &block.parts}) {
                for (const content::Part& part : *parts) {
                    for (const content::Choice& choice : part.choices) {
                        for (const TextureRef& texture : content_.meshes.meshes[choice.mesh].textures) want(texture);
                    }
                }
            }
        }
    }

    void add_pack_blocks() {
        std::vector<Block>& blocks = content_.blocks;
        const std::size_t first = blocks.size();
        std::uint32_t id = blocks.empty() ? 0 : std::ranges::max(blocks, {}, &Block::id).id;
        read_packs({stack_,
                    selection_.pack_blocks,
                    selection_.pack_items,
                    true,
                    selection_.check_packs,
                    {},
                    {},
                    content_,
                    catalog_.consulted,
                    diagnostics_});
        std::ranges::stable_sort(std::span(blocks).subspan(first), {}, &Block::key);
        for (Block& block : std::span(blocks).subspan(first))
            std::tie(block.id, block.from_pack) = std::pair(++id, true);
        if (blocks.size() > first) add_block_textures();
        std::ranges::stable_sort(content_.items, {}, &content::Item::key);
        for (const content::Item& item : content_.items) {
            for (const TextureRef& texture : content_.meshes.meshes[item.mesh].textures) want(texture);
        }
        if (blocks.size() > first || !content_.items.empty() || !selection_.pack_blocks) return;
        diagnostics_.add(Code::no_blocks, base::Place{},
                         "--models finds no blockstate or block in the packs; to put a pack on the game's "
                         "blocks, give the game with -p beneath it");
    }

    /// Reads the packs' blocks only to find mistakes. These are at most warnings, since the blocks are not baked.
    void check_packs() {
        Content unused;

        for (const std::string& name : content_.names) unused.refer(name, {});
        std::vector<packs::FileRef> consulted;
        base::Diagnostics found;
        found.context = {
            .ceiling = base::Severity::warning,
            .code_ceilings = {{Code::needs_game, base::Severity::note}, {Code::unknown_shape, base::Severity::note}}};
        read_packs({stack_, true, false, false, true, {}, {}, unused, consulted, found});
        diagnostics_.append(found);
    }

    void add_known_shapes() {
        std::map<const content::Shape*, std::uint32_t> indexes;
        for (Block& block : content_.blocks) {
            const content::Shape* const shape =
                block.variants.empty() && block.parts.empty() ? known_shape(block.model) : nullptr;
            if (shape == nullptr) {
                if (block.variants.empty() && block.parts.empty() && block.why_code.empty())
                    block.why_code = "its model is the engine's own";
                continue;
            }
            if (!indexes.contains(shape)) indexes[shape] = content_.meshes.add_shape(shape->quads);
            std::vector<TextureRef> textures;
            for (const std::string& side : shape->variables) textures.push_back(block.faces[content::side_named(side)]);
            block.parts = {{{}, {{content_.meshes.add_mesh(indexes[shape], std::move(textures))}}}};
            block.joins = block.model.ends_with("glass") || block.model == "liquid";
        }
    }

    void add_other_textures() {
        if (!selection_.all_block_textures && selection_.include.empty()) return;
        const content::TextureGlobs include(selection_.include);
        std::vector<bool> matched(selection_.include.size());
        const auto chosen = [&](std::string_view name, bool is_block, bool by_default) {
            by_default &= selection_.all_block_textures;
            for (const std::uint32_t index : include.matches(name, is_block)) matched[index] = by_default = true;
            return by_default && exclude_.matches(name, is_block).empty();
        };
        std::vector<std::string_view> names;
        for_each_name([&](std::string_view name, bool is_block, bool by_default) {
            if (std::ranges::count(selection_.sheets, name, &content::Sheet::name) == 0 &&
                chosen(name, is_block, by_default))
                names.push_back(name);
        });
        std::ranges::sort(names);
        catalog_.textures.reserve(catalog_.textures.size() + names.size());
        by_name_.reserve(catalog_.textures.capacity());
        for (const std::string_view name : names) add(std::string(name));
        for (const content::Sheet& sheet : selection_.sheets) {
            const bool whole = is_known(sheet.name) && chosen(sheet.name, true, true);
            for (std::size_t cell = 0; is_known(sheet.name) && cell < sheet.grid.area(); ++cell) {
                const std::string name = base::format("{}/{}", sheet.name, cell);
                if (chosen(name, true, false) || (whole && exclude_.matches(name, true).empty())) add(name);
            }
        }
        for (std::size_t index = 0; index < matched.size(); ++index) {
            if (matched[index]) continue;
            diagnostics_.add(Code::unmatched_include, base::Place{},
                             base::format("the include glob {} matches no texture; globs match names, such as "
                                          "item/*, and never _n or _s maps",
                                          base::quote(selection_.include[index])),
                             content::canonical_name(selection_.include[index]));
        }
    }

    void apply_overrides() {
        std::multimap<std::string_view, Block*> by_key;
        for (const std::vector<content::FaceOverride>& overrides : content_.overrides) {
            if (by_key.empty()) {
                for (Block& block : content_.blocks) by_key.emplace(block.key.empty() ? block.name : block.key, &block);
            }
            std::vector<const content::FaceOverride*> idle;
            for (const content::FaceOverride& request : overrides) {
                if (!by_key.contains(request.block)) idle.push_back(&request);
                for (auto [at, end] = by_key.equal_range(request.block); at != end; ++at) {
                    const TextureRef texture = content_.refer(request.texture.text, request.texture.position);
                    for (std::size_t face = 0; face < content::face_names.size(); ++face) {
                        if ((request.faces >> face & 1) != 0) at->second->faces[face] = texture;
                    }
                }
            }
            if (idle.empty()) continue;
            diagnostics_.add(
                Code::idle_override, idle[0]->texture.position.place(),
                base::format(
                    "no block has the key {}, so this line{} had no effect; give a block that key in a definition",
                    base::quote(idle[0]->block), idle.size() > 1 ? base::format(" and {} more", idle.size() - 1) : ""));
        }
    }

    void count_uses() {
        for (const Block& block : content_.blocks) {
            for (const TextureRef& face : block.faces) {
                CatalogTexture& texture = want(face);
                ++texture.uses;
                if (block.from_pack || block.model != content::plain_cube || texture.first_cube != nullptr) continue;
                texture.first_cube = &block;
                texture.cube_use = face;
            }
        }
    }

    void add_variants() {
        for (std::size_t id = 1; id < catalog_.textures.size(); ++id) {
            const auto listed = selection_.variants.find(catalog_.textures[id].name);
            const packs::ComposedTexture* const made = stack_.composed(catalog_.textures[id].name);
            if (listed == selection_.variants.end() && made == nullptr) continue;
            for (const content::Variant& variant :
                 listed != selection_.variants.end() ? listed->second : made->variants) {
                const TextureRef use = content_.refer(variant.texture, variant.position);
                want(use);
                catalog_.textures[id].variants.emplace_back(use, variant.weight);
            }
        }
    }

    void report_idle_settings() {
        for (const auto& [name, variants] : selection_.variants) {
            if (by_name_.contains(name)) continue;
            diagnostics_.add(
                Code::idle_setting, variants[0].position.place(),
                base::format("this atlas has no texture {} for these variants; {}", base::quote(name),
                             base::Speller(name).among(catalog_.names()).advice("use it in a block, or --include it")),
                name);
        }
        for (const content::Sheet& sheet : selection_.sheets) {
            if (is_known(sheet.name)) continue;
            base::Speller speller(sheet.name);
            for_each_name([&](std::string_view name, bool, bool) { speller.offer(name); });
            diagnostics_.add(Code::idle_setting, base::Place{},
                             base::format("no pack has the sheet {}; {}", base::quote(sheet.name),
                                          speller.advice("name its image as a definition would")),
                             sheet.name);
        }
    }

private:
    void read_packs(packs::Reading reading) const {
        reading.is_configured = [&](const std::string& name) {
            return std::ranges::binary_search(selection_.composed, name) ||
                   (selection_.aliases.contains(name) && is_known(name));
        };
        reading.workers = selection_.workers;
        reading.outline_of = [&](const std::string& name) {
            return reading.wants_quads && selection_.outline_of ? selection_.outline_of(name) : content::Outline{};
        };
        for (const packs::Game* game : stack_.games) {
            if (game->read != nullptr) game->read(reading);
        }
    }

    bool is_known(const std::string& name) const {
        const auto exists = [&](const std::string& one) {
            return stack_.has_image(one) || stack_.composed(one) != nullptr ||
                   std::ranges::binary_search(selection_.composed, one);
        };
        const auto aliases = selection_.aliases.find(name);
        return exists(name) || (aliases != selection_.aliases.end() && std::ranges::any_of(aliases->second, exists));
    }

    /// Calls `visit` with every name that could be baked, whether it is a block texture, and whether it is baked when
    /// there is no definition.
    void for_each_name(const std::function<void(std::string_view, bool, bool)>& visit) const {
        for (std::uint32_t pack = 0; pack < stack_.packs.size(); ++pack) {
            const bool offered = !stack_.packs[pack].is_fallback;
            for (const auto& [name, file] : stack_.packs[pack].images) {
                const bool is_block = stack_.file({pack, file}).is_block;
                if (!stack_.is_material_map({pack, file})) visit(name, is_block, is_block && offered);
            }
            for (const auto& [name, made] : stack_.packs[pack].composed)
                visit(name, made.is_block, made.by_default && offered);
        }
        for (const std::string& name : selection_.composed) visit(name, true, true);
        for (const auto& [name, others] : selection_.aliases) {
            if (is_known(name) && !name.starts_with(content::reserved_prefix))
                visit(name, stack_.is_block(name), false);
        }
    }

    CatalogTexture& add(std::string name) {
        const auto [known, added] = by_name_.try_emplace(name, u32(catalog_.textures.size()));
        if (added) catalog_.textures.push_back({std::move(name), known->second});
        return catalog_.textures[known->second];
    }

    CatalogTexture& want(const TextureRef& use) {
        catalog_.ids.resize(content_.names.size(), unseen);
        std::uint32_t& id = catalog_.ids[use.name];
        if (id != unseen) return catalog_.textures[id];
        std::string name = content_.names[use.name];
        // What looks like an expression may be a file's name, which has one spelling.
        if (content::is_expression(name) && is_known(content::canonical_name(name)))
            name = content::canonical_name(name);
        if (name != content::placeholder_texture && !exclude_.matches(name, stack_.is_block(name)).empty()) {
            diagnostics_.add(Code::excluded_texture, content_.place(use),
                             base::format("{} is excluded, so its faces show the placeholder; narrow the exclude globs",
                                          base::quote(name)),
                             name);
            return catalog_.textures[id = 0];
        }
        CatalogTexture& texture = add(std::move(name));
        if (!texture.first_use && texture.id != 0 && !content_.reported.contains(texture.name)) texture.first_use = use;
        id = texture.id;
        return texture;
    }

    Catalog& catalog_;
    Content& content_;
    const packs::Stack& stack_;
    const Selection& selection_;
    base::Diagnostics& diagnostics_;
    const content::TextureGlobs exclude_{selection_.exclude};
    std::unordered_map<std::string, std::uint32_t> by_name_;
};

}  // namespace

std::vector<std::string> Catalog::names() const {
    std::vector<std::string> all;
    all.reserve(textures.size());
    for (const CatalogTexture& texture : textures) all.push_back(texture.name);
    return all;
}

std::size_t Catalog::index_of(const TextureRef& texture) const {
    return u32(std::ranges::lower_bound(textures, id_of(texture), {}, &CatalogTexture::id) - textures.begin());
}

Catalog make_catalog(Content definitions, const packs::Stack& stack, const Selection& selection,
                     base::Diagnostics& diagnostics) {
    Catalog catalog{std::move(definitions)};
    Cataloguer cataloguer(catalog, stack, selection, diagnostics);
    cataloguer.add_block_textures();
    cataloguer.add_other_textures();
    if (selection.check_packs && !selection.pack_blocks) cataloguer.check_packs();
    cataloguer.add_pack_blocks();
    cataloguer.apply_overrides();
    cataloguer.add_known_shapes();
    cataloguer.count_uses();
    cataloguer.add_variants();
    cataloguer.report_idle_settings();
    std::ranges::replace(catalog.ids, unseen, 0U);
    return catalog;
}

void renumber(Catalog& catalog, const std::function<std::uint32_t(const std::string&)>& id_of) {
    for (CatalogTexture& texture : std::span(catalog.textures).subspan(1)) texture.id = id_of(texture.name);
    for (std::uint32_t& id : catalog.ids) id = catalog.textures[id].id;
    std::ranges::sort(catalog.textures, {}, &CatalogTexture::id);
}

}  // namespace atlasbake::catalog
