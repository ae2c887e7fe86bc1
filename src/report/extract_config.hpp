// An extracted pack's file names, and its atlasbake.json: whatever decides the pixels and that images cannot say.
// A manifest may come from a stranger, and the folder may be copied to any system.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/baked.hpp"

namespace atlasbake::report {

struct PackEntry {
    Texture texture;
    std::string stem;                  ///< its path in the pack, without ".png"
    std::vector<std::uint32_t> tiles;  ///< its frames: each tile that it shows, once
};

/// Whether an alias can give a texture this name. A config reads `minecraft:x` as `x`, for one.
bool alias_can_restore(std::string_view name);

std::string pack_config(Baked& baked, std::span<const PackEntry> entries, std::uint32_t level);

/// A relative path without its extension for each name, such that no two files, nor their `_n` and `_s` companions,
/// meet on any disk. It is the name itself where a pack would read it back as that, and otherwise none of the names.
std::vector<std::string> file_stems(const std::vector<std::string_view>& names);

}  // namespace atlasbake::report
