// Lays images over one another with Luanti's arithmetic, so that its games look as they do there.
#pragma once

#include "image/image.hpp"

namespace atlasbake::image {

/// Scales by nearest neighbour to the size that `out` already has.
void scale(const Image& from, Image& out);
/// Returns `from` itself if it has that size, and otherwise a scaled copy that is kept in `spare`.
const Image& scaled(const Image& from, Size size, Image& spare);

/// This is not the usual "over" operator: the result's alpha grows with the square of the top's.
Texel blend(Texel bottom, Texel top);
/// Blends `top` with its corner at x, y. What falls outside is dropped.
void lay(const Image& top, int x, int y, Image& canvas, Texel (*mix)(Texel, Texel) = blend);

/// A square is first mirrored left to right or not, and then turned anticlockwise, which gives eight ways in all.
struct Turn {
    bool mirrored = false;
    int quarters = 0;

    Turn then(Turn next) const {
        return {mirrored != next.mirrored, (next.quarters + (next.mirrored ? 4 - quarters : quarters)) % 4};
    }
    Size of(Size size) const { return quarters % 2 != 0 ? Size{size.height, size.width} : size; }
};

void turn(const Image& from, Turn how, Image& out);
/// Turns the direction in a normal map's texel, as `turn` turns the picture.
Texel turn_normal(Texel normal, Turn how);

}  // namespace atlasbake::image
