#pragma once

#include "bake/options.hpp"
#include "command.hpp"

namespace atlasbake::cli {

/// The bake's options as flags, less those with the given trait.
inline std::vector<Flag> bake_flags(bake::OptionSpec::Trait without) {
    std::vector<Flag> flags;
    for (const bake::OptionSpec& spec : bake::option_specs()) {
        if (spec.flag.empty() || (spec.traits & without) != 0) continue;
        flags.push_back({spec.flag, spec.letter, spec.value, spec.help, (spec.traits & bake::OptionSpec::is_path) != 0,
                         (spec.traits & bake::OptionSpec::repeatable) != 0, spec.group});
    }
    return flags;
}

}  // namespace atlasbake::cli
