// From recipes to frames, each at its own size.
#pragma once

#include "image/mips.hpp"
#include "textures/cache.hpp"
#include "textures/frame_pool.hpp"

namespace atlasbake::textures {

/// All that decides a tile's pixels at every level, given its size.
struct TileContent {
    std::array<const Frame*, 3> frames{};  ///< by Map; null for the placeholder, or a neutral map
    double cutoff = 0;                     ///< 0 unless it is a cutout with something cut out
    bool coverage = false, binary = false, fill = true, wrap = false;

    bool operator==(const TileContent&) const = default;
    image::PixelRules rules(Map map) const;
};

struct EvaluatedTexture {
    Alpha alpha = Alpha::opaque;
    std::vector<TileContent> steps;
    std::uint32_t frames = 0;  ///< how many of its picture's frames those show
};

struct Evaluated {
    std::unique_ptr<FramePool> pool;
    std::vector<EvaluatedTexture> textures;
};

struct Evaluation {
    std::uint64_t most_bytes_held = 1ULL << 30;

    /// What a texture resolves to without these files, which only decoding shows to be broken.
    std::function<Resolved(std::size_t index, const BrokenFiles&)> resolve_again{};
    Cache* cache = nullptr;
};

/// Replaces a texture whose file proves broken, and then hands on every texture's diagnostics. The result points
/// into `textures`.
Evaluated evaluate(std::vector<Resolved>& textures, const packs::Stack& stack, const Evaluation& evaluation,
                   const base::Workers& workers, base::Diagnostics& diagnostics);

}  // namespace atlasbake::textures
