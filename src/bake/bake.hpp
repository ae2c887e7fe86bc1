// The entry points of the commands: running the stages once, watching for changes, and writing a first config.
#pragma once

#include <chrono>
#include <optional>

#include "base/diagnostics.hpp"
#include "base/staging.hpp"
#include "base/workers.hpp"
#include "checks/checks.hpp"
#include "config/options.hpp"
#include "report/inspect.hpp"

namespace atlasbake::bake {

enum class Goal {
    bake,
    icons,        ///< write a PNG file of each icon into the folder that `output` names
    check_atlas,  ///< find all that a bake would, and the packs' other mistakes
    check_packs,  ///< find the packs' mistakes, without judging any atlas
};

struct IconFiles {
    std::size_t count = 0, unchanged = 0;
    std::vector<std::pair<std::string, std::string>>
        renamed{};  ///< each key that no file can be named after, and its path
};

struct Outcome {
    base::Diagnostics diagnostics;  ///< sorted, and with their final severities
    std::size_t excused = 0;        ///< how many problems the baseline already knew
    std::size_t textures = 0;       ///< how many there are, not counting the placeholder
    std::vector<checks::LikelySheet> likely_sheets;
    checks::Coverage coverage;  ///< filled in by `check` only
    textures::Reuse reuse;
    std::optional<IconFiles> icon_files;

    // These are set after a bake that succeeded.
    std::optional<Atlas> atlas, icon_atlas;
    std::vector<base::Written> written;
    report::Choices choices;
    std::uint64_t frames = 1;                   ///< how many tiles there would be without dedupe
    std::vector<std::uint64_t> squared_errors;  ///< each tile's encoding error, if it was measured

    std::vector<std::pair<std::string_view, double>> stage_seconds;
    std::vector<std::string> dependencies;  ///< the input paths; with --watch they are set even after a failure

    /// Notes the time since the last stage ended.
    void lap(std::string_view stage) {
        const auto start = std::exchange(lap_start, std::chrono::steady_clock::now());
        stage_seconds.emplace_back(stage, std::chrono::duration<double>(lap_start - start).count());
    }
    std::chrono::steady_clock::time_point lap_start = std::chrono::steady_clock::now();
};

/// Returns the image paths known from the options alone, the icons' among them. For PNG, that is only mip 0.
std::vector<std::string> certain_images(const config::Options& options);

/// Every failure comes back as a diagnostic; only base::Interrupted is thrown. `found` is what load_options reported.
/// `memory` carries finished work from one bake of --watch to the next.
Outcome run(const config::Options& options, Goal goal, base::Diagnostics found = {},
            const base::Progress& progress = {}, textures::Memory* memory = nullptr);

/// Returns a line that says what was taken from the cache, and why the rest was not.
std::string reuse_summary(const textures::Reuse& reuse);

/// Calls `bake`, and again whenever a path that it returned changes. Ends only by throwing base::Interrupted.
[[noreturn]] void watch(const std::function<std::vector<std::string>()>& bake, const std::function<void()>& listening);

struct Initialized {
    std::string path;
    std::string config;
    base::Diagnostics diagnostics;        ///< the errors that a bake with this config will give, and what it leaves out
    std::vector<std::string> versions{};  ///< each game's version, and where that came from
};

/// Looks at a game or pack folder, and writes an atlasbake.json there. Throws rather than replace one.
Initialized initialize(const std::string& folder);

}  // namespace atlasbake::bake
