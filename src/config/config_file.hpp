// atlasbake.json. schemas/config.schema.json describes it.
#pragma once

#include "config/options.hpp"

namespace atlasbake::config {

/// Sets what the file says, except for options that `flags` has set. Throws if the file is not JSON.
void apply_config(const base::Text& text, const Arguments& flags, Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::config
