// What a bake says when it is done.
#pragma once

#include <span>
#include <string>

#include "atlasbake/atlas.hpp"
#include "base/diagnostics.hpp"
#include "base/staging.hpp"

namespace atlasbake::report {

/// `frames` is how many tiles there would be without dedupe.
std::string bake_summary(const Atlas& atlas, std::uint64_t frames, std::span<const base::Written> written);
/// PSNR and the worst tiles, from each tile's squared error at level 0.
std::string quality_summary(const Atlas& atlas, std::span<const std::uint64_t> squared_errors);
std::string stage_summary(std::span<const std::pair<std::string_view, double>> seconds);
/// "2 errors, 1 warning".
std::string tally(const base::Diagnostics& diagnostics, std::size_t excused);

}  // namespace atlasbake::report
