#include "atlasbake/layout.hpp"

#include <algorithm>
#include <cstring>

namespace atlasbake {
namespace {

std::uint32_t at_level(std::uint32_t size, std::uint32_t level) {
    return level < 32 ? std::max(1U, size >> level) : 1;
}

/// Returns a packed tile's rectangle at a level. A size that is no whole number of texels there is rounded up, into its
/// padding.
TexelRect packed_rect(const Layout& layout, std::uint32_t tile, std::uint32_t level, bool whole_cell) {
    TexelRect rect;
    std::memcpy(static_cast<void*>(&rect),
                static_cast<const char*>(layout.packing.rects) +
                    std::size_t{tile < layout.tiles ? tile : 0} * layout.packing.stride,
                sizeof rect);
    const std::uint32_t margin = whole_cell ? layout.gutter : 0, spare = whole_cell ? layout.packing.alignment - 1 : 0;
    level = std::min(level, layout.levels - 1);
    const auto side = [&](std::uint32_t size) { return ((((size + 2 * margin + spare) & ~spare) - 1) >> level) + 1; };
    rect = {rect.page, (rect.x - margin) >> level, (rect.y - margin) >> level, side(rect.width), side(rect.height)};
    if (layout.origin == Origin::bottom_left) rect.y = layout.page_height(level) - rect.y - rect.height;
    return rect;
}

}  // namespace

std::uint32_t Layout::page_width(std::uint32_t level) const {
    return at_level(kind == LayoutKind::packed ? packing.page_width : columns * (tile_width + 2 * gutter), level);
}

std::uint32_t Layout::page_height(std::uint32_t level) const {
    return at_level(kind == LayoutKind::packed ? packing.page_height : rows * (tile_height + 2 * gutter), level);
}

std::uint64_t Layout::page_bytes(Encoding encoding, std::uint32_t level) const {
    const std::uint64_t width = page_width(level);
    const std::uint64_t height = page_height(level);
    return encoding == Encoding::rgba8 ? width * height * 4 : ((width + 3) / 4) * ((height + 3) / 4) * 16;
}

std::uint64_t Layout::bytes(Encoding encoding) const {
    std::uint64_t total = 0;
    for (std::uint32_t level = 0; level < levels; ++level) total += page_bytes(encoding, level) * pages;
    return total;
}

TexelRect Layout::cell_rect(std::uint32_t tile, std::uint32_t level) const {
    if (kind == LayoutKind::packed) return packed_rect(*this, tile, level, true);
    const std::uint32_t cell = tile % (columns * rows);
    const std::uint32_t row = origin == Origin::top_left ? cell / columns : rows - 1 - cell / columns;
    const std::uint32_t width = page_width(level) / columns;
    const std::uint32_t height = page_height(level) / rows;
    return {tile / (columns * rows), cell % columns * width, row * height, width, height};
}

TexelRect Layout::tile_rect(std::uint32_t tile, std::uint32_t level) const {
    if (kind == LayoutKind::packed) return packed_rect(*this, tile, level, false);
    const TexelRect cell = cell_rect(tile, level);
    const std::uint32_t margin = level < 32 ? gutter >> level : 0;
    return {cell.page, cell.x + margin, cell.y + margin, cell.width - 2 * margin, cell.height - 2 * margin};
}

UvRect Layout::uv(std::uint32_t tile) const {
    const TexelRect rect = tile_rect(tile);
    const auto share = [](std::uint32_t part, std::uint32_t whole) {
        return static_cast<float>(static_cast<double>(part) / whole);
    };
    return {rect.page, share(rect.x, page_width()), share(rect.y, page_height()),
            share(rect.x + rect.width, page_width()), share(rect.y + rect.height, page_height())};
}

std::uint32_t Layout::level_for_tile_size(std::uint32_t max_side) const {
    const std::uint32_t side = std::max(tile_width, tile_height);
    std::uint32_t level = 0;
    while (max_side != 0 && level + 1 < levels && at_level(side, level) > max_side) ++level;
    return level;
}

}  // namespace atlasbake
