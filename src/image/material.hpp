// LabPBR maps are data: no sRGB curve, and their alpha weights nothing.
#pragma once

#include "image/area.hpp"

namespace atlasbake::image {

/// Flat, unoccluded and at the surface.
inline constexpr Texel neutral_normal = texel(127, 127, 255, 255);
/// Rough, and neither metal, porous nor glowing.
inline constexpr Texel neutral_specular = 0;

/// A plain mean. `sums` holds those of a larger level of the same tile, or nothing, and is replaced by this level's.
void reduce_normal(const Image& base, Size size, AreaSums& sums, Image& out);

/// Averages only within each channel's commonest class, so that iron beside plastic never becomes gold.
void reduce_specular(const Image& from, Size size, Image& out);

/// From Bedrock's metalness, emission, roughness and subsurface scattering.
Texel specular_from_mer(Texel mer);
/// From the heights in the red channel, which wrap around.
void normal_from_heights(const Image& heights, Image& out);

}  // namespace atlasbake::image
