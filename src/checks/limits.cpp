// What is too much for an option, a device or a container.
#include "layout/placement.hpp"

#include <bit>

#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "image/png_encoder.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::checks {

using base::Code;

constexpr std::uint32_t guaranteed_layers = 256;
constexpr std::uint32_t largest_pixel_art = 32;
constexpr std::uint32_t tallest_usual_image = 16384;

void check_texture_count(const catalog::Catalog& catalog, std::optional<std::uint32_t> most, Diagnostics& diagnostics) {
    if (!most || catalog.id_count() <= *most) return;
    diagnostics.add(Code::too_many_textures, base::Place{},
                    base::format("the atlas has {} textures with the placeholder, and --max-textures is {}; "
                                 "raise it, or drop some with --exclude",
                                 catalog.id_count(), *most));
}

base::Diagnostic over_budget(base::Size wanted, const textures::Tiling& tiling, const catalog::Catalog& catalog,
                             const layout::Request& request) {
    constexpr std::size_t most_named = 5;
    std::vector<std::uint64_t> tiles(catalog.textures.size());
    for (const textures::Tile& tile : tiling.tiles) ++tiles[tile.owner];
    std::vector<std::size_t> ids(tiles.size() - 1);
    std::iota(ids.begin(), ids.end(), 1);
    std::stable_sort(ids.begin(), ids.end(), [&](std::size_t a, std::size_t b) { return tiles[a] > tiles[b]; });

    const std::uint64_t bytes = layout::gpu_bytes(layout::measure(wanted, tiling.tiles.size(), request), request);
    std::vector<std::string> largest;
    for (const std::size_t id : std::span(ids).first(std::min(ids.size(), most_named))) {
        largest.push_back(base::format("{} ({})", base::quote(catalog.textures[id].name),
                                       base::byte_size(bytes / tiling.tiles.size() * tiles[id])));
    }
    return {Code::over_budget,
            {},
            base::format("tiles are {} instead of {}, which would take {} of a budget of {}; raise it, or drop the "
                         "largest textures: {}",
                         base::dimensions(tiling.size), base::dimensions(wanted), base::byte_size(bytes),
                         base::byte_size(request.memory_budget.value_or(0)), base::join(largest))};
}

bool fits_a_page(std::uint32_t side, const Layout& plan, const layout::Request& request) {
    return layout::packed_side(side, plan) <= request.max_extent && side <= detail::max_tile_side;
}

void check_own_sizes(const ResolvedCatalog& resolved, const textures::Tiling& tiling, const Layout& plan,
                     const layout::Request& request, std::uint32_t allowed, Diagnostics& diagnostics) {
    constexpr std::size_t most_named = 8;
    std::map<Code, std::multimap<std::size_t, std::string, std::greater<>>> halved;
    for (auto index = resolved.textures.size(); index-- > 0;) {
        const textures::Resolved& texture = resolved.textures[index];
        const base::Size size = tiling.tiles[tiling.textures[index].steps[0].tile].size;
        const std::string name = base::quote(resolved.catalog.textures[index].name);
        if (!fits_a_page(std::max(size.width, size.height), plan, request)) {
            base::fail(Code::impossible_layout, texture.place(resolved.stack),
                       base::format("{} is {}, which with its gutter and padding no page of {} px holds; halve it with "
                                    "--max-tile-size, raise --max-extent, or exclude it",
                                    name, base::dimensions(size), std::min(request.max_extent, detail::max_tile_side)));
        }
        if (texture.color() == nullptr || texture.color()->size == size) continue;
        halved[textures::halved_to(texture.color()->size, allowed) == size ? Code::tile_size_reduced
                                                                           : Code::over_budget]
            .emplace(
                texture.color()->size.area(),
                base::format("{} ({} to {})", name, base::dimensions(texture.color()->size), base::dimensions(size)));
    }
    for (const auto& [code, list] : halved) {
        std::vector<std::string> names;
        for (const auto& [area, name] : list) names.push_back(name);
        diagnostics.add(code, base::Place{},
                        base::format("to meet {}, the largest textures are halved: {}; raise that, or exclude some",
                                     code == Code::over_budget ? "--memory-budget" : "--max-tile-size",
                                     base::first_few(names, most_named)));
    }
}

void check_layout(const Layout& layout, const layout::Request& request, std::uint32_t max_layers,
                  std::span<const Container> containers, Diagnostics& diagnostics) {
    const auto report = [&](Code code, std::string message) {
        diagnostics.add(code, base::Place{}, std::move(message));
    };
    const auto writes = [&](Container container) { return std::ranges::count(containers, container) != 0; };
    const char* const fewer_layers = layout.kind == LayoutKind::layers ? "use --layout grid" : "raise --max-extent";
    if (layout.pages > max_layers) {
        report(Code::too_many_layers, base::format("the atlas needs {} layers and --max-layers is {}; {}, raise "
                                                   "--max-layers, or drop textures with --exclude",
                                                   layout.pages, max_layers, fewer_layers));
    } else if (layout.pages > guaranteed_layers) {
        report(Code::many_layers,
               base::format("the atlas has {} layers, and GL 3.3 and GLES 3.0 guarantee only {}; for such devices, {}",
                            layout.pages, guaranteed_layers, fewer_layers));
    }

    if (layout::gpu_bytes(layout, request) > layout::max_output_bytes) {
        report(Code::limit_exceeded,
               base::format("the atlas would take {} and the limit is {}; set --max-tile-size or --memory-budget",
                            base::byte_size(layout::gpu_bytes(layout, request)),
                            base::byte_size(layout::max_output_bytes)));
    }
    const std::uint64_t stacked = std::uint64_t{layout.page_height()} * layout.pages;
    if (writes(Container::png) &&
        (stacked > image::max_png_side || stacked * layout.page_width() >= image::max_png_texels)) {
        report(Code::limit_exceeded,
               base::format("a PNG of {} is more than readers open; use --image ktx2, or set --max-tile-size",
                            base::dimensions(layout.page_width(), stacked)));
    } else if (writes(Container::png) && stacked > tallest_usual_image) {
        report(Code::tall_png,
               base::format("level 0 is a PNG of {}, and many browsers and GPUs stop at {} px; {}",
                            base::dimensions(layout.page_width(), stacked), tallest_usual_image,
                            layout.kind == LayoutKind::layers ? "use --layout grid"
                                                              : "raise --max-extent to that, or use --image ktx2"));
    }
    const auto full_chain =
        base::u32(layout.kind == LayoutKind::grid ? std::countr_zero(layout.tile_width | layout.tile_height) + 1
                                                  : std::bit_width(std::max(layout.tile_width, layout.tile_height)));
    if (layout.gutter != 0 && !request.levels && !request.gutter && layout.levels <= 2 && full_chain > 4) {
        report(Code::short_chain, base::format("a gutter of {} leaves only {}, so distant blocks will shimmer; for a "
                                               "full chain, use --gutter 0 with the shader's functions, or --levels {}",
                                               layout.gutter, base::counted(layout.levels, "mip level"), full_chain));
    }

    if (request.encoding == Encoding::rgba8) return;
    if (request.encoding != Encoding::astc && (layout.page_width() | layout.page_height()) % 4 != 0) {
        report(writes(Container::dds) ? Code::impossible_layout : Code::partial_blocks,
               base::format("{} needs compressed pages in multiples of 4, and these are {}; change --tile-size",
                            writes(Container::dds) ? "Direct3D" : "WebGL2",
                            base::dimensions(layout.page_width(), layout.page_height())));
    }
    if (std::max(layout.tile_width, layout.tile_height) <= largest_pixel_art) {
        report(
            Code::small_tiles_compressed,
            base::format("{} shows its blocks on {} pixel art; keep --encoding rgba8 unless memory is short",
                         detail::word_of(request.encoding), base::dimensions(layout.tile_width, layout.tile_height)));
    }
}

}  // namespace atlasbake::checks
