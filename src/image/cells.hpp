// Copies rectangles of texels from one image to another.
#pragma once

#include <optional>

#include "image/image.hpp"

namespace atlasbake::image {

void crop(const Image& from, std::uint32_t x, std::uint32_t y, Size size, Image& out);

struct CellStyle {
    std::uint32_t gutter = 0;
    bool wrap = false;  ///< If true, the gutter repeats the tile and not its edge.
    bool flip = false;  ///< If true, the bottom row is written first.
    Size cell{};        ///< Any room beyond the tile and its gutter is filled as the gutter is.
};

/// Writes a tile inside its gutter, into rows that are `stride` texels apart.
void draw_cell(const Image& tile, const CellStyle& style, Texel* out, std::size_t stride);

/// Returns the columns and rows of a sheet, if the picture changes most sharply along the lines of a square grid.
std::optional<Size> guess_grid(Size size, std::span<const Texel> texels);

/// Returns an image of magenta and black quarters.
Image placeholder(Size size);

}  // namespace atlasbake::image
