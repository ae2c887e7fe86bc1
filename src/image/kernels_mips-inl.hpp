// Counts alphas and sums mips. kernels.cpp includes this once per instruction set, so it has no include guard.

HWY_BEFORE_NAMESPACE();
namespace atlasbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, 16>;
using Ints = hn::RebindToSigned<Words>;
using Floats = hn::Rebind<float, Words>;
using WordVector = hn::Vec<Words>;

/// Counts the texels that have at least each of the given alphas.
template <std::size_t count>
HWY_INLINE std::array<std::uint64_t, count> count_at_least(const Texel* texels, std::size_t size,
                                                           const std::array<int, count>& least) {
    const Words d;
    hn::Vec<Ints> tallies[count];
    for (auto& tally : tallies) tally = hn::Zero(Ints());
    std::size_t at = 0;
    for (; at + hn::Lanes(d) <= size; at += hn::Lanes(d)) {
        const auto alpha = hn::BitCast(Ints(), hn::ShiftRight<24>(hn::LoadU(d, texels + at)));
        for (std::size_t n = 0; n < count; ++n) {
            tallies[n] = hn::Sub(tallies[n], hn::VecFromMask(Ints(), hn::Gt(alpha, hn::Set(Ints(), least[n] - 1))));
        }
    }
    std::array<std::uint64_t, count> totals{};
    for (std::size_t n = 0; n < count; ++n) {
        totals[n] = base::u32(hn::GetLane(hn::SumOfLanes(Ints(), tallies[n])));
        for (std::size_t rest = at; rest < size; ++rest)
            totals[n] += static_cast<int>(alpha_of(texels[rest])) >= least[n] ? 1U : 0U;
    }
    return totals;
}

inline AlphaCounts count_alpha(const Texel* texels, std::size_t count) {
    const auto [visible, from_16, solid, dense, opaque] = count_at_least<5>(texels, count, {1, 16, 240, 252, 255});
    return {count, count - visible, from_16 - solid, solid, dense, opaque};
}

inline std::size_t count_drawn(const Texel* texels, std::size_t count, std::uint32_t threshold) {
    return count_at_least<1>(texels, count, {static_cast<int>(threshold)})[0];
}

inline void clear_hidden(Texel* texels, std::size_t count) {
    const Words d;
    for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
        const auto some = hn::LoadU(d, texels + at);
        hn::StoreU(hn::IfThenZeroElse(hn::Eq(hn::ShiftRight<24>(some), hn::Zero(d)), some), d, texels + at);
    }
}

HWY_INLINE WordVector look_up(const std::uint32_t* table, WordVector index) {
    return hn::GatherIndex(Words(), table, hn::BitCast(Ints(), index));
}

/// Loads two vectors' worth of a row, split into its even and its odd columns.
HWY_INLINE void load_pairs(const std::uint32_t* row, WordVector& even, WordVector& odd) {
    hn::LoadInterleaved2(Words(), row, even, odd);
}

// In the two kernels below, a row that ends inside a vector spills into the next, which then overwrites it.

inline void sum_texels(const Texel* texels, Size half, const SumPlanes& out) {
    const Words d;
    const auto byte = hn::Set(d, 255);
    const std::uint32_t* const linear = linear_of_srgb.data();
    for (std::size_t y = 0; y < half.height; ++y) {
        for (std::size_t x = 0; x < half.width; x += hn::Lanes(d)) {
            const Texel* const top = texels + 4 * y * half.width + 2 * x;
            WordVector square[4];
            load_pairs(top, square[0], square[1]);
            load_pairs(top + 2 * std::size_t{half.width}, square[2], square[3]);
            auto red = hn::Zero(d), green = red, blue = red, weight = red;
            const auto any = hn::Or(hn::Or(square[0], square[1]), hn::Or(square[2], square[3]));
            if (!hn::AllTrue(d, hn::Eq(hn::ShiftRight<24>(any), hn::Zero(d)))) {
                for (const WordVector& corner : square) {
                    const auto alpha = hn::ShiftRight<24>(corner);
                    red = hn::Add(red, hn::Mul(look_up(linear, hn::And(corner, byte)), alpha));
                    green = hn::Add(green, hn::Mul(look_up(linear, hn::And(hn::ShiftRight<8>(corner), byte)), alpha));
                    blue = hn::Add(blue, hn::Mul(look_up(linear, hn::And(hn::ShiftRight<16>(corner), byte)), alpha));
                    weight = hn::Add(weight, alpha);
                }
            }
            const std::size_t at = y * half.width + x;
            hn::StoreU(red, d, out[0] + at);
            hn::StoreU(green, d, out[1] + at);
            hn::StoreU(blue, d, out[2] + at);
            hn::StoreU(weight, d, out[3] + at);
        }
    }
}

inline void sum_sums(const std::uint32_t* plane, Size half, std::uint32_t* out) {
    const Words d;
    for (std::size_t y = 0; y < half.height; ++y) {
        for (std::size_t x = 0; x < half.width; x += hn::Lanes(d)) {
            const std::uint32_t* const top = plane + 4 * y * half.width + 2 * x;
            WordVector square[4];
            load_pairs(top, square[0], square[1]);
            load_pairs(top + 2 * std::size_t{half.width}, square[2], square[3]);
            hn::StoreU(hn::Add(hn::Add(square[0], square[1]), hn::Add(square[2], square[3])), d,
                       out + y * half.width + x);
        }
    }
}

/// Only this step uses floats, since integers have no vector division. IEEE 754 fixes every bit of a conversion, a
/// division and a product, so it is as repeatable as the rest.
inline void resolve_sums(const SumPlanes& sums, std::size_t count, std::uint32_t level, Texel* out) {
    const Words d;
    const auto to_float = [](WordVector value) HWY_ATTR { return hn::ConvertTo(Floats(), hn::BitCast(Ints(), value)); };
    const auto shift = static_cast<int>(2 * level);
    const auto last_step = hn::Set(Floats(), srgb_steps - 1);
    for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
        const auto weight = hn::LoadU(d, sums[3] + at);
        auto result = hn::ShiftLeft<24>(hn::ShiftRightSame(hn::Add(weight, hn::Set(d, 1U << (shift - 1))), shift));
        if (!hn::AllTrue(d, hn::Eq(weight, hn::Zero(d)))) {
            // Halving each sum keeps it positive as a signed integer, and the scale makes up for that.
            const auto scale =
                hn::Div(hn::Set(Floats(), 2.0F / linear_per_step), hn::Max(to_float(weight), hn::Set(Floats(), 1)));
            for (int c = 0; c < 3; ++c) {
                const auto step =
                    hn::Mul(to_float(hn::ShiftRight<1>(hn::LoadU(d, sums[static_cast<std::size_t>(c)] + at))), scale);
                const auto index = hn::ConvertTo(Ints(), hn::Max(hn::Min(step, last_step), hn::Zero(Floats())));
                result = hn::Or(result, hn::ShiftLeftSame(look_up(srgb_of_step.data(), hn::BitCast(d, index)), 8 * c));
            }
        }
        hn::StoreU(result, d, out + at);
    }
}

}  // namespace atlasbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
