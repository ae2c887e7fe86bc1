// Minecraft Java's versions, known by their resource pack formats, and what changes between them.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace atlasbake::games::java {

struct PackFormat {
    std::uint32_t major = 0, minor = 0;
    auto operator<=>(const PackFormat&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// A behaviour that only some versions have. version.cpp gives the first and last format of each.
enum class Rule {
    capitals_in_names,
    old_folders,  ///< textures lie in blocks/ and items/, and a blockstate leaves block/ out of a model's name
    atlas_sources,
    fine_angles,       ///< an element may turn by any angle up to 45 degrees
    free_rotation,     ///< an element may turn by any angle about all axes, and a blockstate about z
    negated_terms,     ///< "!a|b" means "not a, or b" instead of "neither a nor b"
    empty_elements,    ///< an empty list of elements hides the parent's
    quirky_uvlock,     ///< under uvlock, a mirror stays on its texture axis, and a face's own quarter turn is reversed
    quirky_rescale,    ///< `rescale` at angle 0 stretches as at 45 degrees
    posed_specials,    ///< an item's definition gives the pose of a shape that is drawn in code
    item_definitions,  ///< an item's model is chosen by a file in items/
    format_ranges,     ///< pack.mcmeta gives min_format and max_format
    items_atlas,       ///< item textures have an atlas of their own
    texture_objects,   ///< a model may give a texture as {"sprite": ...}
};

bool has_rule(PackFormat format, Rule rule);

struct NamedFormat {
    PackFormat format;
    bool guessed = false;  ///< the version is unknown, and this is the format of the nearest earlier one
};

/// Parses a format such as "46" or "69.0", or a game version such as "1.21.4".
std::optional<NamedFormat> parse_pack_format(std::string_view text);
/// Returns the format of the first game version that `text` mentions, as in ">=1.20.1 <1.21".
std::optional<PackFormat> format_mentioned_in(std::string_view text);
/// Dates a copy of the game's assets by the newest texture in it. `has_texture` gets paths such as "block/mud.png".
PackFormat format_by_textures(const std::function<bool(std::string_view)>& has_texture);
PackFormat newest_format();
/// Returns text such as "pack format 46 (since 1.21.4)".
std::string describe(PackFormat format);

}  // namespace atlasbake::games::java
