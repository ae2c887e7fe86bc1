// Self-contained HTML pages: no request leaves them, and whatever a name holds, it stays text.
#pragma once

#include <string>

#include "report/baked.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {

/// A searchable gallery of the blocks, textures and pages of a bake.
std::string preview_page(Baked& baked);
/// What looks different in two bakes, side by side.
std::string diff_page(Baked& before, Baked& after, const Diff& diff);

/// A JSON array of mip levels, starting at the largest whose pictures hold at most `texel_budget` texels.
std::string levels_json(Baked& baked, std::uint64_t texel_budget);

}  // namespace atlasbake::report
