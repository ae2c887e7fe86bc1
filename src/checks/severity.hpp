// The sink that all diagnostics go through. It mutes and folds them, and gives each its final severity by applying
// --lenient, then the config's severities, then the baseline, then --strict.
#pragma once

#include "config/rules.hpp"
#include "formats/baseline.hpp"

namespace atlasbake::checks {

struct SeverityPolicy {
    bool lenient = false, strict = false;
    std::vector<config::SeverityRule> rules{};
    formats::Baseline baseline{};
    bool excuse_all = false;     ///< count every problem as known, as --write-baseline does
    bool follows_games = false;  ///< a mistake that the pack's game plays on with is only a warning, as in a bake
    std::vector<base::Code> muted{};
};

struct Findings {
    base::Diagnostics diagnostics;  ///< sorted by place
    formats::Baseline baseline;     ///< what a baseline written now would hold
    std::size_t excused = 0;
};

Findings settle(const base::Diagnostics& diagnostics, SeverityPolicy policy);

}  // namespace atlasbake::checks
