// The only list of games.
#pragma once

#include <span>

#include "packs/game.hpp"

namespace atlasbake::bake {

std::span<const packs::Game* const> all_games();

}  // namespace atlasbake::bake
