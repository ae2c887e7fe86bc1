// Opens the definitions, the packs and the lock file.
#pragma once

#include "blocks/definitions.hpp"
#include "config/options.hpp"
#include "formats/lock_file.hpp"
#include "packs/stack.hpp"
#include "textures/resolve.hpp"

namespace atlasbake::bake {

using config::Options;

struct Sources {
    blocks::Definitions definitions;
    packs::Stack stack;
    bool found_base_pack = false;  ///< pack 0 is the game's own, and nobody asked for it
    std::optional<formats::LockFile> lock;
    /// False if something could not be opened. Going on would bury that under missing textures.
    bool complete = true;
};

Sources read_sources(const Options& options, base::Diagnostics& diagnostics);

/// The files read and the folders searched, in byte order. A change to nothing else can change the bake.
std::vector<std::string> dependencies(const Options& options, const packs::Stack& stack,
                                      const std::vector<textures::Resolved>& resolved);

/// The files that the options name as inputs, whether or not they exist.
std::vector<std::string> named_inputs(const Options& options);

}  // namespace atlasbake::bake
