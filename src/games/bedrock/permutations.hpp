// A behaviour pack's block: which components it has in which states, and so what it draws.
#pragma once

#include <optional>

#include "games/bedrock/materials.hpp"
#include "games/bedrock/model_library.hpp"

namespace atlasbake::games::bedrock {

/// Gives a block that has its key everything else: faces, slots, states and parts. `listed` holds the textures that
/// blocks.json has for it, if any. If items are wanted, returns the block's icon.
std::optional<content::Item> read_behaviour(const packs::Reading& reading, ModelLibrary& library,
                                            const base::Document& file, const Materials& listed, content::Block& block);

}  // namespace atlasbake::games::bedrock
