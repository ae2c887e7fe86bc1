// The shape of an item that is only a picture: a plate one sixteenth of a block thick, with a rim around its texels.
#pragma once

#include "base/size.hpp"
#include "content/geometry.hpp"

namespace atlasbake::content {

/// Where a texture's rims run. It is empty for a texture that cannot be read.
struct Outline {
    base::Size size;
    /// For each texel, row by row from the top: a bit for each side on which it is visible beside a clear texel or the
    /// border, in any frame.
    std::vector<std::uint8_t> sides{};

    /// Adds one frame, given whether each of its texels is visible.
    void add_frame(const std::vector<bool>& visible);
};

/// Returns the front, the back and the rims of one layer. The rims of a row or column that face one way are one quad.
std::vector<Quad> flat_layer(const Outline& outline, std::uint32_t slot, std::int32_t tint);

}  // namespace atlasbake::content
