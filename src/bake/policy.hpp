// How much each diagnostic weighs: --lenient, then the config's severities, then the baseline, then --strict.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "bake/options.hpp"

namespace atlasbake::bake {

/// Known problems, counted by code, file and subject. Lines and wording play no part, so that neither an edit above a
/// problem nor a new release makes it new.
using Baseline = std::map<std::tuple<std::string, std::string, std::string>, std::uint32_t>;

Baseline parse_baseline(const base::Text& text);
std::string baseline_json(const Baseline& baseline);

struct Verdict {
    base::Diagnostics diagnostics;  ///< in order
    Baseline found;                 ///< what a new baseline would hold
    std::size_t excused = 0;        ///< by the baseline
};

/// With --write-baseline, everything found is excused.
Verdict weigh(base::Diagnostics diagnostics, const Options& options, Baseline known);

}  // namespace atlasbake::bake
