// Minecraft Java's resource packs and mods. A document's name is its folder and its location, as in
// "models/minecraft:block/cube".
#pragma once

#include "base/json_reader.hpp"
#include "games/java/filters.hpp"
#include "games/java/version.hpp"
#include "packs/game.hpp"

namespace atlasbake::games::java {

using packs::Evidence, packs::FileRef, packs::Folders, packs::Pack, packs::PackFile, packs::Stack;

extern const packs::Game game;

/// The atlases that models take their textures from.
enum class Atlas { blocks, items };
inline constexpr std::array<std::string_view, 2> atlas_names{"blocks", "items"};

struct Data {
    std::optional<PackFormat> format;
    bool is_format_named = false;  ///< false if nothing names a version, so that the newest is taken
    std::map<const Pack*, std::vector<Filter>> filters;
    /// The oldest format that each resource pack claims to serve with the very files that were scanned.
    std::map<const Pack*, PackFormat> oldest_formats;
    std::set<const Pack*> lacking_generated;  ///< source trees whose data generator has not been run
    /// For each Atlas, by location: true for a texture that a source adds, and false for one that a filter removes.
    std::array<std::map<std::string, bool>, 2> sprites;
};

/// Returns the game's version, which is settled once any Java pack has been scanned.
inline PackFormat format_of(const Stack& stack) {
    return stack.data<Data>().format.value_or(newest_format());
}

/// Decides the game's version if that is still open, and returns it.
PackFormat settle_version(Stack& stack, base::Diagnostics& diagnostics);

/// Returns an object's member. If there is none, returns a null value, which has no text and no members.
inline const base::Json& member_of(const base::Json& object, std::string_view key) {
    static const base::Json absent;
    const base::Json* const found = object.get(key);
    return found != nullptr ? *found : absent;
}

/// This and `path_of` return the two parts of a location such as "minecraft:block/stone".
inline std::string_view space_of(std::string_view location) {
    return location.substr(0, location.find(':'));
}

inline std::string_view path_of(std::string_view location) {
    return location.substr(location.find(':') + 1);
}

/// Returns a file's namespace, and its path below that. Other games' packs stand in for the game's block textures.
std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file);
/// True if the game takes every character of this namespace and path.
bool is_game_location(std::string_view location);

/// True if the folder holds the game's own assets, and not just a few of its files.
bool holds_game(const Folders& folders, const std::string& root);
/// True if the pack has all of the `minecraft` namespace, so that what it lacks exists nowhere.
bool is_game(const Pack& pack);

/// Returns the atlas that holds a texture, if any does.
std::optional<Atlas> atlas_of(const Stack& stack, const std::string& location);

/// Looks for the jar of the stack's game version where launchers and mod builds keep it.
std::optional<std::string> find_game_jar(const Stack& stack);

/// Adds a composed texture for each sprite that an atlas source renames, cuts or repaints.
void link_atlas_sources(Stack& stack, base::Diagnostics& diagnostics);
void read_blocks(const packs::Reading& reading);
void check(const packs::Checking& checking);
/// Reports misnamed folders, and the mistakes in the JSON files that no block or item needs.
void check_other_files(const Stack& stack, std::uint32_t pack, base::Diagnostics& diagnostics);

}  // namespace atlasbake::games::java
