// Which tile size the limits allow.
#pragma once

#include "base/diagnostics.hpp"
#include "layout/placement.hpp"

namespace atlasbake::layout {

inline constexpr std::uint64_t max_output_bytes = 16ULL << 30;

/// Halves the size until --max-tile-size and --max-extent hold. Throws if that many frames would be too much work.
base::Size limit_tile_size(base::Size requested, std::uint64_t frames, const Request& request,
                           base::Diagnostics& diagnostics);

/// Halves the size until this many tiles fit --memory-budget. Throws if no size does.
base::Size fit_budget(base::Size tile, std::uint64_t tiles, const Request& request);

}  // namespace atlasbake::layout
