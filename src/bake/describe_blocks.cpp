// Blocks, their states and their meshes, with what only the pixels could tell: covered sides, passes and tints.
#include "bake/describe.hpp"

#include <bit>

#include "image/decode.hpp"

namespace atlasbake::bake {
namespace {

using detail::flag;
using detail::ManifestBuilder;

static_assert(content::max_parts == detail::max_parts && content::max_values == detail::max_values);

/// The middle of a colour map is a temperate place.
Color middle_of(const packs::Stack& stack, const std::string& name, Color otherwise) {
    const auto file = stack.image(name);
    image::Image map;
    try {
        base::ByteBuffer bytes;
        std::vector<image::Flaw> ignored;
        if (!file) return otherwise;
        stack.read(*file, bytes, base::Code::bad_image);
        image::Decoder().decode(bytes, map, ignored);
    } catch (const image::BadImage&) {  // check names it
        return otherwise;
    }
    const image::Texel middle = map.row((map.height() - 1) / 2)[(map.width() - 1) / 2];
    return {base::u8(middle), base::u8(middle >> 8), base::u8(middle >> 16), 255};
}

detail::QuadRecord quad_record(const content::Quad& quad) {
    detail::QuadRecord record{.slot = quad.slot,
                              .cull = detail::Side{quad.cull},
                              .facing = detail::Side{quad.facing},
                              .tint = quad.tint,
                              .shade = flag(quad.shade),
                              .occlusion = flag(quad.occlusion),
                              .light = quad.light};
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
          stack_(results.stack),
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
        const std::size_t first_choice = manifest_.choices.size();
        record.variants = add_parts(block.variants);
        record.parts = add_parts(block.parts);
        if (block.from_pack) record.tint = tint_of(block, std::span(manifest_.choices).subspan(first_choice));
        manifest_.blocks.push_back(record);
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
            manifest_.meshes.push_back(
                {mesh.shape, content::covered_sides(opaque), passes, ManifestBuilder::run(manifest_.mesh_textures, [&] {
                     for (const content::TextureRef& texture : mesh.textures)
                         manifest_.mesh_textures.push_back(catalog_.id_of(texture));
                 })});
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
                                       {base::u32(manifest_.choices.size()), base::u32(part.choices.size())}});
            for (const content::Test& test : part.when)
                manifest_.tests.push_back({test.value, flag(test.negated), test.pass, test.fail});
            for (const content::Choice& choice : part.choices)
                manifest_.choices.push_back({choice.mesh, choice.weight});
        };
        return ManifestBuilder::run(manifest_.parts, [&] { std::ranges::for_each(parts, add); });
    }

    /// A bit for each class that the texture or one of its variants has.
    std::uint32_t classes_of(std::uint32_t id) const {
        const detail::TextureRecord& texture = manifest_.textures[id];
        std::uint32_t classes = 1U << base::u32(texture.alpha);
        for (const Variant& variant :
             std::span(manifest_.variants).subspan(texture.variants.first, texture.variants.count))
            classes |= 1U << base::u32(manifest_.textures[variant.texture].alpha);
        return classes;
    }

    /// The game's code picks the colour, so this is a guess: by the block's name, and none for what has colours
    /// already.
    Color tint_of(const content::Block& block, std::span<const detail::ChoiceRecord> choices) {
        constexpr int most_grey_spread = 32;
        const auto is_named = [&](std::string_view word) { return block.key.find(word) != std::string::npos; };
        for (const detail::ChoiceRecord& choice : choices) {
            const content::Mesh& mesh = meshes_.meshes[choice.mesh];
            const auto tinted = std::ranges::find_if(meshes_.shapes[mesh.shape],
                                                     [](const content::Quad& quad) { return quad.tint >= 0; });
            if (tinted == meshes_.shapes[mesh.shape].end()) continue;
            const Color mean = manifest_.textures[catalog_.id_of(mesh.textures[tinted->slot])].mean_color;
            if (std::max({mean.r, mean.g, mean.b}) - std::min({mean.r, mean.g, mean.b}) > most_grey_spread)
                return {255, 255, 255, 255};
            if (is_named("water")) return {63, 118, 228, 255};
            if (is_named("redstone")) return {200, 0, 0, 255};
            const bool is_foliage = is_named("leaves") || is_named("vine");
            std::optional<Color>& green = greens_[is_foliage ? 1 : 0];
            if (!green)
                green = middle_of(stack_, std::string(color_maps[is_foliage ? 1 : 0]),
                                  is_foliage ? Color{72, 181, 24, 255} : Color{124, 189, 107, 255});
            return *green;
        }
        return {};
    }

    const catalog::Catalog& catalog_;
    const packs::Stack& stack_;
    const content::Meshes& meshes_;
    ManifestBuilder& manifest_;
    std::array<std::optional<Color>, 2> greens_;
};

}  // namespace

void describe_blocks(const Results& results, ManifestBuilder& manifest) {
    BlockDescriber describer(results, manifest);
    for (const content::Block& block : results.catalog.content.blocks) describer.add_block(block);
    describer.add_meshes();
}

}  // namespace atlasbake::bake
