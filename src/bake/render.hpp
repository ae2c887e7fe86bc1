// Stage 7: make every tile's levels, encode them, and hand them to the image writers.
#pragma once

#include "bake/plan.hpp"
#include "base/staging.hpp"

namespace atlasbake::bake {

struct Rendered {
    std::uint64_t content_id = 0;
    std::vector<image::Texel> mean_colors;      ///< by tile
    std::vector<std::uint64_t> squared_errors;  ///< by tile, of level 0's cell; only with an encoding and -v
};

Rendered render(const Plan& plan, const Options& options, base::Staging& staging, const base::Workers& workers);

}  // namespace atlasbake::bake
