// Minecraft Bedrock's packs and add-ons. An image's name is its whole path without the extension.
#pragma once

#include <set>

#include "base/document.hpp"
#include "packs/game.hpp"

namespace atlasbake::games::bedrock {

using packs::Evidence, packs::FileRef, packs::Folders, packs::Pack, packs::PackFile, packs::Stack;

extern const packs::Game game;

// These are the names of documents. A behaviour pack's block file is named by the prefix and its path.
inline constexpr const char *keys_table = "textures/terrain_texture.json",
                            *flipbooks_table = "textures/flipbook_textures.json", *blocks_table = "blocks.json",
                            *behaviour_prefix = "behaviour/";

/// Takes comments without a warning, since the game does. Throws `code`.
base::Document read_document(const Stack& stack, FileRef file, base::Code code);

/// True if the game's own pack is in the stack, so that what is missing from the stack exists nowhere.
bool has_game(const Stack& stack);

/// Adds a composed texture for every key.
void link_keys(Stack& stack, base::Diagnostics& diagnostics);
/// Gives images their material maps. Returns the names of the images that are only material maps.
std::set<std::string> link_texture_sets(Stack& stack, base::Diagnostics& diagnostics);
void read_blocks(const packs::Reading& reading);

/// Returns the note for a key that no pack defines, but that the absent game may.
base::Diagnostic key_of_the_game(const std::string& key, const base::TextPosition& position);

}  // namespace atlasbake::games::bedrock
