#include "bake/manifest.hpp"

#include "bake/geometry.hpp"
#include "bake/sizing.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "runtime/manifest_builder.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using base::u32;
using base::u8;
using detail::ManifestBuilder;

/// A sum over the textures, so that their ids, which such meshes do not store, play no part.
std::uint64_t layout_hash(const Plan& plan) {
    std::uint64_t sum = 0;
    for (std::size_t id = 0; id < plan.roster.textures.size(); ++id) {
        if (id != 0 && plan.roster.textures[id].reserved) continue;
        const std::uint32_t tile = plan.tiling.textures[id].steps[0].tile;
        const UvRect uv = plan.layout.uv(tile);
        sum += base::Digest()
                   .add(plan.roster.textures[id].name, tile, uv.page, uv.u0, uv.v0, uv.u1, uv.v1, plan.layout.origin)
                   .value();
    }
    return sum;
}

void add_texture(const Plan& plan, const Rendered& rendered, std::size_t id, ManifestBuilder& builder) {
    const Recipe& recipe = plan.recipes[id];
    const TiledTexture& tiled = plan.tiling.textures[id];
    const image::Texel mean = rendered.mean_colors[tiled.steps[0].tile];
    Texture texture;
    texture.name = plan.roster.textures[id].name;
    texture.uses = plan.roster.textures[id].uses;
    texture.tile = tiled.steps[0].tile;
    texture.alpha = plan.decoded.textures[id].alpha;
    texture.alpha_cutoff = recipe.treatment.alpha_cutoff;
    texture.mean_color = {u8(mean), u8(mean >> 8), u8(mean >> 16), u8(mean >> 24)};
    texture.animation_map_texel = tiled.animation_map_texel;
    if (recipe.color()) {
        texture.pack = recipe.color()->file.pack;
        texture.path = plan.inputs.stack.file(recipe.color()->file).path;
        texture.interpolate = recipe.color()->playback.interpolate;
    }
    base::Digest pixels;
    for (const DecodedStep& step : plan.decoded.textures[id].steps) pixels.add(step.content.hash(), step.ticks);
    texture.pixel_hash = pixels.add(texture.alpha, texture.interpolate).value();
    builder.add_texture(texture);

    for (const Step& step : tiled.steps) {
        if (tiled.steps.size() > 1) builder.add_step(step);
    }
    for (const Fact& fact : recipe.facts) builder.add_detail({fact.kind, fact.pack, fact.text});
    const image::Size tile{plan.layout.tile_width, plan.layout.tile_height};
    if (recipe.color() && recipe.color()->frame_size() != tile) {
        const image::Size frame = recipe.color()->frame_size();
        builder.add_detail(
            {"resized", no_pack,
             cat(base::dimensions(frame.width, frame.height), " to ", base::dimensions(tile.width, tile.height))});
    }
}

void add_blocks(const Plan& plan, ManifestBuilder& builder) {
    for (const blocks::Block& written : plan.inputs.definitions.blocks) {
        Block block{0,
                    written.id,
                    written.name,
                    written.key,
                    written.model,
                    {},
                    written.all ? plan.roster.id_of(*written.all) : 0,
                    0};
        for (std::size_t face = 0; face < block.faces.size(); ++face)
            block.faces[face] = plan.roster.id_of(written.faces[face]);
        builder.add_block(block);
        for (const blocks::Property& property : written.properties)
            builder.add_property({property.key, property.value});
    }
}

void add_messages(const Plan& plan, const base::Diagnostics& diagnostics, ManifestBuilder& builder) {
    std::unordered_map<std::string_view, std::uint32_t> ids;
    for (const base::Diagnostic& diagnostic : diagnostics) {
        const bool notice = diagnostic.code == Code::tile_size_reduced || diagnostic.code == Code::over_budget;
        // A clash is gone after this bake, and the next one must give the same bytes.
        if ((!notice && diagnostic.severity != base::Severity::warning) || diagnostic.code == Code::lock_clash)
            continue;
        for (auto id = u32(ids.size()); id < plan.roster.textures.size(); ++id)
            ids.emplace(plan.roster.textures[id].name, id);
        const auto subject = ids.find(diagnostic.subject);
        const std::string label = base::from_utf8_or_1252(diagnostic.place.label);
        const std::string text = base::from_utf8_or_1252(diagnostic.message);
        const Message message{base::info(diagnostic.code).name, text, label, diagnostic.place.line,
                              subject != ids.end() ? subject->second : 0};
        notice ? builder.add_notice(message) : builder.add_problem(message);
    }
}

}  // namespace

std::vector<std::uint8_t> describe(const Plan& plan, const Rendered& rendered, const Options& options,
                                   const base::Diagnostics& diagnostics) {
    const std::string stem(base::file_name(options.output));
    Layout layout = plan.layout;
    layout.hash = layout_hash(plan);
    ManifestBuilder builder(layout, rendered.content_id, options.animation_map ? stem + ".animation.png" : "");

    for (const formats::ImageSpec& spec : image_specs(layout, options)) {
        builder.add_image({spec.map, spec.container, spec.encoding, spec.zstd_level != 0, 0});
        for (const std::string& file : spec.files(stem)) builder.add_file(file);
    }
    const std::vector<std::uint32_t> resolutions = pack_resolutions(plan.inputs.stack, plan.recipes);
    for (std::size_t index = 0; index < resolutions.size(); ++index) {
        const packs::Pack& pack = plan.inputs.stack.packs[index];
        builder.add_pack({pack.name, packs::name_of(pack.kind), resolutions[index], 0, 0});
    }
    for (std::size_t id = 0; id < plan.recipes.size(); ++id) add_texture(plan, rendered, id, builder);
    add_blocks(plan, builder);
    add_messages(plan, diagnostics, builder);
    return builder.finish();
}

}  // namespace atlasbake::bake
