// The one list of a bake's files. All are staged together, and replaced together or not at all.
#pragma once

#include "atlasbake/atlas.hpp"
#include "bake/bake.hpp"
#include "bake/describe.hpp"
#include "bake/icon_bake.hpp"
#include "bake/sources.hpp"
#include "base/staging.hpp"
#include "config/options.hpp"
#include "formats/image_writer.hpp"
#include "formats/overwrites.hpp"

namespace atlasbake::bake {

/// What the other outputs are made from, once the images and the binary manifest are staged.
struct Finished {
    Atlas atlas;
    const base::Workers& workers;
    std::string lock, depfile;
    std::function<std::vector<MemoryFile>()> files;  ///< the manifest, then the images; read when first asked for
};

struct Output {
    std::string path;
    formats::OutputKind kind;
    /// This is empty for the files that the render and describe stages write, and for a file with no content.
    std::function<void(const Finished&, const base::ByteSink&)> write{};
};

/// Returns the outputs in the order in which they are renamed into place. The manifests follow all that they name.
std::vector<Output> list_outputs(const config::Options& options, const std::vector<formats::ImageSpec>& images);

/// Returns every file that a run with these options and packs could read.
formats::Inputs inputs_of(const config::Options& options, const packs::Stack& stack);

/// Reports each output that would lose a file. It is asked before any work, and again for a PNG chain once the layout
/// tells its length.
bool may_write(const config::Options& options, const packs::Stack& stack, base::Diagnostics& diagnostics,
               const Layout& layout = {.levels = 1});

/// The texts of the lock file and the depfile. If the lock's text is empty, that file is left alone.
struct Records {
    std::string lock, depfile;
};

Records records_of(const Sources& sources, const config::Options& options, const std::vector<std::string>& dependencies,
                   base::Diagnostics& diagnostics);

/// `icons` is the second bake of --icons, or null.
void publish(const Results& results, const IconBake* icons, const Records& records, const config::Options& options,
             textures::Cache* cache, const base::Workers& workers, Outcome& outcome);

}  // namespace atlasbake::bake
