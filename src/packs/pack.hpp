// One pack: its files, and the texture name that each stands for. docs/reference/packs.md gives the rules.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "base/text.hpp"
#include "content/recipe.hpp"
#include "packs/folders.hpp"

namespace atlasbake::packs {

struct Game;

struct PackFile {
    /// A document describes blocks or textures. An other_image is one that no texture name stands for, such as an icon.
    enum class Role { image, metadata, misnamed_metadata, document, other_image };

    Role role = Role::image;
    std::string stored;  ///< its path in the tree
    std::string path;    ///< its path from the pack's root, in UTF-8
    std::string name;
    bool is_block = true;      ///< whether it is baked when there is no definition
    std::uint32_t rank = 0;    ///< among files of one name, the lowest rank wins
    std::uint32_t prefix = 0;  ///< how many bytes of `path` only name an overlay, a module or a nested zip
    /// The bytes of an image that a table describes, and that has no file of its own.
    std::shared_ptr<const std::string> content{};
};

/// A texture that one of a pack's tables makes from its images.
struct ComposedTexture {
    content::Formula formula;
    bool is_block = true;
    bool by_default = true;  ///< whether it is baked when there is no definition
    std::vector<content::Variant> variants{};
};

/// How a game treats the files that say nothing about themselves.
struct Conventions {
    /// When X_n and X_s are material maps of X.
    enum class Suffixes { never, with_maps, always };

    Suffixes suffixes = Suffixes::with_maps;
    /// Returns true if a tall image of this name plays without metadata. If this is null, none does.
    bool (*names_a_strip)(std::string_view name) = nullptr;
    bool reads_mcmeta = true;             ///< whether advice may ask for a .mcmeta file
    bool omits_block_folder = false;      ///< whether the file block/stone.png is named `stone`
    bool zipped_beside_previews = false;  ///< whether pictures beside its root in a zip are no part of it
    base::Owner owner = base::Owner::game_pack;
};

/// How sure a game is that a folder is the root of one of its packs.
enum class Evidence { none, folders, marker_file };

struct Pack {
    std::string name;
    std::string location;  ///< as the user gave it
    bool is_fallback = false;
    Folders folders;

    const Game* game = nullptr;
    Evidence evidence = Evidence::none;
    Conventions conventions{};
    std::string root{};  ///< a folder of the tree

    std::vector<PackFile> files{};  ///< sorted so that winners come before losers
    /// For each name, the index in `files` of the file that wins.
    std::unordered_map<std::string_view, std::uint32_t> images{}, metadata{}, documents{};
    /// Within the pack, these win over images of the same name.
    std::map<std::string, ComposedTexture, std::less<>> composed{};
    /// The normal and specular maps that a table gives an image, by the image's name.
    std::map<std::string, std::array<std::optional<content::Recipe>, 2>> maps{};

    bool has_blocks = false;        ///< it shapes or changes blocks, so it is of use even if it supplies no texture
    bool lacks_game = false;        ///< a name without a namespace may mean a file of its game, which the stack lacks
    std::size_t settings_read = 0;  ///< counts files such as pack.mcmeta, which are not among `files`

    /// Adds an image or its metadata, and returns null for any other file. `file_name` less its extensions names it.
    /// Among files of one name the lowest `rank` wins, then the earlier image extension, then the first path.
    PackFile* add(const std::string& stored, std::string_view file_name, std::uint32_t rank = 0);
    /// Adds a file that is no image, under a name that the game chooses.
    void add_document(const std::string& stored, const std::string& key, std::uint32_t rank = 0);
    /// Sorts `files`, and finds the winner of each name.
    void choose_winners();

    /// Makes a zip inside the pack readable as a folder. Reports an error and returns false if it cannot be opened.
    bool mount(const std::string& stored, base::Diagnostics& diagnostics);
    /// Reads a small text file. Warns and returns null if it cannot be read.
    std::shared_ptr<const base::Text> read_settings(const std::string& stored, base::Diagnostics& diagnostics);

    base::Place place() const;
    base::Place place(const PackFile& file) const;
    /// Returns the place of any file of the tree.
    base::Place place(const std::string& stored) const;
};

/// Opens a folder or a zip without looking inside; scan_stack does that. Throws if it cannot be opened.
Pack open_pack(const std::string& location, bool is_fallback, base::Diagnostics& diagnostics);

bool is_archive(std::string_view path);

}  // namespace atlasbake::packs
