// The atlasbake.json of an extracted pack: whatever decides the pixels and that image files cannot say.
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

}  // namespace atlasbake::report
