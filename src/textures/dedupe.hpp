// Numbers the tiles. Frames that are equal at the tile's size share one.
#pragma once

#include "textures/evaluate.hpp"

namespace atlasbake::textures {

struct Tile {
    TileContent content;
    std::uint64_t hash = 0;   ///< covers its pixels and settings, and is the same in every run
    std::uint32_t owner = 0;  ///< the index of the first texture to show it
    base::Size size{};
};

struct TiledTexture {
    std::vector<Step> steps;
    Color animation_map_texel;
};

struct Tiling {
    base::Size size;
    std::vector<Tile> tiles;
    std::vector<TiledTexture> textures;
    base::Diagnostics diagnostics;  ///< they count only if this size is the one that is baked
};

struct DedupeOptions {
    bool maps = false;
    bool animation_map = false;
    std::vector<std::uint32_t> first_tiles{};  ///< if given, the tile that each texture must start on, in rising order
    /// If not 0, frames keep their size, halved until no side is longer than this. Only the placeholder takes `size`.
    std::uint32_t own_size_up_to = 0;
    bool has_gutters = false;  ///< without them, the edge rule must not keep two tiles apart
};

/// Halves a size until no side is longer than `most`.
base::Size halved_to(base::Size size, std::uint32_t most);

/// First frames come before all later ones, since engines often have only 8 bits for a layer.
Tiling dedupe(const std::vector<Resolved>& textures, const Evaluated& evaluated, const packs::Stack& stack,
              base::Size size, const DedupeOptions& sharing, const base::Workers& workers);

}  // namespace atlasbake::textures
