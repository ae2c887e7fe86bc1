#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace atlasbake::image {

/// The most that stb_image_write's int arithmetic holds, and that common readers open.
inline constexpr std::uint64_t max_png_texels = 1 << 28;
inline constexpr std::uint32_t max_png_side = 1 << 24;

/// Any `software` goes into a text chunk directly after the header.
std::string encode_png(Size size, const Texel* texels, std::string_view software = {});

}  // namespace atlasbake::image
