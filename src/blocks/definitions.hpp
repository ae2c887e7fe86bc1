// Definition text to blocks, in both syntaxes. docs/definitions.md describes them.
#pragma once

#include "blocks/block.hpp"

namespace atlasbake::blocks {

inline constexpr std::size_t max_line_length = 64 << 10;

/// A bad line is reported and left out, so that one run finds every problem.
Definitions parse_definitions(std::vector<base::Text> files, base::Diagnostics& diagnostics,
                              const std::vector<std::string>& slots = {});

}  // namespace atlasbake::blocks
