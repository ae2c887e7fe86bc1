// Makes the small textures that let a shader animate without uploads.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "atlasbake/atlas.hpp"

namespace atlasbake::detail {

/// Every GL 3.3 device takes a texture this wide.
inline constexpr std::uint32_t lookup_width = 1024;

/// Returns one texel for each cell, page after page, with rows in the given origin.
std::vector<Color> animation_map_texels(const Atlas& atlas, Origin origin);

}  // namespace atlasbake::detail
