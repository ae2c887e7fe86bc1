// Ranks BC7 partitions without encoding them. kernels.cpp includes this once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace atlasbake::image::HWY_NAMESPACE {

/// Holds the sums, over some texels, of each channel and of each product of two channels.
template <std::size_t channels>
struct Moments {
    static constexpr std::size_t count = channels + channels * (channels + 1) / 2;
    Real sums[count];

    /// Estimates what is lost by storing these `texels` on one line, without looking for the line: the second invariant
    /// of the covariance over its trace is near the sum of all its eigenvalues but the largest.
    HWY_INLINE Real loss(std::uint32_t texels, float rounding_share) const {
        const Real share = real(1 / static_cast<float>(texels));
        Real trace = real(0);
        Real invariant = trace;
        std::size_t product = channels;
        for (std::size_t a = 0; a < channels; ++a) {
            const Real mean = sums[a] * share;
            for (std::size_t b = 0; b <= a; ++b) {
                const Real covariance = sums[product++] - mean * sums[b];
                invariant = a == b ? invariant + covariance * trace : invariant - covariance * covariance;
                if (a == b) trace = trace + covariance;
            }
        }
        return invariant / (trace + real(1)) + trace * real(rounding_share);
    }
};

template <std::size_t channels>
HWY_NOINLINE void rank_batch(const Batch& batch, std::uint32_t subsets, std::uint32_t choices,
                             Whole (&best)[bc7::ranked_partitions]) {
    using Sums = Moments<channels>;
    // Each row has the moments of all 16 choices of its texels, so that a subset takes four look-ups.
    Sums rows[4][16];
    Sums total;
    for (std::size_t row = 0; row < 4; ++row) {
        for (Real& sum : rows[row][0].sums) sum = real(0);
        for (std::size_t column = 0; column < 4; ++column) {
            Sums one;
            std::size_t product = channels;
            for (std::size_t a = 0; a < channels; ++a) {
                one.sums[a] = batch.planes[a][4 * row + column];
                for (std::size_t b = 0; b <= a; ++b) one.sums[product++] = one.sums[a] * one.sums[b];
            }
            for (std::size_t before = 0; before < 1U << column; ++before) {
                for (std::size_t m = 0; m < Sums::count; ++m)
                    rows[row][before | 1U << column].sums[m] = rows[row][before].sums[m] + one.sums[m];
            }
        }
        for (std::size_t m = 0; m < Sums::count; ++m)
            total.sums[m] = row == 0 ? rows[0][15].sums[m] : total.sums[m] + rows[row][15].sums[m];
    }

    // Fewer index levels lose more along the line itself.
    const float rounding_share = channels == 3 && subsets == 2 ? 0.02F : 0.05F;
    for (Whole& key : best) key = whole(INT32_MAX);
    for (std::uint32_t partition = 0; partition < choices; ++partition) {
        const auto& masks = bc7::subset_masks[subsets - 1][partition];
        Sums rest = total;
        Real loss = real(0);
        for (std::size_t subset = 1; subset < subsets; ++subset) {
            const std::uint32_t mask = masks[subset];
            Sums part;
            for (std::size_t m = 0; m < Sums::count; ++m) {
                part.sums[m] = (rows[0][mask & 15].sums[m] + rows[1][mask >> 4 & 15].sums[m]) +
                               (rows[2][mask >> 8 & 15].sums[m] + rows[3][mask >> 12].sums[m]);
                rest.sums[m] = rest.sums[m] - part.sums[m];
            }
            loss = loss + part.loss(base::u32(hwy::PopCount(mask)), rounding_share);
        }
        loss = loss + rest.loss(base::u32(hwy::PopCount(masks[0])), rounding_share);
        // Positive floats sort as integers do, which leaves the low bits free to carry the partition.
        Whole key = (hn::BitCast(Wholes(), hn::Abs(loss)) & whole(~63)) | whole(static_cast<std::int32_t>(partition));
        for (Whole& kept : best) {
            const Whole worse = hn::Max(kept, key);
            kept = hn::Min(kept, key);
            key = worse;
        }
    }
}

inline void rank_partitions(std::uint32_t subsets, std::uint32_t choices, bool with_alpha,
                            std::span<bc7::Job* const> jobs) {
    for (std::size_t first = 0; first < jobs.size(); first += lanes) {
        const auto some = jobs.subspan(first, std::min(lanes, jobs.size() - first));
        Batch batch;
        load_batch(some, batch);
        Whole best[bc7::ranked_partitions];
        with_alpha ? rank_batch<4>(batch, subsets, choices, best) : rank_batch<3>(batch, subsets, choices, best);
        for (std::size_t rank = 0; rank < bc7::ranked_partitions; ++rank) {
            HWY_ALIGN std::int32_t keys[lanes];
            hn::Store(best[rank], Wholes(), keys);
            for (std::size_t lane = 0; lane < some.size(); ++lane)
                some[lane]->partitions[rank] = base::u8(keys[lane] & 63);
        }
    }
}

}  // namespace atlasbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
