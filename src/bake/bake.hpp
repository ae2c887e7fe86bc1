// The pipeline, from options to files.
#pragma once

#include <optional>

#include "bake/options.hpp"
#include "base/staging.hpp"
#include "base/workers.hpp"

namespace atlasbake::bake {

enum class Mode { bake, check };

struct Outcome {
    base::Diagnostics diagnostics;  ///< weighed and in order
    std::size_t excused = 0;        ///< by the baseline
    std::size_t textures = 0;       ///< without the placeholder

    // After a bake that succeeded:
    std::optional<Atlas> atlas;
    std::vector<base::Written> written;
    std::uint64_t frames = 0;                   ///< the tiles that there would be without dedupe
    std::vector<std::uint64_t> squared_errors;  ///< as in Rendered

    std::vector<std::pair<std::string_view, double>> stage_seconds;
    std::vector<std::string> dependencies;  ///< with --watch, whether or not it succeeded

    /// What the stages built. Freeing it takes a twentieth of a small bake, which a process about to end can skip.
    std::shared_ptr<const void> remains;
};

/// Every failure comes back as a diagnostic; only base::Interrupted is thrown. `found` is what load_options reported.
Outcome run(const Options& options, Mode mode, base::Diagnostics found = {}, const base::Progress& progress = {});

}  // namespace atlasbake::bake
