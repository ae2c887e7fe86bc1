// Stage 4: decode every picture, cut it into frames, and fit those to the tile size.
#pragma once

#include "bake/frame_pool.hpp"
#include "bake/resolve.hpp"
#include "image/mips.hpp"

namespace atlasbake::bake {

/// All that decides a tile's pixels at every level. Steps with equal contents can share a tile.
struct TileContent {
    std::array<const StoredFrame*, 3> frames{};  ///< by Map; the last two only with --maps
    double cutoff = 0;                           ///< 0 unless it is a cutout with something cut out
    bool coverage = false, fill = true, wrap = false;

    bool operator==(const TileContent&) const = default;
    /// The same in every run, unlike the addresses.
    std::uint64_t hash() const;
    image::PixelRules rules(Map map) const;
};

struct DecodedStep {
    TileContent content;
    std::uint32_t ticks = 0;
};

struct DecodedTexture {
    Alpha alpha = Alpha::opaque;
    std::vector<DecodedStep> steps;  ///< one, of 0 ticks, for a still
    std::uint32_t frames = 1;        ///< how many of its picture's frames those show
};

struct Decoded {
    std::unique_ptr<FramePool> pool;
    std::vector<DecodedTexture> textures;  ///< by id
    Rejected rejected;                     ///< a texture with such a file is the placeholder here
};

Decoded decode(const packs::Stack& stack, const std::vector<Recipe>& recipes, image::Size tile, const Options& options,
               const base::Workers& workers, base::Diagnostics& diagnostics);

/// How many frames decoding would store if none were equal.
std::uint64_t count_frames(const std::vector<Recipe>& recipes);

}  // namespace atlasbake::bake
