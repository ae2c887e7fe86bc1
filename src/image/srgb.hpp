// The sRGB curve as tables. The compiler works them out with plain arithmetic, so no maths library has a say in a
// pixel.
#pragma once

#include <array>
#include <cstdint>

namespace atlasbake::image {

/// Linear light runs from 0 to 65535.
extern const std::array<std::uint32_t, 256> linear_of_srgb;

/// The way back goes in steps of 8, which is 0.4 of an sRGB unit where the curve is steepest.
inline constexpr std::uint32_t linear_per_step = 8;
inline constexpr std::uint32_t srgb_steps = 65536 / linear_per_step;
extern const std::array<std::uint32_t, srgb_steps> srgb_of_step;

}  // namespace atlasbake::image
