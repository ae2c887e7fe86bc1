// Problems that show only when definitions, packs and pixels are seen together.
#pragma once

#include "bake/plan.hpp"

namespace atlasbake::bake {

/// Missing textures, idle packs, rival files and see-through cubes.
void check_textures(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

/// What only `check` looks for, since none of it changes a bake.
void check_tidiness(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
