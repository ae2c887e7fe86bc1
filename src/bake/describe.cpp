#include "bake/describe.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "packs/game.hpp"
#include "textures/resolve.hpp"

namespace atlasbake::bake {
namespace {

using base::Code;
using base::u8;
using detail::flag;
using detail::ManifestBuilder;

static_assert(content::max_variants == detail::max_variants && content::max_weight == detail::max_weight);

/// Returns a hash that changes whenever a mesh that stores tiles or UVs must be rebuilt. It is a sum, so that the
/// textures' ids, which such a mesh does not store, play no part.
std::uint64_t layout_hash(const Results& results) {
    std::uint64_t sum = 0;
    for (std::size_t index = 0; index < results.catalog.textures.size(); ++index) {
        const std::uint32_t tile = results.tiling.textures[index].steps[0].tile;
        const UvRect uv = results.placement.layout.uv(tile);
        const std::string& name = results.catalog.textures[index].name;
        sum += base::Digest()
                   .add(name, tile, uv.page, uv.u0, uv.v0, uv.u1, uv.v1, results.placement.layout.origin)
                   .value();
    }
    return sum;
}

detail::LayoutRecord layout_record(const Results& results) {
    const Layout& l = results.placement.layout;
    detail::LayoutRecord record{l.kind, l.tile_width, l.tile_height, l.gutter, l.edge,  l.columns,
                                l.rows, l.pages,      l.tiles,       l.levels, l.origin};
    record.requested_tile_width = results.requested_tile_size.width;
    record.requested_tile_height = results.requested_tile_size.height;
    record.alpha_cutoff = results.resolved[0].settings.alpha_cutoff;  // no rule touches the placeholder
    record.hash = layout_hash(results);
    record.page_width = l.packing.page_width;
    record.page_height = l.packing.page_height;
    record.alignment = l.packing.alignment;
    return record;
}

detail::TextureRecord texture_record(const Results& results, const Rendered& rendered, std::size_t index,
                                     ManifestBuilder& manifest) {
    const textures::Resolved& texture = results.resolved[index];
    const textures::Picture* const color = texture.color();
    const std::vector<Step>& steps = results.tiling.textures[index].steps;
    const image::Texel mean = rendered.mean_colors[steps[0].tile];
    const Alpha alpha = results.evaluated.textures[index].alpha;
    base::Digest pixels;
    for (const Step& step : steps) pixels.add(results.tiling.tiles[step.tile].hash, step.ticks);

    const auto add_steps = [&] {
        if (steps.size() > 1) manifest.steps.insert(manifest.steps.end(), steps.begin(), steps.end());
    };
    const auto add_details = [&] {
        for (const textures::Fact& fact : texture.facts)
            manifest.details.push_back({manifest.store(fact.kind), manifest.store(fact.text), fact.pack});
        const base::Size tile = results.tiling.tiles[steps[0].tile].size;
        if (color == nullptr || color->size == tile) return;
        const std::string sizes = base::dimensions(color->size) + " to " + base::dimensions(tile);
        manifest.details.push_back({manifest.store("resized"), manifest.store(sizes)});
    };
    const auto add_variants = [&] {
        for (const auto& [mention, weight] : results.catalog.textures[index].variants)
            manifest.variants.push_back({results.catalog.id_of(mention), weight});
    };
    const auto file = color != nullptr ? color->main_file() : std::nullopt;
    return {
        .name = manifest.store(results.catalog.textures[index].name),
        .path = file ? manifest.store(results.stack.file(*file).path) : detail::Text{},
        .tile = steps[0].tile,
        .alpha = alpha,
        .uses = results.catalog.textures[index].uses,
        .pack = texture.pack(),
        .steps = ManifestBuilder::run(manifest.steps, add_steps),
        .details = ManifestBuilder::run(manifest.details, add_details),
        .mean_color = {u8(mean), u8(mean >> 8), u8(mean >> 16), u8(mean >> 24)},
        .animation_map_texel = results.tiling.textures[index].animation_map_texel,
        .interpolate = flag(texture.interpolate),
        .binary_cutouts = flag(texture.settings.binary),
        .alpha_cutoff = texture.settings.alpha_cutoff,
        .pixel_hash = pixels.add(alpha, texture.interpolate).value(),
        .coverage = flag(texture.settings.coverage),
        .fill = flag(texture.settings.fill),
        .edge = texture.settings.edge != results.placement.layout.edge ? texture.settings.edge : detail::edge_of_layout,
        .variants = ManifestBuilder::run(manifest.variants, add_variants)};
}

/// Adds a texture for an id that the lock file keeps vacant. It shows the placeholder, on a tile of its own if one was
/// kept for it.
void add_vacant_id(const Results& results, ManifestBuilder& manifest) {
    const auto id = base::u32(manifest.textures.size());
    const std::vector<textures::Tile>& tiles = results.tiling.tiles;
    detail::TextureRecord vacant = manifest.textures[0];
    vacant.name = manifest.store(base::format("{}unused/{}", detail::reserved_prefix, id));
    vacant.tile = id < tiles.size() && tiles[id].owner == 0 ? id : 0;
    vacant.uses = 0;
    vacant.steps.first = base::u32(manifest.steps.size());
    manifest.textures.push_back(vacant);
}

void add_messages(const Results& results, ManifestBuilder& manifest) {
    std::unordered_map<std::string_view, std::uint32_t> ids;
    std::unordered_map<std::string, std::uint32_t> block_ids;
    for (const base::Diagnostic& diagnostic : results.diagnostics) {
        const bool notice = diagnostic.code == Code::tile_size_reduced || diagnostic.code == Code::over_budget;
        // A clash is gone after this bake, and the next one must give the same bytes.
        if ((!notice && diagnostic.severity != base::Severity::warning) || diagnostic.code == Code::lock_clash)
            continue;
        if (ids.empty()) {
            for (const catalog::CatalogTexture& texture : results.catalog.textures)
                ids.emplace(texture.name, texture.id);
            for (const content::Block& block : results.catalog.content.blocks)
                block_ids.emplace(block.from_pack ? block.key : std::to_string(block.id), block.id);
        }
        const auto block = block_ids.find(diagnostic.block);
        (notice ? manifest.notices : manifest.problems)
            .push_back({manifest.store(base::info(diagnostic.code).name),
                        manifest.store(base::to_utf8(diagnostic.message)),
                        manifest.store(base::to_utf8(diagnostic.place.label)), diagnostic.place.line,
                        ids[diagnostic.subject], block != block_ids.end() ? block->second : detail::no_block});
    }
}

}  // namespace

void describe(const Results& results, const Rendered& rendered, const Companions& companions,
              const base::ByteSink& out) {
    ManifestBuilder manifest;
    manifest.layout = {layout_record(results)};
    manifest.layout[0].content_id = rendered.content_id;
    manifest.layout[0].method_id = rendered.method_id;
    if (results.placement.rects) manifest.rects = *results.placement.rects;
    manifest.layout[0].filter = rendered.filter;
    if (companions.animation_map)
        manifest.layout[0].animation_map_file = manifest.store(companions.stem + ".animation.png");
    for (const formats::ImageSpec& spec : companions.images) {
        const detail::Run files = ManifestBuilder::run(manifest.files, [&] {
            for (const std::string& file : spec.files(companions.stem)) manifest.files.push_back(manifest.store(file));
        });
        manifest.images.push_back({spec.map, spec.container, spec.encoding, flag(spec.zstd_level != 0), files});
    }
    for (const std::uint32_t resolution : textures::pack_resolutions(results.resolved, results.stack)) {
        const packs::Pack& pack = results.stack.packs[manifest.packs.size()];
        manifest.packs.push_back({manifest.store(pack.name), manifest.store(pack.game->name), resolution});
    }
    manifest.textures.reserve(results.catalog.id_count());
    for (std::size_t index = 0; index < results.resolved.size(); ++index) {
        while (manifest.textures.size() < results.catalog.textures[index].id) add_vacant_id(results, manifest);
        manifest.textures.push_back(texture_record(results, rendered, index, manifest));
    }
    describe_blocks(results, manifest);
    add_messages(results, manifest);
    manifest.finish([&](Bytes bytes) { out({static_cast<const std::uint8_t*>(bytes.data), bytes.size}); });
}

}  // namespace atlasbake::bake
