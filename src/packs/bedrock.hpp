// What others need to know of Minecraft Bedrock's packs. An image's name is its whole path without the extension.
#pragma once

#include <set>

#include "base/document.hpp"
#include "packs/kind.hpp"

namespace atlasbake::packs {

// The names of documents. A behaviour pack's block has its path after its prefix.
inline constexpr const char *bedrock_keys = "textures/terrain_texture.json",
                            *bedrock_flipbooks = "textures/flipbook_textures.json", *bedrock_blocks = "blocks.json",
                            *bedrock_behaviour = "behaviour/";

/// Comments are normal in these. Throws `code`.
base::Document read_bedrock_document(const Stack& stack, FileRef file, base::Code code);

/// Whether the game's own pack is in the stack, so that what is not there exists nowhere.
bool has_bedrock_game(const Stack& stack);

void link_bedrock_keys(Stack& stack, base::Diagnostics& diagnostics);
/// Returns the images that are only material maps.
std::set<std::string> link_texture_sets(Stack& stack, base::Diagnostics& diagnostics);

/// Many findings of one run fold into the first of these.
base::Diagnostic key_of_the_game(const std::string& key, const base::Spot& spot);

}  // namespace atlasbake::packs
