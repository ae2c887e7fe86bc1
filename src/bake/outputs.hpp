// Stage 9: stage the files that go with the images, and keep every output away from the inputs.
#pragma once

#include "bake/plan.hpp"
#include "base/staging.hpp"

namespace atlasbake::bake {

/// The files read and the folders searched, in byte order. A change to nothing else can change the bake.
std::vector<std::string> dependencies(const Plan& plan, const Options& options);

/// Reports any output that is an input, or that stands twice.
void protect_inputs(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

/// Empty without --depfile.
std::string depfile_text(const Plan& plan, const Options& options, base::Diagnostics& diagnostics);

/// Follows the images, and puts the manifests after all that they name. Returns the manifest as the runtime reads it.
Atlas stage_descriptions(const Plan& plan, base::ByteView manifest, const std::string& depfile, const Options& options,
                         base::Staging& staging, const base::Workers& workers);

}  // namespace atlasbake::bake
