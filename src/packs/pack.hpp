// One pack: its files, and the texture name that each stands for. docs/packs.md gives the rules.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "packs/pack_metadata.hpp"
#include "packs/tree.hpp"

namespace atlasbake::packs {

enum class Kind { plain, minecraft, luanti };
std::string_view name_of(Kind kind);

struct PackFile {
    enum class Role { image, metadata, misnamed_metadata };

    Role role = Role::image;
    std::string stored;  ///< in the tree
    std::string path;    ///< from the pack's root, in UTF-8
    std::string name;
    bool is_block = true;    ///< baked when there is no definition
    std::uint32_t rank = 0;  ///< among files of one name the lowest wins, then the first path
};

struct Pack {
    std::string name;
    std::string location;  ///< as given
    Kind kind = Kind::plain;
    std::unique_ptr<Tree> tree;
    std::vector<PackFile> files;  ///< winners before losers
    /// The winning file of each name.
    std::unordered_map<std::string, std::uint32_t> images, metadata;
    std::vector<Filter> filters;
    /// The folders listed and the settings read: a change to any of these paths can change the pack.
    std::vector<std::string> consulted;

    base::Place place(const PackFile& file) const;
};

/// Throws if the pack cannot be opened at all.
Pack open_pack(const std::string& location, std::optional<PackFormat> format, base::Diagnostics& diagnostics);
Pack scan_pack(std::string location, std::string name, std::unique_ptr<Tree> tree, std::optional<PackFormat> format,
               base::Diagnostics& diagnostics);

}  // namespace atlasbake::packs
