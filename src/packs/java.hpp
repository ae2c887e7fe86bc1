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

/// Warns if what is scanned as a plain pack is a mod of several modules, and lists them in the pack.
void check_loaders(Scan& scan);

}  // namespace atlasbake::packs
