// Problems that show only when definitions, packs and pixels are seen together.
#pragma once

#include "bake/plan.hpp"

namespace atlasbake::bake {

/// Needs only the recipes, so that it is heard even if no layout can be found.
void check_missing(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

/// Idle packs, rival files and see-through cubes.
void check_textures(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

/// What only `check` looks for, since none of it changes a bake.
void check_tidiness(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
