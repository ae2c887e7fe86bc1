#pragma once

#include <map>
#include <tuple>

#include "base/text.hpp"

namespace atlasbake::formats {

inline constexpr std::string_view baseline_format = "atlasbake-baseline";

/// Counts known problems by code, file and subject. Lines and wording play no part, so that neither an edit above a
/// problem nor a new release makes it new.
using Baseline = std::map<std::tuple<std::string, std::string, std::string>, std::uint32_t>;

Baseline parse_baseline(const base::Text& text);
std::string baseline_json(const Baseline& baseline);

}  // namespace atlasbake::formats
