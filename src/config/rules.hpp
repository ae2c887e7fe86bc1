// What the config says about single textures, as plain data.
#pragma once

#include "atlasbake/atlas.hpp"
#include "content/names.hpp"
#include "content/timing.hpp"

namespace atlasbake::config {

using Rgb = std::array<int, 3>;

/// The settings for one texture: the options, changed by each rule that matches it.
struct TextureSettings {
    std::optional<Alpha> alpha{};
    double alpha_cutoff = 0.5;
    bool coverage = true;
    bool binary = false;
    bool fill = true;
    Edge edge = Edge::clamp;
    std::optional<Rgb> color_key{}, tint{};
    bool still = false;
    std::shared_ptr<const content::Timing> timing{};  ///< if set, this replaces the pack's metadata
    std::optional<Alpha> alpha_hint{};                ///< the alpha class to use if the pixels are not opaque
};

/// One key of a rule, and its value as written.
struct Setting {
    std::string key, value;
    std::shared_ptr<const content::Timing> timing{};  ///< set instead of `value` when the value is an animation section
};

struct Rule {
    std::vector<std::string> textures, packs;  ///< globs. A rule with no packs applies to all.
    std::vector<Setting> settings;
    std::string description;
};

/// Rules, with their globs ready for many names.
class RuleSet {
public:
    explicit RuleSet(std::vector<Rule> rules = {});

    bool empty() const { return rules_.empty(); }
    /// Adds the rules that have a glob which starts with `prefix` and matches. The set keeps the config's order.
    void find(std::string_view name, bool is_block, std::string_view prefix, std::set<const Rule*>& found) const;

private:
    std::vector<Rule> rules_;
    std::vector<std::pair<std::size_t, std::size_t>> owners_;  ///< for each glob, its rule and its index in that rule
    content::TextureGlobs globs_;
};

std::vector<std::string_view> setting_keys();
/// Throws BadValue for a wrong value. The config reader has tried each setting, so later calls do not throw.
void apply(const Setting& setting, TextureSettings& settings);

struct SeverityRule {
    base::Code code;
    std::string glob;
    base::Severity severity;
};

}  // namespace atlasbake::config
