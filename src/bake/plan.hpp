// All that is decided before a byte is written. `check` stops here.
#pragma once

#include "bake/dedupe.hpp"

namespace atlasbake::bake {

struct Plan {
    Inputs inputs;
    Roster roster;
    std::vector<Recipe> recipes;
    Decoded decoded;
    Tiling tiling;
    Layout layout;
};

}  // namespace atlasbake::bake
