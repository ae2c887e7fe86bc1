#include "layout/placement.hpp"

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::layout {
namespace {

/// These are in the order of LayoutKind.
const std::array arrangements{&layers, &grid};

}  // namespace

std::uint32_t cell_side(base::Size tile, const Request& request) {
    return std::max(tile.width, tile.height) + 2 * arrangements[base::u32(request.kind)]->gutter(tile, request);
}

Layout measure(base::Size tile, std::uint64_t tiles, const Request& request) {
    if (tiles > detail::max_tiles) {
        base::fail(base::Code::limit_exceeded, {},
                   base::format("the atlas has {} tiles and the limit is {}; drop some with --exclude", tiles,
                                detail::max_tiles));
    }
    const Arrangement& arrangement = *arrangements[base::u32(request.kind)];
    Layout layout{request.kind, tile.width, tile.height, arrangement.gutter(tile, request), request.edge};
    layout.tiles = base::u32(tiles);
    layout.origin = request.origin;
    arrangement.shape(layout, request);
    layout.pages = base::divide_up(layout.tiles, layout.columns * layout.rows);
    return layout;
}

Placement place(const Layout& layout) {
    const bool is_packed = layout.kind == LayoutKind::packed;
    Placement placement{layout, is_packed ? layout.page_height() / layout.packing.alignment : layout.rows, {}};
    for (std::uint32_t tile = 0; tile < (is_packed ? layout.tiles : layout.pages * layout.rows * layout.columns);
         ++tile)
        placement.cells.push_back({tile, layout.cell_rect(tile)});
    std::ranges::stable_sort(placement.cells, {},
                             [](const Cell& cell) { return std::pair(cell.rect.page, cell.rect.y); });
    return placement;
}

std::uint64_t gpu_bytes(const Layout& layout, const Request& request) {
    return layout.bytes(request.encoding) + (request.maps ? 2 * layout.bytes(Encoding::rgba8) : 0);
}

}  // namespace atlasbake::layout
