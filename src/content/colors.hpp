#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace atlasbake::content {

/// Parses red, green, blue and alpha from #RGB, #RGBA, #RRGGBB or #RRGGBBAA, or from a CSS name with an optional #A or
/// #AA.
std::optional<std::array<int, 4>> parse_rgba(std::string_view text);

}  // namespace atlasbake::content
