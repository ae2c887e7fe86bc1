// Which tile size the packs ask for.
#pragma once

#include "textures/resolve.hpp"

namespace atlasbake::textures {

/// By pack: the commonest frame width among the textures that it supplies, or 0.
std::vector<std::uint32_t> pack_resolutions(const std::vector<Resolved>& textures, const packs::Stack& stack);

/// The highest resolution.
base::Size natural_tile_size(const std::vector<Resolved>& textures, const packs::Stack& stack,
                             base::Diagnostics& diagnostics);

}  // namespace atlasbake::textures
