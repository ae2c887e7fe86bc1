#include "image/alpha.hpp"

#include <algorithm>
#include <cmath>

namespace atlasbake::image {
namespace {

using base::u32;

/// Farther than any row, yet safe to square.
constexpr std::int32_t nowhere = 1 << 24;

/// A texel's turn in a Bayer matrix of any size: the first few are spread evenly over the tile.
std::uint32_t dither_rank(std::uint32_t x, std::uint32_t y) {
    std::uint32_t rank = 0;
    for (std::uint32_t shift = 30; (x | y) != 0; shift -= 2, x >>= 1, y >>= 1)
        rank |= (((x ^ y) & 1) << 1 | (y & 1)) << shift;
    return rank;
}

}  // namespace

AlphaClass classify(const AlphaCounts& counts) {
    if (counts.opaque == counts.texels) return AlphaClass::opaque;
    const bool hard_edged = counts.opaque + counts.hidden == counts.texels;
    const bool soft_edged = counts.hidden > 0 && counts.solid > 0 && 2 * counts.soft < counts.texels;
    return hard_edged || soft_edged ? AlphaClass::cutout : AlphaClass::translucent;
}

Cutoff::Cutoff(double share) : threshold(u32(std::ceil(share * 255))), exact(u32(std::ceil(share * 255 * 65536))) {}

// An exact Euclidean distance transform in two passes (Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled
// Functions", 2012): find each column's nearest visible row, then the best of those columns along each row.
void HiddenFiller::fill(Image& image) {
    const std::size_t visible = kernels().count_drawn(image.data(), image.size().area(), 1);
    if (visible == 0 || visible == image.size().area()) return;
    const std::size_t width = image.width();
    const auto height = static_cast<std::int32_t>(image.height());
    nearest_rows_.resize(image.size().area() + width);
    sites_.resize(width);

    // Upward, the nearest visible row at or below. The spare last row starts it off.
    std::fill_n(&nearest_rows_[image.size().area()], width, nowhere);
    for (std::int32_t y = height - 1; y >= 0; --y) {
        const Texel* const texels = image.row(u32(y));
        std::int32_t* const nearest = &nearest_rows_[u32(y) * width];
        for (std::size_t x = 0; x < width; ++x) {
            const std::int32_t below = nearest[x + width];
            nearest[x] = alpha_of(texels[x]) != 0 ? y : below;
        }
    }

    for (std::int32_t y = 0; y < height; ++y) {
        std::int32_t* const nearest = &nearest_rows_[u32(y) * width];
        for (std::size_t x = 0; y > 0 && x < width; ++x) {
            const std::int32_t above = (nearest - width)[x];
            nearest[x] = std::abs(y - above) <= nearest[x] - y ? above : nearest[x];
        }
        const Texel* const texels = image.row(u32(y));
        const std::size_t visible_here = kernels().count_drawn(texels, width, 1);
        if (visible_here == 0) fill_run(image, u32(y), 0, image.width());
        if (visible_here == 0 || visible_here == width) continue;
        const auto hidden = [](Texel value) { return alpha_of(value) == 0; };
        for (const Texel* end = texels; end != texels + width;) {
            const Texel* const first = std::find_if(end, texels + width, hidden);
            end = std::find_if_not(first, texels + width, hidden);
            if (first != end) fill_run(image, u32(y), u32(first - texels), u32(end - texels));
        }
    }
}

// The visible texels at the run's two ends are nearer than anything beyond them, so only these columns compete.
void HiddenFiller::fill_run(Image& image, std::uint32_t y, std::uint32_t first, std::uint32_t end) {
    const std::int32_t* const nearest = &nearest_rows_[std::size_t{y} * image.width()];
    Site* const sites = sites_.data();
    std::size_t count = 0;
    for (std::int64_t x = std::max(first, 1U) - 1; x < std::min(end + 1, image.width()); ++x) {
        if (nearest[x] == nowhere) continue;
        const std::int64_t rise = nearest[x] - std::int64_t{y};
        const std::int64_t cost = x * x + rise * rise;
        // Only the lower convex hull of (x, cost) is ever nearest.
        while (count >= 2) {
            const Site& a = sites[count - 2];
            const Site& b = sites[count - 1];
            if ((b.cost - a.cost) * (x - b.x) < (cost - b.cost) * (b.x - a.x)) break;
            --count;
        }
        sites[count++] = {x, cost, image.row(u32(nearest[x]))[x] & ~alpha_mask};
    }

    Texel* const texels = image.row(y);
    const Site* best = sites;
    for (std::int64_t x = first; x < end; ++x) {
        while (best + 1 < sites + count && best[1].cost - best->cost < 2 * x * (best[1].x - best->x)) ++best;
        texels[x] = best->color;
    }
}

void keep_coverage(Image& image, std::span<const FineAlpha> means, const Cutoff& cutoff, std::uint64_t drawn,
                   std::uint64_t total) {
    const std::span<Texel> texels = image.texels();
    std::uint64_t wanted = (2 * drawn * texels.size() + total) / (2 * total);
    if (wanted == 0 && drawn > 0 && std::min(image.width(), image.height()) >= 4) wanted = 1;

    struct Candidate {
        std::uint64_t rank;
        Texel* texel;
    };
    std::vector<Candidate> candidates;
    std::uint64_t present = kernels().count_drawn(texels.data(), texels.size(), cutoff.threshold);
    // Those above 0 whose alpha rounded to less than the threshold. As one comparison, it is seldom mispredicted.
    const FineAlpha first_drawn = (cutoff.threshold << 16) - (1 << 15);
    for (std::uint32_t at = 0; at < texels.size(); ++at) {
        if (means[at] - 1 >= first_drawn || alpha_of(texels[at]) >= cutoff.threshold) continue;
        if (means[at] >= cutoff.exact) {  // only rounding put it below
            texels[at] = with_alpha(texels[at], cutoff.threshold);
            ++present;
        } else if (present < wanted) {
            candidates.push_back(
                {std::uint64_t{~means[at]} << 32 | dither_rank(at % image.width(), at / image.width()), &texels[at]});
        }
    }
    if (present >= wanted) return;

    const auto chosen =
        candidates.begin() + static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(wanted - present, candidates.size()));
    std::nth_element(candidates.begin(), chosen, candidates.end(),
                     [](const Candidate& a, const Candidate& b) { return a.rank < b.rank; });
    std::for_each(candidates.begin(), chosen,
                  [&](const Candidate& best) { *best.texel = with_alpha(*best.texel, cutoff.threshold); });
}

void apply_color_key(Image& image, Texel key) {
    for (Texel& value : image.texels()) value = ((value ^ key) & ~alpha_mask) == 0 ? with_alpha(value, 0) : value;
}

void apply_tint(Image& image, Texel tint) {
    for (Texel& value : image.texels()) {
        const auto tinted = [&](std::size_t c) { return (channel(value, c) * channel(tint, c) + 127) / 255; };
        value = texel(tinted(0), tinted(1), tinted(2), alpha_of(value));
    }
}

void make_opaque(Image& image) {
    for (Texel& value : image.texels()) value |= alpha_mask;
}

}  // namespace atlasbake::image
