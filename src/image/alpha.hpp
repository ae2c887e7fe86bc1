// Pixel rule 4: which class a texture is, and how a cutout keeps its coverage.
#pragma once

#include <span>

#include "image/image.hpp"
#include "image/kernels.hpp"

namespace atlasbake::image {

enum class AlphaClass { opaque, cutout, translucent };

AlphaClass classify(const AlphaCounts& counts);

/// A mean alpha in 8.16 fixed point.
using FineAlpha = std::uint32_t;

struct Cutoff {
    explicit Cutoff(double share);

    std::uint32_t threshold;  ///< the least alpha that is drawn
    FineAlpha exact;
};

/// A texel's turn in a Bayer matrix of any size: the first few are spread evenly over the tile.
std::uint32_t dither_rank(std::uint32_t x, std::uint32_t y);

/// Raises the best undrawn texels to the cutoff until `drawn` of `total` is the share drawn. It never lowers one.
/// Any share above 0 keeps a texel, unless the image is a single one, which would make the cutout solid.
void keep_coverage(Image& image, std::span<const FineAlpha> means, const Cutoff& cutoff, std::uint64_t drawn,
                   std::uint64_t total);

void make_binary(Image& image, std::uint32_t threshold);
void make_opaque(Image& image);

}  // namespace atlasbake::image
