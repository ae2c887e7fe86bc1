// These change one texel's colour. Like the games, they work on the stored values and not in linear light.
#pragma once

#include <array>

#include "image/image.hpp"

namespace atlasbake::image {

/// Calls `change` with 0, 1 and 2 for the new red, green and blue, and keeps the alpha.
template <class Change>
Texel recolored(Texel value, const Change& change) {
    return texel(change(0), change(1), change(2), alpha_of(value));
}

/// Moves all four channels of a visible texel `ratio` 255ths of the way to `color`.
Texel colorize(Texel value, Texel color, std::uint32_t ratio);
/// Darkens what is dark in `base` and lightens what is light, by `top`.
Texel overlay(Texel base, Texel top);

/// The hue is in degrees, and the other two are percentages.
struct HslChange {
    int hue = 0, saturation = 0, lightness = 0;
};

Texel adjust_hsl(Texel value, HslChange change);
/// Keeps only the lightness of `value`, and takes the hue and saturation from `change`.
Texel colorize_hsl(Texel value, HslChange change);

/// Both arguments run from -127 to 127.
std::array<std::uint8_t, 256> contrast_curve(int contrast, int brightness);

}  // namespace atlasbake::image
