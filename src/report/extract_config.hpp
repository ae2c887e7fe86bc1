// Chooses an extracted pack's file names, and writes its atlasbake.json with the settings that images cannot hold. A
// manifest may come from a stranger, and the folder may be copied to any system.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/baked.hpp"

namespace atlasbake::report {

struct PackEntry {
    Texture texture;
    std::string stem;                  ///< This is its path in the pack, without ".png".
    std::vector<std::uint32_t> tiles;  ///< Each tile that it shows is listed once, as a frame.
};

/// True if an alias can give a texture this name. It cannot give `minecraft:x`, which a config reads as `x`.
bool alias_can_restore(std::string_view name);

std::string pack_config(Baked& baked, std::span<const PackEntry> entries, std::uint32_t level);

/// Says whether each image must leave room for the `_n`, `_s` and `.mcmeta` files that a pack may hold beside it.
enum class Siblings { none, of_a_pack };

/// Returns a relative path without an extension for each name. No two files, nor their siblings, clash on any disk. A
/// path is the name itself if a pack would read it back so, and otherwise differs from all names.
std::vector<std::string> file_stems(const std::vector<std::string_view>& names, Siblings siblings);

}  // namespace atlasbake::report
