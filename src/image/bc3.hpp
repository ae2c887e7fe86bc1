#pragma once

#include "image/block.hpp"

namespace atlasbake::image::bc3 {

BlockBytes encode(const BlockTexels& texels, std::uint32_t threshold, Effort effort);
BlockTexels decode(const BlockBytes& block);

}  // namespace atlasbake::image::bc3
