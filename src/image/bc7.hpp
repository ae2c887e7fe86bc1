// BC7 blocks are encoded side by side, one per vector lane. Every block gets one cheap trial, and only those that still
// have a large error go on to the dearer ones, since a few hard blocks hold most of an image's error.
#pragma once

#include <array>
#include <span>

#include "image/block.hpp"

namespace atlasbake::image::bc7 {

/// Holds a block's fields before the anchor rule is applied and they are packed.
struct Fields {
    std::uint8_t mode = 0, partition = 0, rotation = 0, selector = 0;
    /// Each subset has two. A channel is a byte, as stored (so after rotation), with any parity as its lowest bit.
    std::array<Texel, 6> endpoints{};
    /// Each texel has four bits. Modes 4 and 5 use the second set for their fourth channel.
    std::array<std::uint64_t, 2> indices{};
};

inline constexpr std::size_t ranked_partitions = 8;

struct Job {
    BlockTexels texels{};
    float error = 1e30F;  ///< This sums the squared errors of all channels.
    Fields best;
    std::array<std::uint8_t, ranked_partitions> partitions{};
};

struct Trial {
    std::uint8_t mode = 6, rotation = 0, selector = 0;
    std::uint8_t rank = 0;    ///< This indexes the job's partitions.
    std::uint8_t refits = 1;  ///< Least squares runs this many times.
    bool opaque = false;      ///< This is true only if every job is opaque.
    std::uint32_t threshold = 0;
};

void encode(std::span<const BlockTexels> blocks, std::uint32_t threshold, Effort effort, BlockBytes* out);

BlockBytes pack(Fields fields);
BlockTexels decode(const BlockBytes& block);

}  // namespace atlasbake::image::bc7
