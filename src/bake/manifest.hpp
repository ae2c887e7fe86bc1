// Stage 8: state the result as a binary manifest, from which every other description is made.
#pragma once

#include "bake/render.hpp"

namespace atlasbake::bake {

std::vector<std::uint8_t> describe(const Plan& plan, const Rendered& rendered, const Options& options,
                                   const base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
