// What the commands call: the pipeline from options to files, once, again on every change, or to write a config.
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
    check_atlas,  ///< find all that a bake would, and the packs' other mistakes
    check_packs,  ///< find the packs' mistakes, without judging any atlas
};

struct Outcome {
    base::Diagnostics diagnostics;  ///< in order, with their final severities
    std::size_t excused = 0;        ///< by the baseline
    std::size_t textures = 0;       ///< without the placeholder
    std::vector<checks::LikelySheet> likely_sheets;
    checks::Coverage coverage;  ///< of `check`
    textures::Reuse reuse;

    // After a bake that succeeded:
    std::optional<Atlas> atlas;
    std::vector<base::Written> written;
    report::Choices choices;
    std::uint64_t frames = 1;                   ///< the tiles that there would be without dedupe
    std::vector<std::uint64_t> squared_errors;  ///< as in Rendered

    std::vector<std::pair<std::string_view, double>> stage_seconds;
    std::vector<std::string> dependencies;  ///< with --watch, whether or not it succeeded

    /// Notes the time since the last stage ended.
    void lap(std::string_view stage) {
        const auto start = std::exchange(lap_start, std::chrono::steady_clock::now());
        stage_seconds.emplace_back(stage, std::chrono::duration<double>(lap_start - start).count());
    }
    std::chrono::steady_clock::time_point lap_start = std::chrono::steady_clock::now();
};

/// Returns the image paths known from the options alone. For PNG, that is only mip 0.
std::vector<std::string> certain_images(const config::Options& options);

/// Every failure comes back as a diagnostic; only base::Interrupted is thrown. `found` is what load_options reported.
/// `memory` carries finished work from one bake of --watch to the next.
Outcome run(const config::Options& options, Goal goal, base::Diagnostics found = {},
            const base::Progress& progress = {}, textures::Memory* memory = nullptr);

/// Where the page of --preview --watch learns how each bake ended, or nothing. It is written after a failure too, so it
/// is not among the outputs.
std::string news_path(const config::Options& options);
void tell_page(const std::string& path, Outcome& outcome);

/// What was taken from a cache, and why the rest was not.
std::string reuse_summary(const textures::Reuse& reuse);

/// Calls `bake`, and again whenever a path that it returned changes. Ends only by throwing base::Interrupted.
[[noreturn]] void watch(const std::function<std::vector<std::string>()>& bake, const std::function<void()>& listening);

struct Initialized {
    std::string path;
    std::string config;
    base::Diagnostics diagnostics;  ///< what a bake with it will say
};

/// Looks at a game or pack folder, and writes an atlasbake.json there. Throws rather than replace one.
Initialized initialize(const std::string& folder);

}  // namespace atlasbake::bake
