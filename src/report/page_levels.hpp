// A page's pixels: each level's cells, packed in order of tile into PNG sheets. page/types.d.ts describes the result.
#pragma once

#include <cstdint>
#include <string>

#include "report/baked.hpp"

namespace atlasbake::report {

/// A JSON array of mip levels, starting at the largest whose pictures hold at most `texel_budget` texels.
std::string levels_json(Baked& baked, std::uint64_t texel_budget);

}  // namespace atlasbake::report
