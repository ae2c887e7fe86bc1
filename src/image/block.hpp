#pragma once

#include <array>
#include <cstdint>

#include "image/image.hpp"

namespace atlasbake::image {

/// A block is 4x4 texels in reading order, and every encoding here turns it into 16 bytes.
using BlockTexels = std::array<Texel, 16>;
using BlockBytes = std::array<std::uint8_t, 16>;

enum class Effort { fast, best };

/// Limits a texel's decoded alpha: opaque stays opaque, and a cutout's texel stays on its side of the cutoff.
struct AlphaRange {
    /// `threshold` is the least alpha that a cutout draws, or 0 for any other texture.
    AlphaRange(std::uint32_t alpha, std::uint32_t threshold)
        : least(alpha == 255         ? 255
                : alpha >= threshold ? threshold
                                     : 0),
          most(alpha >= threshold ? 255 : threshold - 1) {}

    std::uint32_t least, most;
};

/// Writes or reads a block as one little-endian number, from its lowest bit up.
class BlockBits {
public:
    BlockBits() = default;
    explicit BlockBits(const BlockBytes& bytes) { std::memcpy(words_.data(), bytes.data(), bytes.size()); }

    void put(std::uint64_t value, std::uint32_t bits) {
        if (bits == 0) return;
        words_[at_ / 64] |= value << (at_ % 64);
        if (at_ < 64 && at_ + bits > 64 && at_ > 0) words_[1] |= value >> (64 - at_);
        at_ += bits;
    }

    std::uint32_t take(std::uint32_t bits) {
        if (bits == 0) return 0;
        std::uint64_t value = words_[at_ / 64] >> (at_ % 64);
        if (at_ < 64 && at_ + bits > 64) value |= words_[1] << (64 - at_);
        at_ += bits;
        return base::u32(value & ((1ULL << bits) - 1));
    }

    BlockBytes bytes() const {
        BlockBytes result;
        std::memcpy(result.data(), words_.data(), result.size());
        return result;
    }

private:
    std::array<std::uint64_t, 2> words_{};
    std::uint32_t at_ = 0;
};

}  // namespace atlasbake::image
