// What others need to know of Minecraft Java's packs. A document's name is its folder and location, as in
// "models/minecraft:block/cube".
#pragma once

#include <utility>

#include "packs/kind.hpp"

namespace atlasbake::packs {

inline constexpr std::string_view java_atlas = "atlases/minecraft:blocks";

/// The namespace, and the path below it. Other kinds of pack stand in for the game's own block textures.
std::pair<std::string, std::string> game_location(const Pack& pack, const PackFile& file);

/// Any pack may hold a few of the game's files, but only the game has a model for air.
bool is_java_game(const Pack& pack);
bool has_java_game(const Stack& stack);

void link_atlas_sources(Stack& stack, base::Diagnostics& diagnostics);

/// True if the folder holds the game's own assets, and not just a few of its files.
bool holds_java_game(Folders& folders, const std::string& root);
/// Returns the paths from a pack's root to each folder that may hold `assets`. The first wins.
std::vector<std::string> resource_roots(Folders& folders, const std::string& root);
void choose_java_version(std::span<Scan> scans, Stack& stack);

}  // namespace atlasbake::packs
