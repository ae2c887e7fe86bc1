// Pages of equal cells, each a tile in its gutter.
#include <bit>

#include "base/bytes.hpp"
#include "base/diagnostics.hpp"
#include "base/strings.hpp"
#include "layout/placement.hpp"

namespace atlasbake::layout {
namespace {

using base::divide_up;
using base::Size;
using base::u32;

/// Returns how many mip levels a grid can have. The chain ends where a tile or gutter would split a texel, or a
/// compressed block would span two cells.
std::uint32_t grid_levels(Size tile, std::uint32_t gutter, Encoding encoding) {
    const int whole_texels = std::countr_zero(tile.width | tile.height | gutter) + 1;
    const int whole_blocks = std::countr_zero((tile.width + 2 * gutter) | (tile.height + 2 * gutter)) - 1;
    return u32(encoding == Encoding::rgba8 ? whole_texels : std::clamp(whole_blocks, 0, whole_texels));
}

std::uint32_t choose_gutter(Size tile, const Request& request) {
    if (request.gutter) return *request.gutter;
    // An exact eighth keeps UVs the same at every tile size. Where there is none, a power of two keeps levels.
    const std::uint32_t side = std::min(tile.width, tile.height);
    const std::uint32_t eighth = side % 8 == 0 ? side / 8 : std::bit_ceil(divide_up(side, 8U));
    const std::uint32_t levels = request.levels.value_or(1);
    const std::uint32_t unit = 1U << (levels - 1);
    for (std::uint32_t more = 0; more < 4; ++more) {
        const std::uint32_t gutter = (divide_up(eighth, unit) + more) * unit;
        if (grid_levels(tile, gutter, request.encoding) >= levels) return gutter;
    }
    return eighth;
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

void shape_grid(Layout& layout, const Request& request) {
    const Size tile{layout.tile_width, layout.tile_height};
    const std::uint32_t most = grid_levels(tile, layout.gutter, request.encoding);
    layout.levels = request.levels.value_or(most);
    if (most != 0 && layout.levels <= most) return arrange_grid(layout, request.max_extent);

    const std::string shape =
        base::format("{} tiles in a grid with a gutter of {}", base::dimensions(tile), layout.gutter);
    base::fail(
        base::Code::impossible_layout, {},
        most == 0
            ? shape + " make cells that are no whole 4x4 blocks; change --gutter or --tile-size, or use --layout layers"
            : base::format("--levels {} cannot hold, since {} have {}; ask for fewer, leave out --gutter, or use "
                           "--layout layers",
                           layout.levels, shape, base::counted(most, "level")));
}

}  // namespace

const Arrangement grid{choose_gutter, shape_grid};

}  // namespace atlasbake::layout
