// What the config says about single textures, as plain data.
#pragma once

#include "atlasbake/atlas.hpp"
#include "base/animation.hpp"

namespace atlasbake::config {

using Rgb = std::array<int, 3>;

/// How one texture's pixels are treated, after the options and then each matching rule have had their say.
struct Treatment {
    std::optional<Alpha> alpha{};
    double alpha_cutoff = 0.5;
    bool coverage = true;
    bool fill = true;
    Edge edge = Edge::clamp;
    std::optional<Rgb> color_key{}, tint{};
    bool still = false;
    std::shared_ptr<const base::Timing> timing{};  ///< in place of the pack's metadata
};

/// One key of a rule, and its value as written.
struct Setting {
    std::string key, value;
    std::shared_ptr<const base::Timing> timing{};  ///< in place of the value, for an animation's section
};

struct Rule {
    std::vector<std::string> textures, packs;  ///< globs; no packs means any
    std::vector<Setting> settings;
    std::string description;
};

std::vector<std::string_view> setting_keys();
/// Throws BadValue, which it cannot for a setting that it has taken once.
void apply(const Setting& setting, Treatment& treatment);

struct SeverityRule {
    base::Code code;
    std::string glob;
    base::Severity severity;
};

}  // namespace atlasbake::config
