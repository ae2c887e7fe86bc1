// Keeps a cutout's coverage under a filter that blends two levels. A texel that only just passes the cutoff falls back
// under it in such a blend, so each level's alphas are chosen by what its blend with the level before it draws.
#pragma once

#include <cstdint>
#include <span>

#include "image/image.hpp"

namespace atlasbake::image {

enum class MipFilter { nearest_mipmap_nearest, nearest_mipmap_linear, linear_mipmap_linear };

/// This is part of the content id. Raise it with any change to the alphas that are chosen.
inline constexpr std::uint32_t distance_method = 2;

struct Viewing {
    MipFilter filter = MipFilter::nearest_mipmap_nearest;
    std::uint32_t threshold = 128;  ///< A texel is drawn if its alpha is at least this.
    bool binary = false;            ///< If true, only the alphas 0 and 255 may be chosen.
};

/// Takes levels that keep their coverage when seen alone. It changes only alphas, hides no texel that is drawn, and
/// draws none that is 0. A level does not depend on those after it.
void keep_coverage_between(std::span<Image> levels, const Viewing& viewing);

}  // namespace atlasbake::image
