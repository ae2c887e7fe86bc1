#include "image/cells.hpp"

namespace atlasbake::image {

void crop(const Image& from, std::uint32_t x, std::uint32_t y, Size size, Image& out) {
    out.resize(size);
    for (std::uint32_t row = 0; row < size.height; ++row) std::copy_n(from.row(y + row) + x, size.width, out.row(row));
}

void draw_cell(const Image& tile, const CellStyle& style, Texel* out, std::size_t stride) {
    const std::uint32_t gutter = style.gutter;
    const Size cell{std::max(style.cell.width, tile.width() + 2 * gutter),
                    std::max(style.cell.height, tile.height() + 2 * gutter)};
    if (cell == tile.size()) {
        for (std::uint32_t y = 0; y < tile.height(); ++y, out += stride)
            std::copy_n(tile.row(style.flip ? tile.height() - 1 - y : y), tile.width(), out);
        return;
    }
    // From a place in the cell to the place in the tile that it shows.
    const auto inside = [&](std::uint32_t at, std::uint32_t size) {
        if (at >= gutter && at < gutter + size) return at - gutter;
        return style.wrap ? (at + size - gutter % size) % size : at < gutter ? 0 : size - 1;
    };
    const std::uint32_t width = tile.width();
    for (std::uint32_t y = 0; y < cell.height; ++y, out += stride) {
        const Texel* const source = tile.row(inside(style.flip ? cell.height - 1 - y : y, tile.height()));
        std::copy_n(source, width, out + gutter);
        for (std::uint32_t x = 0; x < gutter; ++x) out[x] = source[inside(x, width)];
        for (std::uint32_t x = gutter + width; x < cell.width; ++x) out[x] = source[inside(x, width)];
    }
}

std::optional<Size> guess_grid(Size size, std::span<const Texel> texels) {
    std::vector<std::uint64_t> change(size.width);  // between each column and the one before
    for (std::size_t at = 1; at < texels.size(); ++at) {
        for (std::size_t c = 0; c < 4; ++c) {
            const auto [low, high] = std::minmax({channel(texels[at - 1], c), channel(texels[at], c)});
            change[at % size.width] += high - low;
        }
    }
    for (const std::uint32_t columns : {32U, 16U, 8U, 4U}) {
        const std::uint32_t cell = size.width / columns;
        if (cell < 8 || size.width % columns != 0 || size.height % cell != 0) continue;
        // Every other line belongs to a coarser grid too, so it proves nothing.
        std::uint64_t on_lines = 0, between = 0;
        for (std::uint32_t x = 0; x < size.width; ++x) {
            on_lines += x % (2 * cell) == cell ? change[x] : 0;
            between += x % cell != 0 ? change[x] : 0;
        }
        if (between != 0 && on_lines / (columns / 2) > 2 * between / (size.width - columns))
            return Size{columns, size.height / cell};
    }
    return std::nullopt;
}

Image placeholder(Size size) {
    Image image(size);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const bool magenta = (2 * x < size.width) == (2 * y < size.height);
            image.row(y)[x] = magenta ? texel(255, 0, 255, 255) : texel(0, 0, 0, 255);
        }
    }
    return image;
}

}  // namespace atlasbake::image
