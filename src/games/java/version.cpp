#include "games/java/version.hpp"

#include <algorithm>
#include <array>

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace atlasbake::games::java {
namespace {

struct RuleRange {
    Rule rule;
    std::uint32_t first = 0, last = UINT32_MAX;
};

constexpr RuleRange rule_ranges[] = {
    {Rule::capitals_in_names, 0, 2}, {Rule::old_folders, 0, 3},    {Rule::atlas_sources, 12},
    {Rule::fine_angles, 63},         {Rule::free_rotation, 75},    {Rule::negated_terms, 55},
    {Rule::empty_elements, 55},      {Rule::quirky_uvlock, 0, 54}, {Rule::quirky_rescale, 0, 54},
    {Rule::posed_specials, 84},      {Rule::item_definitions, 46}, {Rule::format_ranges, 65},
    {Rule::items_atlas, 75},         {Rule::texture_objects, 84},
};

using VersionNumbers = std::array<std::uint64_t, 3>;

/// Pairs a format with the first game version that has it.
struct Release {
    VersionNumbers version;
    std::uint32_t format;
    std::string_view new_texture;  ///< no earlier format's assets have this texture
};

constexpr Release releases[] = {
    {{1, 6, 0}, 1, ""},
    {{1, 9, 0}, 2, "blocks/end_rod.png"},
    {{1, 11, 0}, 3, "blocks/observer_top.png"},
    {{1, 13, 0}, 4, "block/stone.png"},
    {{1, 15, 0}, 5, "block/beehive_side.png"},
    {{1, 16, 2}, 6, "misc/nausea.png"},
    {{1, 17, 0}, 7, "block/tuff.png"},
    {{1, 18, 0}, 8, "item/music_disc_otherside.png"},
    {{1, 19, 0}, 9, "block/mud.png"},
    {{1, 19, 3}, 12, "block/bamboo_block.png"},
    {{1, 19, 4}, 13, "block/cherry_log.png"},
    {{1, 20, 0}, 15, "item/pitcher_pod.png"},
    {{1, 20, 2}, 18, "gui/sprites/hud/air.png"},
    {{1, 20, 3}, 22, "item/trial_key.png"},
    {{1, 20, 5}, 32, "block/vault_top.png"},
    {{1, 21, 0}, 34, "painting/orb.png"},
    {{1, 21, 2}, 42, "item/red_bundle.png"},
    {{1, 21, 4}, 46, "block/resin_block.png"},
    {{1, 21, 5}, 55, "block/bush.png"},
    {{1, 21, 6}, 63, "item/red_harness.png"},
    {{1, 21, 7}, 64, "painting/dennis.png"},
    {{1, 21, 9}, 69, "block/oak_shelf.png"},
    {{1, 21, 11}, 75, "item/iron_spear.png"},
    {{26, 1, 0}, 84, "block/golden_dandelion.png"},
    {{26, 2, 0}, 88, "block/sulfur.png"},
    {{26, 3, 0}, 97, "block/poplar_log.png"},
};

/// These are the last patches of the versions from 1.6 to 1.21. Later versions are numbered year.release.
constexpr std::array<std::uint64_t, 16> last_patches{4, 10, 9, 4, 2, 2, 2, 2, 4, 2, 5, 1, 2, 4, 6, 11};
constexpr std::uint64_t first_year = 26, first_format_with_minor = 65;

bool is_released(const VersionNumbers& version) {
    if (version[0] == 1) return version[1] - 6 < last_patches.size() && version[2] <= last_patches[version[1] - 6];
    return std::ranges::count(releases, VersionNumbers{version[0], version[1], 0}, &Release::version) != 0;
}

}  // namespace

bool has_rule(PackFormat format, Rule rule) {
    const RuleRange& range = *std::ranges::find(rule_ranges, rule, &RuleRange::rule);
    return format.major >= range.first && format.major <= range.last;
}

std::optional<NamedFormat> parse_pack_format(std::string_view text) {
    const auto parts = base::split(text, '.');
    VersionNumbers numbers{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto number = base::parse_whole(parts[index]);
        if (!number || *number > UINT32_MAX || index == numbers.size()) return std::nullopt;
        numbers[index] = *number;
    }
    if (parts.size() == 1 || (parts.size() == 2 && (numbers[0] >= first_format_with_minor || numbers[1] == 0)))
        return NamedFormat{{base::u32(numbers[0]), base::u32(numbers[1])}};
    if (numbers[0] != 1 && numbers[0] < first_year) return std::nullopt;
    const Release* const later =
        std::ranges::upper_bound(releases + 1, std::end(releases), numbers, {}, &Release::version);
    return NamedFormat{{(later - 1)->format, 0}, !is_released(numbers)};
}

std::optional<PackFormat> format_mentioned_in(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    text = text.substr(0, text.find_first_not_of("0123456789."));
    if (text.ends_with('.')) text.remove_suffix(1);  // as in 1.20.x
    const auto named = text.find('.') != std::string_view::npos ? parse_pack_format(text) : std::nullopt;
    return named ? std::optional(named->format) : std::nullopt;
}

PackFormat format_by_textures(const std::function<bool(std::string_view)>& has_texture) {
    const Release* release = std::end(releases) - 1;
    while (release != releases && !has_texture(release->new_texture)) --release;
    return {release->format};
}

PackFormat newest_format() {
    return {(std::end(releases) - 1)->format};
}

std::string describe(PackFormat format) {
    const Release* const release = std::ranges::find(releases, format.major, &Release::format);
    if (release == std::end(releases)) return base::format("pack format {}", format.major);
    const auto [major, minor, patch] = release->version;
    return base::format("pack format {} (since {}.{}{})", format.major, major, minor,
                        patch != 0 ? base::format(".{}", patch) : "");
}

}  // namespace atlasbake::games::java
