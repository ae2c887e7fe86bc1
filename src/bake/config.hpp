// atlasbake.json. schemas/config.schema.json describes it.
#pragma once

#include "bake/options.hpp"

namespace atlasbake::bake {

/// Sets what the file says, except for options that `flags` has set. Throws if the file is not JSON.
void apply_config(const base::Text& text, const Arguments& flags, Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
