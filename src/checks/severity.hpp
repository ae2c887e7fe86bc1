// Each diagnostic's final severity: --lenient, then the config's severities, then the baseline, then --strict.
#pragma once

#include "config/rules.hpp"
#include "formats/baseline.hpp"

namespace atlasbake::checks {

struct SeverityPolicy {
    bool lenient = false, strict = false;
    std::vector<config::SeverityRule> rules{};
    formats::Baseline baseline{};
    bool excuse_all = false;     ///< as for --write-baseline
    bool follows_games = false;  ///< a mistake that the pack's game plays on with is only a warning, as in a bake
};

struct Findings {
    base::Diagnostics diagnostics;  ///< in order
    formats::Baseline baseline;     ///< what a new one would hold
    std::size_t excused = 0;
};

Findings apply_severities(base::Diagnostics diagnostics, SeverityPolicy policy);

}  // namespace atlasbake::checks
