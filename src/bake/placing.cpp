// From frames to placed tiles, within the limits. Only dedupe tells how many tiles a budget must hold, and at another
// size other frames may be equal, so the two go round together.
#include "bake/outputs.hpp"
#include "bake/steps.hpp"
#include "base/strings.hpp"

namespace atlasbake::bake {
namespace {

layout::Request layout_request(const Options& options) {
    return {options.layout,        options.levels,        options.gutter, options.origin,
            options.edge,          options.encoding,      options.maps,   options.max_extent,
            options.max_tile_size, options.memory_budget, options.filter};
}

struct Placer {
    const checks::Resolution& resolution;
    const textures::Evaluated& evaluated;
    const Options& options;
    const base::Workers& workers;
    base::Diagnostics& found;
    const layout::Request request = layout_request(options);

    textures::Tiling dedupe(base::Size size, std::uint32_t own_size_up_to) const {
        textures::Sharing sharing{options.maps, options.animation_map, {}, own_size_up_to};
        for (const blocks::CatalogTexture& texture : resolution.catalog.textures) {
            if (options.dedupe == "names") sharing.first_tiles.push_back(texture.id);
        }
        return textures::dedupe(resolution.textures, evaluated, resolution.stack, size, sharing, workers);
    }

    Placed at_one_size(std::vector<packs::FileRef>& consulted) const {
        Placed placed;
        placed.requested = options.tile_size
                               ? *options.tile_size
                               : textures::natural_tile_size(resolution.textures, resolution.stack, consulted, found);
        const base::Size allowed =
            layout::limit_tile_size(placed.requested, textures::count_frames(resolution.textures), request, found);
        textures::Tiling& tiling = placed.tiling;
        for (base::Size size = allowed; size != tiling.size;
             size = layout::fit_budget(size, tiling.tiles.size(), request))
            tiling = dedupe(size, 0);
        if (tiling.size != allowed) found.push_back(checks::over_budget(allowed, tiling, resolution.catalog, request));
        checks::check_shapes(resolution, tiling.size, found);
        placed.placement = layout::place(layout::measure(tiling.size, tiling.tiles.size(), request));
        return placed;
    }

    Placed at_own_sizes() const {
        const std::uint32_t allowed = std::min(options.max_tile_size.value_or(UINT32_MAX), detail::max_page_side);
        Placed placed{options.tile_size.value_or(textures::commonest_size(resolution.textures))};
        for (std::uint32_t most = allowed;;) {
            const base::Size commonest = textures::halved_to(placed.requested, most);
            const Layout plan = layout::plan_packing(commonest, request);
            placed.tiling = dedupe(commonest, most);
            std::vector<base::Size> sizes;
            std::uint32_t longest = 0;
            for (const textures::Tile& tile : placed.tiling.tiles)
                longest = std::max({longest, sizes.emplace_back(tile.size).width, tile.size.height});
            const bool fits = checks::fit_a_page(longest, plan, request);
            if (fits) placed.placement = layout::pack(plan, sizes, request);
            const std::uint64_t bytes =
                fits ? layout::gpu_bytes(placed.placement.layout, request) : 4ULL * longest * longest;
            if (bytes <= options.memory_budget.value_or(bytes)) {
                checks::check_own_sizes(resolution, placed.tiling, plan, request, allowed, found);
                return placed;
            }
            if (longest == 1) {
                base::fail(base::Code::impossible_layout, {},
                           base::format("even at one texel each, the tiles take {}; raise --memory-budget, or leave "
                                        "out --levels and --gutter",
                                        base::byte_size(bytes)));
            }
            most = longest - 1;
        }
    }
};

}  // namespace

Placed place_step(const checks::Resolution& resolution, const textures::Evaluated& evaluated, const Options& options,
                  const base::Workers& workers, std::vector<packs::FileRef>& consulted, base::Diagnostics& found) {
    const Placer placer{resolution, evaluated, options, workers, found};
    Placed placed = options.layout == LayoutKind::packed ? placer.at_own_sizes() : placer.at_one_size(consulted);
    base::append(found, std::move(placed.tiling.diagnostics));
    const Layout& layout = placed.placement.layout;
    checks::check_layout(layout, placer.request, options.max_layers, options.images, found);
    if (options.writes(Container::png)) may_write(options, resolution.stack, found, layout);
    return placed;
}

}  // namespace atlasbake::bake
