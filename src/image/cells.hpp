// Moving rectangles of texels about.
#pragma once

#include <optional>

#include "image/image.hpp"

namespace atlasbake::image {

void crop(const Image& from, std::uint32_t x, std::uint32_t y, Size size, Image& out);

struct CellStyle {
    std::uint32_t gutter = 0;
    bool wrap = false;  ///< the gutter repeats the tile instead of its edge
    bool flip = false;  ///< bottom row first
    Size cell{};        ///< if it is more than the tile and its gutter, the rest is filled as the gutter is
};

/// Writes a tile inside its gutter, into rows that are `stride` texels apart.
void draw_cell(const Image& tile, const CellStyle& style, Texel* out, std::size_t stride);

/// The columns and rows of a sheet, if the picture changes most sharply along the lines of a grid of squares.
std::optional<Size> guess_grid(Size size, std::span<const Texel> texels);

/// Magenta and black quarters.
Image placeholder(Size size);

}  // namespace atlasbake::image
