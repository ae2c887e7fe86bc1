// Self-contained HTML pages: no request leaves the machine, and whatever a name holds, it stays text.
#pragma once

#include <string>

#include "base/diagnostics.hpp"
#include "report/baked.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {

/// A searchable gallery of the blocks, textures and pages of a bake.
/// Given the name of a file beside it, the page follows the live_news that are written there.
std::string preview_page(Baked& baked, std::string_view news_file = {});
/// A script, since that is all that a page on disk may read. Without an atlas it tells of a failed bake.
std::string live_news(const std::optional<Atlas>& atlas, const base::Diagnostics& diagnostics);
/// What looks different in two bakes, side by side.
std::string diff_page(Baked& before, Baked& after, const Diff& diff);

/// For each size of tile, its mip levels as JSON. The largest that are kept hold at most `texel_budget` texels in all.
std::string families_json(Baked& baked, std::uint64_t texel_budget);

}  // namespace atlasbake::report
