#include "games/java/block_facts.hpp"

#include <algorithm>
#include <span>

#include "base/globs.hpp"
#include "base/strings.hpp"
#include "games/java/egg_colors.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {
namespace {

using content::Tint, content::TintKind;

/// True if the key, without its namespace, matches one of `globs`, which are separated by spaces.
bool is_one_of(std::string_view key, std::string_view globs) {
    const std::string_view name = path_of(key);
    return std::ranges::any_of(base::split(globs, ' '), [&](std::string_view glob) {
        // Comparing the ending first spares most calls to the matcher, which is slow.
        return name.ends_with(glob.substr(glob.rfind('*') + 1)) && base::glob_matches(glob, name);
    });
}

bool is_the_games(std::string_view key) {
    return key.starts_with("minecraft:");
}

/// A property's default is the first word of this list that is among its values.
constexpr std::string_view usual_defaults[] = {"false", "none",     "north",       "y",           "single", "bottom",
                                               "lower", "straight", "north_south", "unconnected", "left",   "wall",
                                               "floor", "normal",   "inactive",    "compare",     "load",   "north_up",
                                               "tip",   "foot",     "standing",    "uprooted",    "up"};

struct UnusualDefault {
    std::string_view blocks, properties, value;
};

constexpr UnusualDefault unusual_defaults[] = {
    {"*_wall", "up", "true"},
    {"*_mushroom_block mushroom_stem", "up down north south east west", "true"},
    {"redstone_torch redstone_wall_torch *campfire", "lit", "true"},
    {"end_rod *_cluster *_bud *lightning_rod *shulker_box", "facing", "up"},
    {"*hopper", "facing", "down"},
    {"observer", "facing", "south"},
    {"pale_hanging_moss", "tip", "true"},
    {"pale_moss_carpet", "bottom", "true"},
    {"sea_pickle", "waterlogged", "true"},
    {"light", "level", "15"},
    {"composter", "level", "0"},
    {"*", "flower_amount segment_amount", "1"},
};

struct NamedTint {
    std::string_view names;
    Tint tint;
    std::int32_t index = -1;  ///< if not -1, other indices stay white
};

constexpr Tint constant(std::uint32_t color) {
    return {0, TintKind::constant, content::rgb(color)};
}

constexpr Tint grass = content::plains_tint(TintKind::grass), foliage = content::plains_tint(TintKind::foliage);
constexpr std::string_view grasses = "grass_block grass short_grass tall_grass fern large_fern potted_fern bush",
                           leaves = "oak_leaves jungle_leaves acacia_leaves dark_oak_leaves vine";

constexpr NamedTint block_tints[] = {
    {grasses, grass},
    {"sugar_cane reeds tallgrass double_grass double_fern", grass},
    {"pink_petals wildflowers", grass, 1},
    {leaves, foliage},
    {"mangrove_leaves", foliage},
    {"spruce_leaves", constant(0x619961)},
    {"birch_leaves", constant(0x80A755)},
    {"leaf_litter", content::plains_tint(TintKind::dry_foliage)},
    {"lily_pad waterlily", constant(0x208030)},
    {"water bubble_column water_cauldron cauldron", content::plains_tint(TintKind::water)},
    {"attached_*_stem", constant(0xE0C71C)},
};

constexpr NamedTint item_tints[] = {
    {grasses, {0, TintKind::grass, content::rgb(0x7CBD6B), 0.5F, 1}},
    {leaves, constant(0x48B518)},
    {"mangrove_leaves", constant(0x92C648)},
    {"spruce_leaves", constant(0x619961)},
    {"birch_leaves", constant(0x80A755)},
    {"lily_pad", constant(0x71C35C)},
    {"leather_*", constant(0xA06540), 0},
    {"*potion tipped_arrow", constant(0x385DC6), 0},
    {"firework_star", constant(0x8A8A8A), 1},
    {"filled_map", constant(0x46402E), 1},
    {"wolf_armor", {0, TintKind::constant, {}}, 1},
};

Tint tint_among(std::span<const NamedTint> table, std::string_view key, std::int32_t index) {
    const auto row = std::ranges::find_if(table, [&](const NamedTint& one) {
        return (one.index < 0 || one.index == index) && is_one_of(key, one.names);
    });
    Tint tint = row != table.end() ? row->tint : Tint{};
    tint.index = index;
    return tint;
}

/// Guesses a tint from the name, since a mod picks its colours in code.
Tint guessed_tint(std::string_view key, std::int32_t index) {
    Tint tint = is_one_of(key, "*water*")           ? content::plains_tint(TintKind::water)
                : is_one_of(key, "*redstone*")      ? constant(0xC80000)
                : is_one_of(key, "*leaves* *vine*") ? foliage
                                                    : grass;
    tint.index = index;
    tint.is_guess = 1;
    return tint;
}

std::vector<std::string> numbers_below(int end) {
    std::vector<std::string> numbers;
    for (int number = 0; number < end; ++number) numbers.push_back(std::to_string(number));
    return numbers;
}

}  // namespace

std::string default_value(std::string_view block, std::string_view property,
                          const std::vector<std::string_view>& values, bool has_untested_values) {
    const auto has = [&](std::string_view value) { return std::ranges::count(values, value) != 0; };
    const bool is_switch = has("true") || has("false");
    for (const UnusualDefault& row : unusual_defaults) {
        const bool fits = has(row.value) || (has_untested_values && is_switch == (row.value == "true"));
        if (fits && is_one_of(property, row.properties) && is_one_of(block, row.blocks)) return std::string(row.value);
    }
    if (has_untested_values && is_switch) return "false";
    if (has_untested_values && is_one_of(property, "north south east west leaves")) return "none";
    if (const auto* usual = std::ranges::find_if(usual_defaults, has); usual != std::end(usual_defaults))
        return std::string(*usual);
    return std::string(std::ranges::min(
        values, {}, [](std::string_view value) { return base::parse_whole(value).value_or(UINT64_MAX); }));
}

void set_traits(content::Block& block) {
    if (is_one_of(block.key, "*_coral *_coral_fan *_coral_wall_fan sea_pickle conduit"))
        block.waterlogged = content::Waterlogged::by_default;
    if (is_one_of(block.key, "kelp kelp_plant seagrass tall_seagrass"))
        block.waterlogged = content::Waterlogged::always;
    block.joins =
        is_one_of(block.key, "glass *_glass *_pane *_bars ice *_ice *_grate slime_block honey_block powder_snow");
}

bool is_invisible(std::string_view block) {
    return is_the_games(block) && is_one_of(block, "air *_air barrier light structure_void moving_piston");
}

std::optional<HiddenProperty> hidden_property(std::string_view block) {
    if (block == "minecraft:redstone_wire") return HiddenProperty{"power", numbers_below(16)};
    if (block == "minecraft:melon_stem" || block == "minecraft:pumpkin_stem")
        return HiddenProperty{"age", numbers_below(8)};
    if (block == "minecraft:lectern") return HiddenProperty{"has_book", {"false", "true"}};
    return std::nullopt;
}

Tint block_tint(std::string_view block, std::int32_t index, std::string_view value) {
    if (!is_the_games(block)) return guessed_tint(block, index);
    const auto number = static_cast<float>(base::parse_whole(value).value_or(0));
    if (block == "minecraft:redstone_wire") {
        const float power = std::min(number / 15, 1.0F), red = power * 0.6F + (power > 0 ? 0.4F : 0.3F);
        return {index,
                TintKind::constant,
                {base::u8(255 * red), base::u8(255 * std::max(0.0F, 0.7F * power * power - 0.5F)), 0, 255}};
    }
    if (block == "minecraft:melon_stem" || block == "minecraft:pumpkin_stem") {
        const auto age = base::u32(std::min(number, 7.0F));
        return {index, TintKind::constant, {base::u8(32 * age), base::u8(255 - 8 * age), base::u8(4 * age), 255}};
    }
    return tint_among(block_tints, block, index);
}

Tint item_tint(std::string_view item, std::int32_t index, bool is_flat) {
    if (item.ends_with("_spawn_egg")) {
        for (const EggColors& egg : egg_colors) {
            if (item == base::format("minecraft:{}_spawn_egg", egg.mob))
                return {index, TintKind::constant, content::rgb(index == 0 ? egg.shell : egg.spots)};
        }
    }
    if (is_the_games(item)) return tint_among(item_tints, item, index);
    // Every layer of a flat item has a tint index, so having one is no sign that it is tinted.
    return is_flat && !is_one_of(item, "*grass *fern *vine") ? Tint{index} : guessed_tint(item, index);
}

std::optional<content::Rgba> dye_color(std::string_view name) {
    static const std::map<std::string_view, std::uint32_t> dyes{
        {"white", 0xF9FFFE},      {"orange", 0xF9801D}, {"magenta", 0xC74EBD}, {"light_blue", 0x3AB3DA},
        {"yellow", 0xFED83D},     {"lime", 0x80C71F},   {"pink", 0xF38BAA},    {"gray", 0x474F52},
        {"light_gray", 0x9D9D97}, {"cyan", 0x169C9C},   {"purple", 0x8932B8},  {"blue", 0x3C44AA},
        {"brown", 0x835432},      {"green", 0x5E7C16},  {"red", 0xB02E26},     {"black", 0x1D1D21}};
    const auto found = dyes.find(name);
    return found != dyes.end() ? std::optional(content::rgb(found->second)) : std::nullopt;
}

}  // namespace atlasbake::games::java
