// Luanti's texture packs, games and mods, in which a texture is known by its file name alone.
#pragma once

#include "packs/game.hpp"

namespace atlasbake::games::luanti {

using packs::Evidence, packs::FileRef, packs::Folders, packs::Pack, packs::PackFile, packs::Stack;

extern const packs::Game game;

struct Data {
    /// Files that a mod or the game replaces on purpose, as pack and path. Any other clash depends on the disk's order.
    std::set<std::pair<const Pack*, std::string>> outranked;
    std::map<const Pack*, std::vector<std::string>> override_files;
    std::vector<std::vector<content::FaceOverride>> overrides;
};

/// True for a game or mods, and false for a texture pack.
bool is_game_content(const Pack& pack);

/// Reads an override.txt, and reports the lines that Luanti would skip.
std::vector<content::FaceOverride> parse_overrides(const std::shared_ptr<const base::Text>& text,
                                                   base::Diagnostics& diagnostics);

/// Finds each `animation = {type = "vertical_frames", ...}` in Lua source, and the images named in the table around it.
std::vector<std::pair<std::string, content::Strip>> find_declared_strips(std::string_view lua);
/// True for a name with the word "anim", "animated" or "animation", which is all that a texture pack alone can tell.
bool is_named_as_animation(std::string_view name);

void check(const packs::Checking& checking);

}  // namespace atlasbake::games::luanti
