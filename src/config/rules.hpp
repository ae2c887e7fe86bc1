// What the config says about single textures, as plain data.
#pragma once

#include "atlasbake/atlas.hpp"
#include "content/names.hpp"
#include "content/timing.hpp"

namespace atlasbake::config {

using Rgb = std::array<int, 3>;

/// How one texture's pixels are treated, after the options and then each matching rule have had their say.
struct TextureSettings {
    std::optional<Alpha> alpha{};
    double alpha_cutoff = 0.5;
    bool coverage = true;
    bool binary = false;
    bool fill = true;
    Edge edge = Edge::clamp;
    std::optional<Rgb> color_key{}, tint{};
    bool still = false;
    std::shared_ptr<const content::Timing> timing{};  ///< in place of the pack's metadata
    std::optional<Alpha> alpha_hint{};                ///< the class, unless it is opaque
};

/// One key of a rule, and its value as written.
struct Setting {
    std::string key, value;
    std::shared_ptr<const content::Timing> timing{};  ///< in place of the value, for an animation's section
};

struct Rule {
    std::vector<std::string> textures, packs;  ///< globs; no packs means any
    std::vector<Setting> settings;
    std::string description;
};

/// Rules, with their globs ready for many names.
class RuleSet {
public:
    explicit RuleSet(std::vector<Rule> rules = {});

    bool empty() const { return rules_.empty(); }
    /// Adds those with a glob that matches, and that starts with `prefix`. In a set, they are in their own order.
    void find(std::string_view name, bool is_block, std::string_view prefix, std::set<const Rule*>& found) const;

private:
    std::vector<Rule> rules_;
    std::vector<std::pair<std::size_t, std::size_t>> owners_;  ///< by glob: its rule, and its place in that
    content::TextureGlobs globs_;
};

std::vector<std::string_view> setting_keys();
/// Throws BadValue, which it cannot for a setting that it has taken once.
void apply(const Setting& setting, TextureSettings& settings);

struct SeverityRule {
    base::Code code;
    std::string glob;
    base::Severity severity;
};

}  // namespace atlasbake::config
