#include "config/rules.hpp"

#include "base/strings.hpp"
#include "config/values.hpp"

namespace atlasbake::config {
namespace {

void set_animation(const Setting& setting, TextureSettings& settings) {
    const std::string word = base::ascii_lower(base::trim(setting.value));
    if (!setting.timing && word != "none" && word != "false")
        throw BadValue(R"(use "none", or an object such as {"frametime": 2})");
    settings.timing = setting.timing;
    settings.still = !setting.timing;
}

template <auto member, auto parse>
void set(const Setting& setting, TextureSettings& settings) {
    settings.*member = parse(setting.value);
}

struct SettingSpec {
    std::string_view key;
    void (*apply)(const Setting&, TextureSettings&);
};

constexpr SettingSpec setting_specs[] = {
    {"alpha", set<&TextureSettings::alpha, parse_word<Alpha>>},
    {"alphaCutoff", set<&TextureSettings::alpha_cutoff, parse_cutoff>},
    {"coverage", set<&TextureSettings::coverage, parse_switch>},
    {"fill", set<&TextureSettings::fill, parse_switch>},
    {"edge", set<&TextureSettings::edge, parse_word<Edge>>},
    {"colorKey", set<&TextureSettings::color_key, parse_color>},
    {"tint", set<&TextureSettings::tint, parse_color>},
    {"animation", set_animation},
    {"binaryCutouts", set<&TextureSettings::binary, parse_switch>},
};

}  // namespace

RuleSet::RuleSet(std::vector<Rule> rules) : rules_(std::move(rules)) {
    std::vector<std::string> written;
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
        for (std::size_t glob = 0; glob < rules_[rule].textures.size(); ++glob) {
            written.push_back(rules_[rule].textures[glob]);
            owners_.emplace_back(rule, glob);
        }
    }
    globs_ = content::TextureGlobs(written);
}

void RuleSet::find(std::string_view name, bool is_block, std::string_view prefix, std::set<const Rule*>& found) const {
    for (const std::uint32_t index : globs_.matches(name, is_block)) {
        const auto [rule, glob] = owners_[index];
        if (rules_[rule].textures[glob].starts_with(prefix)) found.insert(&rules_[rule]);
    }
}

std::vector<std::string_view> setting_keys() {
    std::vector<std::string_view> keys;
    for (const SettingSpec& spec : setting_specs) keys.push_back(spec.key);
    return keys;
}

void apply(const Setting& setting, TextureSettings& settings) {
    std::ranges::find(setting_specs, setting.key, &SettingSpec::key)->apply(setting, settings);
}

}  // namespace atlasbake::config
