#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace atlasbake::image {

/// Common readers open no more than this. It also keeps stb_image_write's sizes within an int.
inline constexpr std::uint64_t max_png_texels = 1 << 28;
inline constexpr std::uint32_t max_png_side = 1 << 24;

/// Passes the file's bytes to `out` in order. Any `software` goes into a text chunk directly after the header.
void write_png(Size size, const Texel* texels, std::string_view software, const base::ByteSink& out);
std::string encode_png(Size size, const Texel* texels, std::string_view software = {});

}  // namespace atlasbake::image
