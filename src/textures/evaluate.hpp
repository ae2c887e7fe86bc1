// Runs the recipes, and holds each resulting frame at its own size.
#pragma once

#include "image/mips.hpp"
#include "textures/cache.hpp"
#include "textures/frame_pool.hpp"

namespace atlasbake::textures {

/// All that decides a tile's pixels at every level, given its size.
struct TileContent {
    std::array<const Frame*, 3> frames{};  ///< indexed by Map; null stands for the placeholder or a neutral map
    double cutoff = 0;                     ///< 0 unless it is a cutout with something cut out
    bool coverage = false, binary = false, fill = true, wrap = false;

    bool operator==(const TileContent&) const = default;
    image::PixelRules rules(Map map) const;
};

struct EvaluatedTexture {
    Alpha alpha = Alpha::opaque;
    std::vector<TileContent> steps;
    std::uint32_t frames = 0;  ///< how many distinct frames its steps show
};

struct Evaluated {
    std::unique_ptr<FramePool> pool;
    std::vector<EvaluatedTexture> textures;
    base::Diagnostics flaws{};  ///< about files that are flawed but could be read
    /// The textures that could not be made because decoding showed a file to be broken, by their index.
    std::map<std::size_t, std::pair<packs::FileRef, base::Diagnostic>> broken{};
};

struct EvaluateOptions {
    std::uint64_t most_bytes_held = 1ULL << 30;

    Cache* cache = nullptr;
};

/// The result points into `textures`. It is of no use while any is `broken`: resolve those again without that file.
Evaluated evaluate(const std::vector<Resolved>& textures, const packs::Stack& stack, const EvaluateOptions& options,
                   const base::Workers& workers);

}  // namespace atlasbake::textures
