// Opens the definitions, the packs and the lock file.
#pragma once

#include "catalog/catalog.hpp"
#include "config/options.hpp"
#include "formats/lock_file.hpp"
#include "packs/stack.hpp"
#include "textures/resolve.hpp"

namespace atlasbake::bake {

using config::Options;

struct Sources {
    content::Content definitions;
    packs::Stack stack;
    bool found_base_pack = false;  ///< pack 0 is the game's own, and nobody asked for it
    std::optional<formats::LockFile> lock;
    std::shared_ptr<void> lock_claim;  ///< held from reading a lock that will grow until it is written
    /// False if something could not be opened. Going on would bury that under missing textures.
    bool complete = true;
};

/// With `documents`, the packs' blockstates, models and the like are listed even without --models.
Sources read_sources(const Options& options, bool documents, base::Diagnostics& diagnostics);

/// Reads the lock, and gives ids to new textures and to the packs' new blocks. If there are any and `writes` is set, it
/// waits until no other bake holds the file, and reads it again.
void read_lock(const std::string& path, const catalog::Catalog& catalog, bool writes, Sources& sources,
               base::Diagnostics& diagnostics);

/// Returns the files read and the folders searched, in byte order. No change to anything else can change the bake.
std::vector<std::string> dependencies(const Options& options, const packs::Stack& stack,
                                      const std::vector<textures::Resolved>& resolved,
                                      const std::vector<packs::FileRef>& documents = {});
/// Also returns the paths that would be read if they existed, which --watch needs and a depfile cannot name.
std::vector<std::string> possible_inputs(const Options& options);

/// Returns the files that the options name as inputs, whether or not they exist.
std::vector<std::string> named_inputs(const Options& options);

}  // namespace atlasbake::bake
