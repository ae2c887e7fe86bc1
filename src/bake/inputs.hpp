// Stage 1: open the definitions, the packs and the lock file.
#pragma once

#include <optional>

#include "bake/options.hpp"
#include "base/workers.hpp"
#include "blocks/definitions.hpp"
#include "formats/lock_file.hpp"
#include "packs/stack.hpp"

namespace atlasbake::bake {

struct Inputs {
    blocks::Definitions definitions;
    packs::Stack stack;
    bool found_base_pack = false;  ///< pack 0 is the game's own, and nobody asked for it
    std::optional<formats::LockFile> lock;
    /// False if something could not be opened. Going on would bury that under missing textures.
    bool complete = true;
};

Inputs read_inputs(const Options& options, const base::Workers& workers, base::Diagnostics& diagnostics);

/// The files that the options name as inputs, whether or not they exist.
std::vector<std::string> named_inputs(const Options& options);

}  // namespace atlasbake::bake
