#include "image/alpha.hpp"

#include <cmath>

namespace atlasbake::image {
using base::u32;

std::uint32_t dither_rank(std::uint32_t x, std::uint32_t y) {
    std::uint32_t rank = 0;
    for (std::uint32_t shift = 30; (x | y) != 0; shift -= 2, x >>= 1, y >>= 1)
        rank |= (((x ^ y) & 1) << 1 | (y & 1)) << shift;
    return rank;
}

AlphaClass classify(const AlphaCounts& counts) {
    // A soft brush leaves such alphas by accident, and nothing can be seen through them.
    if (counts.dense == counts.texels) return AlphaClass::opaque;
    const bool hard_edged = counts.opaque + counts.hidden == counts.texels;
    const bool has_gaps = counts.soft + counts.solid < counts.texels;  // an alpha under 16 is as good as clear
    const bool soft_edged = has_gaps && counts.solid > 0 && 2 * counts.soft < counts.texels;
    return hard_edged || soft_edged ? AlphaClass::cutout : AlphaClass::translucent;
}

Cutoff::Cutoff(double share) : threshold(u32(std::ceil(share * 255))), exact(u32(std::ceil(share * 255 * 65536))) {}

void keep_coverage(Image& image, std::span<const FineAlpha> means, const Cutoff& cutoff, std::uint64_t drawn,
                   std::uint64_t total) {
    const std::span<Texel> texels = image.texels();
    std::uint64_t wanted = (2 * drawn * texels.size() + total) / (2 * total);
    if (wanted == 0 && drawn > 0 && texels.size() > 1) wanted = 1;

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

void make_binary(Image& image, std::uint32_t threshold) {
    for (Texel& value : image.texels()) value = with_alpha(value, alpha_of(value) >= threshold ? 255 : 0);
}

void make_opaque(Image& image) {
    for (Texel& value : image.texels()) value |= alpha_mask;
}

}  // namespace atlasbake::image
