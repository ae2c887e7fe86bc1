#include "atlasbake/layout.hpp"

#include <algorithm>

namespace atlasbake {
namespace {

std::uint32_t at_level(std::uint32_t size, std::uint32_t level) {
    return level < 32 ? std::max(1U, size >> level) : 1;
}

}  // namespace

std::uint32_t Layout::page_width(std::uint32_t level) const {
    return at_level(columns * (tile_width + 2 * gutter), level);
}

std::uint32_t Layout::page_height(std::uint32_t level) const {
    return at_level(rows * (tile_height + 2 * gutter), level);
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
    const std::uint32_t cell = tile % (columns * rows);
    const std::uint32_t row = origin == Origin::top_left ? cell / columns : rows - 1 - cell / columns;
    const std::uint32_t width = page_width(level) / columns;
    const std::uint32_t height = page_height(level) / rows;
    return {tile / (columns * rows), cell % columns * width, row * height, width, height};
}

TexelRect Layout::tile_rect(std::uint32_t tile, std::uint32_t level) const {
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
