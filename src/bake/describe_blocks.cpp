// Blocks, items and their meshes, with what only the pixels could tell: covered sides, passes and tints.
#include "bake/describe.hpp"

#include <map>
#include <set>

#include "bake/tints.hpp"
#include "content/states.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::bake {
namespace {

using detail::flag;
using detail::ManifestBuilder;

static_assert(content::max_parts == detail::max_parts && content::max_values == detail::max_values);

static_assert(base::u32(content::StateKind::code) == base::u32(StateKind::code) &&
              base::u32(content::TintKind::none) == base::u32(TintKind::none) &&
              base::u32(content::Fluid::other) == base::u32(Fluid::other) &&
              content::display_contexts == detail::words_for(DisplayContext{}));

Color color_of(const content::Rgba& rgba) {
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

std::string reachable_texels(const image::Image& map) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (std::uint32_t y = 0; y < color_map_side; ++y) {
        for (const image::Texel texel : std::span(map.row(y), y + 1)) {
            for (const int shift : {4, 0, 12, 8, 20, 16}) hex += digits[texel >> shift & 15];
        }
    }
    return hex;
}

detail::Pose pose_of(const content::Display& display) {
    detail::Pose pose{};
    std::size_t at = 0;
    for (const content::Vector& numbers : {display.rotation, display.translation, display.scale}) {
        for (const double number : numbers) pose[at++] = static_cast<float>(number) + 0.0F;  // JSON keeps no -0
    }
    return pose;
}

detail::QuadRecord quad_record(const content::Quad& quad) {
    detail::QuadRecord record{.slot = quad.slot,
                              .cull = detail::Side{quad.cull},
                              .facing = detail::Side{quad.facing},
                              .tint = quad.tint,
                              .shade = flag(quad.shade),
                              .occlusion = flag(quad.occlusion),
                              .light = quad.light,
                              .two_sided = flag(quad.two_sided)};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        std::ranges::copy(quad.positions[corner], record.positions[corner].begin());
        std::ranges::copy(quad.uvs[corner], record.uvs[corner].begin());
    }
    return record;
}

class BlockDescriber {
public:
    BlockDescriber(const Results& results, ManifestBuilder& manifest)
        : catalog_(results.catalog),
          tints_(settle_tints(results.catalog, results.stack, results.evaluated)),
          meshes_(results.catalog.content.meshes),
          manifest_(manifest) {}

    void add_block(const content::Block& block) {
        detail::BlockRecord record{block.id, manifest_.store(block.name), manifest_.store(block.key),
                                   manifest_.store(block.model)};
        for (std::size_t face = 0; face < block.faces.size(); ++face)
            record.faces[face] = catalog_.id_of(block.faces[face]);
        if (block.all) record.all = catalog_.id_of(*block.all);
        record.properties = add_properties(block.properties);
        record.slots = ManifestBuilder::run(manifest_.slots, [&] {
            for (const content::Slot& slot : block.slots)
                manifest_.slots.push_back({manifest_.store(slot.name), catalog_.id_of(slot.texture)});
        });
        record.values = add_properties(block.values);
        record.variants = add_parts(block.variants);
        record.parts = add_parts(block.parts);
        record.tint = first_tint(block);
        record.defaults = flag(!block.values.empty());
        record.waterlogged = static_cast<detail::Waterlogged>(block.waterlogged);
        record.fluid = static_cast<Fluid>(block.fluid);
        record.joins = flag(block.joins);
        record.why_code = manifest_.store(block.why_code);
        manifest_.blocks.push_back(record);
    }

    void add_item(const content::Item& item) {
        detail::DisplayRecord display;
        for (std::size_t context = 0; context < display.poses.size(); ++context)
            display.poses[context] = pose_of(item.display[context].value_or(content::Display{}));
        const auto [known, added] = displays_.try_emplace(display.poses, base::u32(manifest_.displays.size()));
        if (added) manifest_.displays.push_back(display);
        manifest_.items.push_back({manifest_.store(item.key), item.mesh, static_cast<StateKind>(item.kind),
                                   known->second, flag(item.front_lit), manifest_.store(item.why_code)});
    }

    void add_color_maps() {
        for (const auto& [kind, map] : tints_.maps)
            manifest_.color_maps.push_back({static_cast<TintKind>(kind), manifest_.store(reachable_texels(map))});
    }

    void add_meshes() {
        for (const content::Mesh& mesh : meshes_.meshes) {
            std::vector<const content::Quad*> opaque;
            std::uint32_t passes = 0;
            for (const content::Quad& quad : meshes_.shapes[mesh.shape]) {
                const std::uint32_t classes = classes_of(catalog_.id_of(mesh.textures[quad.slot]));
                passes |= classes;
                if (classes == 1U << base::u32(Alpha::opaque)) opaque.push_back(&quad);
            }
            const detail::Run textures = ManifestBuilder::run(manifest_.mesh_textures, [&] {
                for (const content::TextureRef& texture : mesh.textures)
                    manifest_.mesh_textures.push_back(catalog_.id_of(texture));
            });
            const detail::Run tints = add_tints(meshes_.shapes[mesh.shape], tints_.of_meshes[manifest_.meshes.size()]);
            manifest_.meshes.push_back({mesh.shape, content::covered_sides(opaque), passes, textures, tints});
        }
        for (const std::vector<content::Quad>& shape : meshes_.shapes) {
            manifest_.shapes.push_back({ManifestBuilder::run(manifest_.quads, [&] {
                for (const content::Quad& quad : shape) manifest_.quads.push_back(quad_record(quad));
            })});
        }
    }

private:
    detail::Run add_properties(const std::vector<content::Property>& properties) {
        return ManifestBuilder::run(manifest_.properties, [&] {
            for (const content::Property& property : properties)
                manifest_.properties.push_back({manifest_.store(property.key), manifest_.store(property.value)});
        });
    }

    detail::Run add_parts(const std::vector<content::Part>& parts) {
        const auto add = [&](const content::Part& part) {
            manifest_.parts.push_back({{base::u32(manifest_.tests.size()), base::u32(part.when.size())},
                                       {base::u32(manifest_.choices.size()), base::u32(part.choices.size())},
                                       static_cast<StateKind>(part.kind),
                                       part.fluid_height});
            for (const content::Test& test : part.when)
                manifest_.tests.push_back({test.value, flag(test.negated), test.pass, test.fail});
            for (const content::Choice& choice : part.choices)
                manifest_.choices.push_back({choice.mesh, choice.weight});
        };
        return ManifestBuilder::run(manifest_.parts, [&] { std::ranges::for_each(parts, add); });
    }

    /// Returns a bit for each alpha class that the texture or one of its variants has.
    std::uint32_t classes_of(std::uint32_t id) const {
        const detail::TextureRecord& texture = manifest_.textures[id];
        std::uint32_t classes = 1U << base::u32(texture.alpha);
        for (const Variant& variant :
             std::span(manifest_.variants).subspan(texture.variants.first, texture.variants.count))
            classes |= 1U << base::u32(manifest_.textures[variant.texture].alpha);
        return classes;
    }

    /// Adds a tint for every tint index that the quads use, so that the runtime never falls back on the block's tint.
    detail::Run add_tints(const std::vector<content::Quad>& quads, const std::vector<content::Tint>& tints) {
        return ManifestBuilder::run(manifest_.tints, [&] {
            std::set<std::int32_t> listed;
            for (const content::Quad& quad : quads) {
                if (quad.tint < 0 || !listed.insert(quad.tint).second) continue;
                const auto found = std::ranges::find(tints, quad.tint, &content::Tint::index);
                const content::Tint tint = found != tints.end() ? *found : content::Tint{};
                manifest_.tints.push_back({quad.tint, static_cast<TintKind>(tint.kind), color_of(tint.color)});
            }
        });
    }

    /// Returns the block's first tint, looking in its default state and then in the others. The meshes must have been
    /// added.
    Color first_tint(const content::Block& block) const {
        if (manifest_.tints.empty()) return {};
        std::vector<const content::Part*> parts = content::drawn_parts(block);
        for (const auto* list : {&block.variants, &block.parts}) {
            for (const content::Part& part : *list) parts.push_back(&part);
        }
        for (const content::Part* part : parts) {
            for (const content::Choice& choice : part->choices) {
                if (const detail::Run tints = manifest_.meshes[choice.mesh].tints; tints.count != 0)
                    return manifest_.tints[tints.first].color;
            }
        }
        return {};
    }

    const catalog::Catalog& catalog_;
    const Tints tints_;
    const content::Meshes& meshes_;
    ManifestBuilder& manifest_;
    std::map<std::array<detail::Pose, 9>, std::uint32_t> displays_;
};

}  // namespace

void describe_blocks(const Results& results, ManifestBuilder& manifest) {
    BlockDescriber describer(results, manifest);
    describer.add_meshes();
    for (const content::Block& block : results.catalog.content.blocks) describer.add_block(block);
    for (const content::Item& item : results.catalog.content.items) describer.add_item(item);
    describer.add_color_maps();
}

}  // namespace atlasbake::bake
