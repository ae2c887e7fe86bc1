// LabPBR maps hold data and not colour, so they have no sRGB curve and are not weighted by alpha.
#pragma once

#include "image/area.hpp"

namespace atlasbake::image {

/// This texel is flat and unoccluded, and lies at the surface.
inline constexpr Texel neutral_normal = texel(127, 127, 255, 255);
/// This texel is rough, and neither metal, porous nor glowing.
inline constexpr Texel neutral_specular = 0;

/// Takes plain means. `sums` holds those of a larger level of the same tile, or nothing, and gets this level's.
void reduce_normal(const Image& base, Size size, AreaSums& sums, Image& out);

/// Averages only within each channel's commonest class, so that iron beside plastic never becomes gold.
void reduce_specular(const Image& from, Size size, Image& out);

/// Converts Bedrock's metalness, emission, roughness and subsurface scattering to LabPBR.
Texel specular_from_mer(Texel mer);
/// Reads the heights from the red channel, and wraps around at the edges.
void normal_from_heights(const Image& heights, Image& out);

}  // namespace atlasbake::image
