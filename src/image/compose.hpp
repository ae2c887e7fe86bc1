// Laying images over one another, with Luanti's arithmetic, so that its games look as they do there.
#pragma once

#include "image/image.hpp"

namespace atlasbake::image {

/// Nearest neighbour, to the size that `out` has.
void scale(const Image& from, Image& out);
/// `from` itself if it has that size, and otherwise a scaled copy in `spare`.
const Image& scaled(const Image& from, Size size, Image& spare);

/// Not the usual "over": the result's alpha grows with the square of the top's.
Texel blend(Texel bottom, Texel top);
/// Blends `top` with its corner at x, y. What falls outside is dropped.
void lay(const Image& top, int x, int y, Image& canvas, Texel (*mix)(Texel, Texel) = blend);

/// One of the eight ways to put a square down: mirrored left to right or not, then turned anticlockwise.
struct Turn {
    bool mirrored = false;
    int quarters = 0;

    Turn then(Turn next) const {
        return {mirrored != next.mirrored, (next.quarters + (next.mirrored ? 4 - quarters : quarters)) % 4};
    }
    Size of(Size size) const { return quarters % 2 != 0 ? Size{size.height, size.width} : size; }
};

void turn(const Image& from, Turn how, Image& out);
/// The directions in a normal map turn with the picture.
Texel turn_normal(Texel normal, Turn how);

}  // namespace atlasbake::image
