// Minecraft Java's resource packs and mods. A document's name is its folder and its location, as in
// "models/minecraft:block/cube".
#pragma once

#include "games/java/filters.hpp"
#include "games/java/version.hpp"
#include "packs/game.hpp"

namespace atlasbake::games::java {

using packs::Evidence, packs::FileRef, packs::Folders, packs::Pack, packs::PackFile, packs::Stack;

extern const packs::Game game;

inline constexpr std::string_view blocks_atlas = "atlases/minecraft:blocks";

struct Data {
    std::optional<PackFormat> format;
    std::map<const Pack*, std::vector<Filter>> filters;
    /// By location: true for a texture that an atlas source adds, and false for one that a filter removes.
    std::map<std::string, bool> sprites;
};

/// Returns the game's version, which is settled once any Java pack has been scanned.
inline PackFormat format_of(const Stack& stack) {
    return stack.data<Data>().format.value_or(newest_format());
}

/// Decides the game's version if that is still open, and returns it.
PackFormat settle_version(Stack& stack, base::Diagnostics& diagnostics);

/// Returns a file's namespace, and its path below that. Other games' packs stand in for the game's block textures.
std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file);
/// True if the game takes every character of this namespace and path.
bool is_game_location(std::string_view location);

/// True if the folder holds the game's own assets, and not just a few of its files.
bool holds_game(const Folders& folders, const std::string& root);
/// True if the pack has all of the `minecraft` namespace, so that what it lacks exists nowhere.
bool is_game(const Pack& pack);

/// Adds a composed texture for each sprite that atlases/blocks.json renames, cuts or repaints.
void link_atlas_sources(Stack& stack, base::Diagnostics& diagnostics);
void read_blocks(const packs::Reading& reading);
void check(const packs::Checking& checking);

}  // namespace atlasbake::games::java
