// The compiler works out these tables of the sRGB curve by plain arithmetic, so no maths library can alter a pixel.
#pragma once

#include <array>
#include <cstdint>

namespace atlasbake::image {

/// Linear light runs from 0 to 65535.
extern const std::array<std::uint32_t, 256> linear_of_srgb;

/// Linear light is converted back in steps of 8, which is 0.4 of an sRGB unit where the curve is steepest.
inline constexpr std::uint32_t linear_per_step = 8;
inline constexpr std::uint32_t srgb_steps = 65536 / linear_per_step;
extern const std::array<std::uint32_t, srgb_steps> srgb_of_step;

}  // namespace atlasbake::image
