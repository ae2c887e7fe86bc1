#pragma once

#include "command.hpp"
#include "config/options.hpp"

namespace atlasbake::cli {

/// The bake's options as flags, less those with the given trait.
inline std::vector<Flag> bake_flags(config::OptionSpec::Trait without) {
    std::vector<Flag> flags;
    for (const config::OptionSpec& spec : config::option_specs()) {
        if (spec.flag.empty() || (spec.traits & without) != 0) continue;
        flags.push_back({spec.flag, spec.letter, spec.value, spec.help,
                         (spec.traits & config::OptionSpec::is_path) != 0,
                         (spec.traits & config::OptionSpec::repeatable) != 0, spec.group});
    }
    return flags;
}

}  // namespace atlasbake::cli
