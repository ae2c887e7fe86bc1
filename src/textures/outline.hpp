// Finds the rims of a flat item from its texture's pixels.
#pragma once

#include "content/flat_item.hpp"
#include "textures/frame_maker.hpp"

namespace atlasbake::textures {

/// It reports nothing, since the texture is resolved and decoded again for the atlas.
content::Outline outline_of(const std::string& name, const packs::Stack& stack, const NameOptions& lookup);

}  // namespace atlasbake::textures
