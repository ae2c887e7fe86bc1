// Minecraft Bedrock's packs and add-ons. An image's name is its whole path without the extension.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/document.hpp"
#include "packs/game.hpp"

namespace atlasbake::games::bedrock {

using packs::Evidence, packs::FileRef, packs::Folders, packs::Pack, packs::PackFile, packs::Stack;

extern const packs::Game game;

// These are the names of documents, or how they start. The file of a model, block or item is named by a prefix and its
// path, which keeps it apart from those of other games.
inline constexpr const char *keys_table = "textures/terrain_texture.json", *items_table = "textures/item_texture.json",
                            *flipbooks_table = "textures/flipbook_textures.json", *blocks_table = "blocks.json",
                            *models_folder = "models/", *culling_folder = "block_culling/", *model_prefix = "resource/",
                            *behaviour_prefix = "behaviour/", *item_prefix = "item/";

/// After this many missing names, no more spellings are looked for.
inline constexpr std::size_t max_suggestions = 200;

/// One layer of a texture set, which is an image or a constant.
struct SetLayer {
    std::string name;
    base::TextPosition position;
    std::uint32_t pack = 0;
    std::string image{};
    std::uint32_t values = 0;
};

/// What scanning and linking leave for the later stages.
struct Tables {
    std::map<std::string, std::string> item_keys;  ///< each key as it is written, by its texture's name
    base::Diagnostics item_mistakes;  ///< those of item_texture.json, which matter only where items are read
    // These two are filled only for `check`.
    std::vector<base::Document> manifests;
    std::vector<SetLayer> set_layers;
};

/// Parses a JSON file, and takes comments without a warning, since the game does. Throws `code`.
base::Document read_document(const Stack& stack, FileRef file, base::Code code);
/// Reads the file of a block or item, and reports whatever `read` throws.
void with_document(const packs::Reading& reading, FileRef file, const std::function<void(const base::Document&)>& read);
/// Returns the documents whose names have this prefix, bottom pack first and without the fallback's.
std::vector<FileRef> definitions(const Stack& stack, std::string_view prefix);
/// Warns if two files that define one identifier lie in the same pack.
void report_duplicate(const packs::Reading& reading, FileRef earlier, FileRef later, const std::string& identifier,
                      const base::TextPosition& position);

/// True if the game's own pack is in the stack, so that what is missing from the stack exists nowhere.
bool has_game(const Stack& stack);

/// Adds a composed texture for every key.
void link_keys(Stack& stack, base::Diagnostics& diagnostics);
/// Gives images their material maps. Returns the names of the images that are only material maps.
std::set<std::string> link_texture_sets(Stack& stack, base::Diagnostics& diagnostics);
/// Returns the texture name of a key of item_texture.json, which is `item/gem` for `gem` and `m:item/gem` for `m:gem`.
std::string item_texture(const std::string& key);

/// Holds items by the key of the block or item.
using Icons = std::map<std::string, content::Item>;
/// Finds the items' mistakes. If items are wanted, adds them, and each of the blocks' icons that no item replaces.
void read_items(const packs::Reading& reading, Icons icons);
void read_blocks_and_items(const packs::Reading& reading);
void check_bedrock(const packs::Checking& checking);

}  // namespace atlasbake::games::bedrock
