// Stage 5: number the tiles, sharing those with equal contents.
#pragma once

#include "bake/decode.hpp"

namespace atlasbake::bake {

struct TiledTexture {
    std::vector<Step> steps;
    Color animation_map_texel;
};

struct Tiling {
    std::vector<TileContent> tiles;
    std::vector<std::uint32_t> owners;   ///< by tile: the first texture to show it
    std::vector<TiledTexture> textures;  ///< by id
};

/// First frames come before all later ones, since engines often have only 8 bits for a layer.
Tiling dedupe(const packs::Stack& stack, const std::vector<Recipe>& recipes, const Decoded& decoded,
              const Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
