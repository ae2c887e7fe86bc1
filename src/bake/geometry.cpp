#include "bake/geometry.hpp"

#include <bit>

#include "base/strings.hpp"
#include "image/png_encoder.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using base::divide_up;
using base::u32;
using image::Size;

constexpr std::uint32_t guaranteed_layers = 256;
constexpr std::uint32_t largest_pixel_art = 32;

/// A grid's chain ends where a tile or gutter would split a texel, or a block would span two cells.
std::uint32_t grid_levels(Size tile, std::uint32_t gutter, Encoding encoding) {
    const int whole_texels = std::countr_zero(tile.width | tile.height | gutter) + 1;
    const int whole_blocks = std::countr_zero((tile.width + 2 * gutter) | (tile.height + 2 * gutter)) - 1;
    return u32(encoding == Encoding::rgba8 ? whole_texels : std::clamp(whole_blocks, 0, whole_texels));
}

std::uint32_t choose_gutter(Size tile, const Options& options) {
    if (options.layout == LayoutKind::layers) return 0;
    if (options.gutter) return *options.gutter;
    // An exact eighth keeps UVs the same at every tile size. Where there is none, a power of two keeps levels.
    const std::uint32_t side = std::min(tile.width, tile.height);
    const std::uint32_t eighth = side % 8 == 0 ? side / 8 : std::bit_ceil(divide_up(side, 8U));
    const std::uint32_t levels = options.levels.value_or(1);
    const std::uint32_t unit = 1U << (levels - 1);
    for (std::uint32_t more = 0; more < 4; ++more) {
        const std::uint32_t gutter = (divide_up(eighth, unit) + more) * unit;
        if (grid_levels(tile, gutter, options.encoding) >= levels) return gutter;
    }
    return eighth;
}

std::uint32_t choose_levels(Size tile, std::uint32_t gutter, const Options& options) {
    const bool grid = options.layout == LayoutKind::grid;
    const std::uint32_t most =
        grid ? grid_levels(tile, gutter, options.encoding) : u32(std::bit_width(std::max(tile.width, tile.height)));
    if (most >= options.levels.value_or(1)) return options.levels.value_or(most);

    const std::string shape = cat(base::dimensions(tile.width, tile.height), " tiles",
                                  grid ? cat(" in a grid with a gutter of ", gutter) : "");
    if (most == 0) {
        base::fail(
            Code::impossible_layout, {},
            cat(shape,
                " make cells that are no whole 4x4 blocks; change --gutter or --tile-size, or use --layout layers"));
    }
    base::fail(Code::impossible_layout, {},
               cat("--levels ", *options.levels, " cannot hold, since ", shape, " have ", base::counted(most, "level"),
                   "; ask for fewer", grid ? ", leave out --gutter, or use --layout layers" : ""));
}

/// Spreads the tiles evenly over the fewest pages, each as square in cells as it can be.
void arrange_grid(Layout& layout, std::uint32_t max_extent) {
    const std::uint32_t most_columns = std::max(1U, max_extent / (layout.tile_width + 2 * layout.gutter));
    const std::uint32_t most_rows = std::max(1U, max_extent / (layout.tile_height + 2 * layout.gutter));
    const std::uint32_t per_page = divide_up(layout.tiles, divide_up(layout.tiles, most_columns * most_rows));
    layout.columns = divide_up(per_page, most_rows);
    while (layout.columns < most_columns && layout.columns * layout.columns < per_page) ++layout.columns;
    layout.rows = divide_up(per_page, layout.columns);
}

}  // namespace

std::uint32_t cell_side(Size tile, const Options& options) {
    return std::max(tile.width, tile.height) + 2 * choose_gutter(tile, options);
}

Layout lay_out(Size tile, std::uint64_t tiles, const Options& options) {
    if (tiles > detail::max_tiles)
        base::fail(
            Code::limit_exceeded, {},
            cat("the atlas has ", tiles, " tiles and the limit is ", detail::max_tiles, "; drop some with --exclude"));
    Layout layout;
    layout.kind = options.layout;
    layout.tile_width = tile.width;
    layout.tile_height = tile.height;
    layout.gutter = choose_gutter(tile, options);
    layout.edge = options.treatment.edge;
    layout.tiles = u32(tiles);
    layout.levels = choose_levels(tile, layout.gutter, options);
    layout.origin = options.origin;
    layout.alpha_cutoff = options.treatment.alpha_cutoff;
    if (layout.kind == LayoutKind::grid) arrange_grid(layout, options.max_extent);
    layout.pages = divide_up(layout.tiles, layout.columns * layout.rows);
    return layout;
}

std::uint64_t gpu_bytes(const Layout& layout, const Options& options) {
    return layout.bytes(options.encoding) + (options.maps ? 2 * layout.bytes(Encoding::rgba8) : 0);
}

std::vector<formats::ImageSpec> image_specs(const Layout& layout, const Options& options) {
    std::vector<formats::ImageSpec> specs;
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        if (map != Map::color && !options.maps) break;
        for (const Container container : options.images) {
            const bool encoded = map == Map::color && container != Container::png;
            specs.push_back({layout, map, container, encoded ? options.encoding : Encoding::rgba8,
                             container == Container::ktx2 ? options.zstd : 0});
        }
    }
    return specs;
}

void check_layout(const Layout& layout, const Options& options, base::Diagnostics& diagnostics) {
    const auto report = [&](Code code, std::string message) {
        diagnostics.emplace_back(code, base::Place{}, std::move(message));
    };
    const auto writes = [&](Container container) {
        return std::binary_search(options.images.begin(), options.images.end(), container);
    };
    const char* const fewer_layers = layout.kind == LayoutKind::layers ? "use --layout grid" : "raise --max-extent";
    if (layout.pages > options.max_layers) {
        report(Code::too_many_layers,
               cat("the atlas needs ", layout.pages, " layers and --max-layers is ", options.max_layers, "; ",
                   fewer_layers, ", raise --max-layers, or drop textures with --exclude"));
    } else if (layout.pages > guaranteed_layers) {
        report(Code::many_layers,
               cat("the atlas has ", layout.pages, " layers, and GL 3.3 and GLES 3.0 guarantee only ",
                   guaranteed_layers, "; for such devices, ", fewer_layers));
    }

    if (gpu_bytes(layout, options) > max_output_bytes) {
        report(Code::limit_exceeded,
               cat("the atlas would take ", base::byte_size(gpu_bytes(layout, options)), " and the limit is ",
                   base::byte_size(max_output_bytes), "; set --max-tile-size or --memory-budget"));
    }
    const std::uint64_t stacked = std::uint64_t{layout.page_height()} * layout.pages;
    if (writes(Container::png) &&
        (stacked > image::max_png_side || stacked * layout.page_width() >= image::max_png_texels)) {
        report(Code::limit_exceeded, cat("a PNG of ", base::dimensions(layout.page_width(), stacked),
                                         " is more than readers open; use --image ktx2, or set --max-tile-size"));
    }

    if (options.encoding == Encoding::rgba8) return;
    if (options.encoding != Encoding::astc && (layout.page_width() | layout.page_height()) % 4 != 0) {
        report(writes(Container::dds) ? Code::impossible_layout : Code::partial_blocks,
               cat(writes(Container::dds) ? "Direct3D" : "WebGL2",
                   " needs compressed pages in multiples of 4, and these are ",
                   base::dimensions(layout.page_width(), layout.page_height()), "; change --tile-size"));
    }
    if (std::max(layout.tile_width, layout.tile_height) <= largest_pixel_art) {
        report(Code::small_tiles_compressed, cat(detail::word_of(options.encoding), " shows its blocks on ",
                                                 base::dimensions(layout.tile_width, layout.tile_height),
                                                 " pixel art; keep --encoding rgba8 unless memory is short"));
    }
}

}  // namespace atlasbake::bake
