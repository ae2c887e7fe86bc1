// Gives a tile's level 0. A frame is fitted to the tile's size only when it is needed, since fitted copies of all
// frames could be thousands of times larger than the frames.
#pragma once

#include <tuple>

#include "textures/evaluate.hpp"
#include "textures/frame_maker.hpp"

namespace atlasbake::textures {

/// Keeps its working memory, so give each worker its own.
class TileReader {
public:
    explicit TileReader(const packs::Stack& stack)
        : stack_(stack), makers_{FrameMaker(stack), FrameMaker(stack), FrameMaker(stack)} {}

    /// The result lasts until the next call.
    std::span<const image::Texel> read(const TileContent& content, Map map, base::Size tile);
    /// Returns a hash of the texels that `read` would give.
    std::uint64_t hash(const TileContent& content, Map map, base::Size tile);

private:
    const packs::Stack& stack_;
    std::array<FrameMaker, 3> makers_;  ///< one for each Map, so that each keeps its own decoded strip
    std::map<std::tuple<Map, std::uint32_t, std::uint32_t>, std::uint64_t> blank_hashes_;
    image::MipMaker mips_;
    image::Image fitted_;
};

}  // namespace atlasbake::textures
