// One pack: its files, and the texture name that each stands for. docs/packs.md gives the rules.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/recipe.hpp"
#include "packs/tree.hpp"

namespace atlasbake::packs {

struct Kind;

struct PackFile {
    enum class Role { image, metadata, misnamed_metadata, document, other_image };

    Role role = Role::image;
    std::string stored;  ///< in the tree
    std::string path;    ///< from the pack's root, in UTF-8
    std::string name;
    bool is_block = true;  ///< baked when there is no definition
    std::uint32_t rank = 0;
    std::uint32_t overlay = 0;  ///< how much of `path` names an overlay's folder
    bool may_lose = false;      ///< its game is sure to take another file of this name
    /// The bytes of an image that a table describes, and that has no file of its own.
    std::shared_ptr<const std::string> content{};
};

/// A pack's wish for some faces of a block.
struct FaceOverride {
    std::string block;
    unsigned faces = 0;  ///< a bit for each of east, west, top, bottom, south and north
    base::Expression texture;
};

/// A texture that a pack's own tables make from files.
struct MadeTexture {
    base::Formula formula;
    bool is_block = true;
    bool by_default = true;  ///< baked when there is no definition
    std::vector<base::Variant> variants{};
};

/// How a game reads the files that say nothing about themselves.
struct Conventions {
    /// When X_n and X_s are material maps of X.
    enum class Suffixes { never, with_maps, always };

    Suffixes suffixes = Suffixes::with_maps;
    /// Returns true if a tall image of this name plays without metadata. If this is null, none does.
    bool (*names_a_strip)(std::string_view name) = nullptr;
    bool reads_mcmeta = true;  ///< whether advice may ask for a .mcmeta file
    base::Owner owner = base::Owner::game_pack;
};

struct Pack {
    std::string name;
    std::string location;  ///< as given
    const Kind* kind = nullptr;
    Conventions conventions;
    std::unique_ptr<Tree> tree;
    std::string root;             ///< in the tree
    std::vector<PackFile> files;  ///< winners before losers
    /// The winning file of each name.
    std::unordered_map<std::string_view, std::uint32_t> images, metadata, documents;
    /// These come before its files.
    std::map<std::string, MadeTexture, std::less<>> made;
    std::vector<FaceOverride> overrides;
    /// By an image's name, its normal and specular maps, where they are not files named after it.
    std::map<std::string, std::array<std::optional<base::Recipe>, 2>> maps;

    bool is_fallback = false;
    bool is_texture_pack = true;  ///< and no Luanti game or mod
    std::size_t files_seen = 0;   ///< in the folders that were listed, of whatever type

    std::size_t settings_read = 0;  ///< such as pack.mcmeta, which are not among `files`
    /// If set, which files of a lower pack it hides.
    std::function<std::vector<bool>(const Pack& lower, base::Diagnostics&)> hides;
    /// The folders listed and the settings read: a change to any of these paths can change the pack.
    std::vector<std::string> consulted;

    /// Sorts `files`, and finds the winner of each name.
    void choose_winners();
    base::Place place() const;
    base::Place place(const PackFile& file) const;
    /// A small text file of any type, by its path from the root. It joins `consulted`. Throws `code`.
    base::Text read_text(const std::string& path, base::Code code);
};

/// The options that decide which of a pack's files count.
struct Reading {
    std::string game_version{}, subpack{};
    bool maps = false;
    bool documents = false;   ///< also list the files that describe blocks and items
    bool everything = false;  ///< also what only `check` opens
};

/// Opens a folder or a zip without looking inside; scan_stack does that. Throws if it cannot be opened.
Pack open_pack(const std::string& location, bool is_fallback, base::Diagnostics& diagnostics);

bool is_archive(std::string_view path);

}  // namespace atlasbake::packs
