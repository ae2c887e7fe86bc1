// Decides a texture's alpha class, and keeps a cutout's coverage in its mips (rule 4 of docs/reference/pixels.md).
#pragma once

#include <span>

#include "image/image.hpp"
#include "image/kernels.hpp"

namespace atlasbake::image {

enum class AlphaClass { opaque, cutout, translucent };

AlphaClass classify(const AlphaCounts& counts);

/// Holds a mean alpha in 8.16 fixed point.
using FineAlpha = std::uint32_t;

struct Cutoff {
    explicit Cutoff(double share);

    std::uint32_t threshold;  ///< A texel is drawn if its alpha is at least this.
    FineAlpha exact;
};

/// Returns a texel's rank in a Bayer matrix of any size. The lowest ranks are spread evenly over the tile.
std::uint32_t dither_rank(std::uint32_t x, std::uint32_t y);

/// Raises the most opaque undrawn texels to the cutoff, until the share `drawn` / `total` of the image is drawn. Any
/// share above 0 keeps a texel, unless the image has only one, which would make the cutout solid.
void keep_coverage(Image& image, std::span<const FineAlpha> means, const Cutoff& cutoff, std::uint64_t drawn,
                   std::uint64_t total);

void make_binary(Image& image, std::uint32_t threshold);
void make_opaque(Image& image);

}  // namespace atlasbake::image
