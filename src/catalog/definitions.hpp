// Parses block definitions, in both syntaxes. docs/reference/definitions.md describes them.
#pragma once

#include "content/content.hpp"

namespace atlasbake::catalog {

inline constexpr std::size_t max_line_length = 64 << 10;

/// A bad line is reported and left out, so that one run finds every problem.
content::Content parse_definitions(std::vector<base::Text> files, base::Diagnostics& diagnostics,
                                   const std::vector<std::string>& slots = {});

}  // namespace atlasbake::catalog
