// Makes self-contained HTML pages. No request leaves the machine, and whatever a name holds, it stays text.
#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "report/baked.hpp"
#include "report/diff.hpp"

namespace atlasbake::report {

/// Returns a searchable gallery of the blocks, textures and pages of a bake.
/// Given the name of a file beside it, the page watches that file for what live_news writes.
std::string preview_page(Baked& baked, std::string_view news_file = {});
/// Returns a live page with no pictures, which shows the errors until a bake succeeds.
std::string unbaked_page(std::string_view name, std::string_view news_file);
/// Tells an open page of a new bake or, without an atlas, of a failed one. A page on disk may only read scripts.
std::string live_news(const std::optional<Atlas>& atlas, const base::Diagnostics& diagnostics);
/// After the news, this tells the page that no more will come.
inline constexpr std::string_view last_news = "window.atlasbakeStopped?.();\n";
/// Returns a page that shows what looks different in two bakes, side by side.
std::string diff_page(Baked& before, Baked& after, const Diff& diff);

/// Returns each tile size's mip levels as JSON, from the largest at which all tiles fit `texel_budget`.
std::string families_json(Baked& baked, std::uint64_t texel_budget);

}  // namespace atlasbake::report
