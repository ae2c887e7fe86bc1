// Says in words how the quads of a block or an item differ between two bakes.
#pragma once

#include <optional>

#include "report/diff.hpp"

namespace atlasbake::report {

/// These return the change `shape`, if there is one. A definition's textures are left to its faces.
std::optional<Change> compare_shapes(const Atlas& before, const Block& was, const Atlas& after, const Block& now,
                                     bool with_tints);
std::optional<Change> compare_meshes(const Atlas& before, std::uint32_t was, const Atlas& after, std::uint32_t now);

}  // namespace atlasbake::report
