// Fits a line to the texels of a BC7 block, a block in each lane. kernels.cpp includes this once per instruction set.
//
// Only +, -, * and / are used on floats, in a fixed order and never fused, so every processor gives the same bits.

HWY_BEFORE_NAMESPACE();
namespace atlasbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<float, 16>;
using Wholes = hn::RebindToSigned<Reals>;
using Real = hn::Vec<Reals>;
using Whole = hn::Vec<Wholes>;
inline constexpr std::size_t lanes = hn::MaxLanes(Reals());

HWY_INLINE Real real(float value) {
    return hn::Set(Reals(), value);
}
HWY_INLINE Whole whole(std::int32_t value) {
    return hn::Set(Wholes(), value);
}
HWY_INLINE Whole to_whole(Real value) {
    return hn::ConvertTo(Wholes(), value);
}
HWY_INLINE Real to_real(Whole value) {
    return hn::ConvertTo(Reals(), value);
}
HWY_INLINE Real clamp(Real value, Real most) {
    return hn::Min(hn::Max(value, real(0)), most);
}
/// Rounds to the nearest whole number by adding 1.5 * 2^23, which leaves no bits for a fraction.
HWY_INLINE Real nearest(Real value) {
    return value + real(12582912) - real(12582912);
}
/// Returns 1 / value, and a harmless number where the value is 0.
HWY_INLINE Real inverse(Real value) {
    return real(1) / hn::Max(value, real(1e-6F));
}

template <std::size_t channels>
HWY_INLINE Real dot(const Real (&a)[channels], const Real (&b)[channels]) {
    Real sum = a[0] * b[0];
    for (std::size_t c = 1; c < channels; ++c) sum = sum + a[c] * b[c];
    return sum;
}

/// Holds the blocks of up to `lanes` jobs, as a vector for each channel and texel.
struct Batch {
    HWY_INLINE Batch() {}  // an implicit one would lack the instruction set that NEON's vectors ask for
    Real planes[4][16];
};

HWY_INLINE void load_batch(std::span<bc7::Job* const> jobs, Batch& batch) {
    HWY_ALIGN std::int32_t texels[16][lanes];
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const BlockTexels& block = jobs[std::min(lane, jobs.size() - 1)]->texels;
        for (std::size_t at = 0; at < 16; ++at) texels[at][lane] = static_cast<std::int32_t>(block[at]);
    }
    for (std::size_t at = 0; at < 16; ++at) {
        const Whole packed = hn::Load(Wholes(), texels[at]);
        batch.planes[0][at] = to_real(packed & whole(255));
        batch.planes[1][at] = to_real(hn::ShiftRight<8>(packed) & whole(255));
        batch.planes[2][at] = to_real(hn::ShiftRight<16>(packed) & whole(255));
        batch.planes[3][at] = to_real(hn::ShiftRight<24>(packed) & whole(255));
    }
}

/// Names the channels and texels that are to be stored as points on one line.
struct LineProblem {
    const Real* planes[4];
    const Real* members = nullptr;  ///< A texel of the subset has all bits set. Null means the whole block.
    std::uint32_t endpoint_bits = 0, index_bits = 0;
    bc7::Parity parity = bc7::Parity::none;
    bool odd_only = false;
    std::size_t alpha = 4;  ///< This plane must stay within its AlphaRange; 4 means none.
    float threshold = 0;
    std::uint32_t refits = 0;
};

struct LineFit {
    HWY_INLINE LineFit() {}
    Whole ends[2];     ///< Each channel takes a byte.
    Whole indices[2];  ///< Each texel takes four bits.
    Real error;
};

/// This exceeds any real error, so a fit that takes an alpha out of its AlphaRange never wins.
inline constexpr float alpha_penalty = 1e9F;

template <std::size_t channels, bool masked>
class LineFitter {
public:
    HWY_INLINE explicit LineFitter(const LineProblem& problem)
        : p_(problem), last_index_(real(static_cast<float>((1U << problem.index_bits) - 1))) {}

    HWY_INLINE LineFit fit() {
        centre();
        span_main_axis();
        for (std::uint32_t round = 0; round < p_.refits; ++round) refit();
        LineFit result;
        quantize(result);
        measure(result);
        return result;
    }

private:
    HWY_INLINE Real only_members(std::size_t at, Real value) const {
        return masked ? hn::And(p_.members[at], value) : value;
    }

    HWY_INLINE void centre() {
        count_ = real(masked ? 0 : 16);
        for (std::size_t at = 0; masked && at < 16; ++at) count_ = count_ + only_members(at, real(1));
        for (std::size_t c = 0; c < channels; ++c) {
            Real sum = real(0);
            for (std::size_t at = 0; at < 16; ++at) sum = sum + only_members(at, p_.planes[c][at]);
            mean_[c] = sum / count_;
            for (std::size_t at = 0; at < 16; ++at) offsets_[at][c] = only_members(at, p_.planes[c][at] - mean_[c]);
        }
    }

    /// Runs power iteration on the covariance, starting from its strongest row.
    HWY_INLINE void find_main_axis(Real (&axis)[channels]) const {
        Real covariance[channels][channels];
        for (std::size_t a = 0; a < channels; ++a) {
            for (std::size_t b = 0; b <= a; ++b) covariance[a][b] = real(0);
        }
        for (const auto& offset : offsets_) {
            for (std::size_t a = 0; a < channels; ++a) {
                for (std::size_t b = 0; b <= a; ++b) covariance[a][b] = covariance[a][b] + offset[a] * offset[b];
            }
        }
        Real strongest = covariance[0][0];
        for (std::size_t a = 1; a < channels; ++a) strongest = hn::Max(strongest, covariance[a][a]);
        Real start[channels];
        for (std::size_t a = 0; a < channels; ++a) {
            for (std::size_t b = 0; b < a; ++b) covariance[b][a] = covariance[a][b];
        }
        for (std::size_t c = 0; c < channels; ++c) {
            start[c] = covariance[0][c];
            for (std::size_t a = 1; a < channels; ++a)
                start[c] = hn::IfThenElse(covariance[a][a] == strongest, covariance[a][c], start[c]);
        }
        for (std::size_t c = 0; c < channels; ++c) axis[c] = dot(covariance[c], start);
    }

    HWY_INLINE void span_main_axis() {
        Real axis[channels];
        axis[0] = real(1);
        if constexpr (channels > 1) find_main_axis(axis);
        Real low = real(0);
        Real high = low;
        for (const auto& offset : offsets_) {
            const Real along = dot(offset, axis);
            low = hn::Min(low, along);
            high = hn::Max(high, along);
        }
        const Real scale = inverse(dot(axis, axis));
        for (std::size_t c = 0; c < channels; ++c) {
            start_[c] = axis[c] * (low * scale);
            length_[c] = axis[c] * ((high - low) * scale);
        }
    }

    /// Gives each texel its nearest index, then moves the line to where least squares puts it for those indices.
    HWY_INLINE void refit() {
        const Real scale = last_index_ * inverse(dot(length_, length_));
        Real direction[channels], moment[channels];
        for (std::size_t c = 0; c < channels; ++c) {
            direction[c] = length_[c] * scale;
            moment[c] = real(0);
        }
        const Real origin = dot(start_, direction);
        Real sum = real(0);
        Real squares = sum;
        for (std::size_t at = 0; at < 16; ++at) {
            const Real index = only_members(at, clamp(nearest(dot(offsets_[at], direction) - origin), last_index_));
            sum = sum + index;
            squares = squares + index * index;
            for (std::size_t c = 0; c < channels; ++c) moment[c] = moment[c] + index * offsets_[at][c];
        }
        const Real mean_index = sum / count_;
        const Real spread = squares - sum * mean_index;
        const Real per_spread = hn::IfThenElseZero(spread > real(0.25F), inverse(spread));
        for (std::size_t c = 0; c < channels; ++c) {
            const Real slope = moment[c] * per_spread;
            start_[c] = real(0) - slope * mean_index;
            length_[c] = slope * last_index_;
        }
    }

    /// Returns the nearest stored value with this parity (any, if negative), and sets what it decodes to.
    HWY_INLINE Real store(Real value, float parity, Real& decoded) const {
        const auto most = static_cast<float>((1U << p_.endpoint_bits) - 1);
        const Real scaled = value * real(most / 255);
        const Real stored =
            parity < 0
                ? nearest(scaled)
                : clamp(nearest((scaled - real(parity)) * real(0.5F)), real((most - 1) / 2)) * real(2) + real(parity);
        // Repeating the top bits below is this product, rounded down.
        decoded = nearest(stored * real(256 * (most + 2) / ((most + 1) * (most + 1))) - real(0.5F - 1.0F / 1024));
        return stored;
    }

    /// Where the subset has an opaque texel, its more opaque end must be exactly 255.
    HWY_INLINE void pin_opaque_end(Real (&ends)[2][channels], Real (&even_cost)[2]) const {
        Real most = real(0);
        for (std::size_t at = 0; at < 16; ++at) most = hn::Max(most, only_members(at, p_.planes[p_.alpha][at]));
        const Real higher = hn::Max(ends[0][p_.alpha], ends[1][p_.alpha]);
        for (std::size_t end = 0; end < 2; ++end) {
            const auto pinned = hn::And(most == real(255), ends[end][p_.alpha] == higher);
            ends[end][p_.alpha] = hn::IfThenElse(pinned, real(255), ends[end][p_.alpha]);
            even_cost[end] = hn::IfThenElseZero(pinned, real(alpha_penalty));
        }
    }

    HWY_INLINE void quantize(LineFit& result) {
        Real ends[2][channels];
        for (std::size_t c = 0; c < channels; ++c) {
            ends[0][c] = clamp(mean_[c] + start_[c], real(255));
            ends[1][c] = clamp(mean_[c] + start_[c] + length_[c], real(255));
        }
        // This is how much worse an even endpoint is than an odd one.
        Real even_cost[2] = {real(p_.odd_only ? alpha_penalty : 0), real(p_.odd_only ? alpha_penalty : 0)};
        if (p_.alpha < channels) pin_opaque_end(ends, even_cost);

        const bool has_parity = p_.parity != bc7::Parity::none;
        Real stored[2][2][channels], decoded[2][2][channels];
        for (std::size_t end = 0; end < 2; ++end) {
            for (std::size_t c = 0; c < channels; ++c) {
                stored[end][0][c] = store(ends[end][c], has_parity ? 0.0F : -1.0F, decoded[end][0][c]);
                stored[end][1][c] = stored[end][0][c];
                decoded[end][1][c] = decoded[end][0][c];
                if (has_parity) stored[end][1][c] = store(ends[end][c], 1, decoded[end][1][c]);
                const Real even = decoded[end][0][c] - ends[end][c];
                const Real odd = decoded[end][1][c] - ends[end][c];
                even_cost[end] = even_cost[end] + (even * even - odd * odd);
            }
        }
        if (p_.parity == bc7::Parity::per_subset) even_cost[0] = even_cost[1] = even_cost[0] + even_cost[1];
        for (std::size_t end = 0; end < 2; ++end) {
            const auto odd = even_cost[end] > real(0);
            result.ends[end] = whole(0);
            for (std::size_t c = channels; c-- > 0;) {
                result.ends[end] = hn::ShiftLeft<8>(result.ends[end]) |
                                   to_whole(hn::IfThenElse(odd, stored[end][1][c], stored[end][0][c]));
                ends[end][c] = hn::IfThenElse(odd, decoded[end][1][c], decoded[end][0][c]);
            }
        }
        for (std::size_t c = 0; c < channels; ++c) {
            start_[c] = ends[0][c];
            length_[c] = ends[1][c] - ends[0][c];
        }
    }

    /// Returns exactly what a decoder gives for this index, less the start of the line.
    HWY_INLINE Real decode(Real weight, std::size_t c) const { return nearest(length_[c] * weight + real(1.0F / 128)); }
    HWY_INLINE Real weight_of(Real index) const { return nearest(index * weight_step_) * real(1.0F / 64); }

    /// Returns -1 where this index puts a texel's alpha above its AlphaRange, 1 where below, and otherwise 0.
    HWY_INLINE Real alpha_fault(std::size_t at, Real index) const {
        const Real alpha = p_.planes[p_.alpha][at];
        const Real threshold = real(p_.threshold);
        const Real got = start_[p_.alpha] + decode(weight_of(index), p_.alpha);
        const auto too_low =
            hn::Or(hn::And(alpha == real(255), got < alpha), hn::AndNot(alpha < threshold, got < threshold));
        const auto too_high = hn::AndNot(got < threshold, alpha < threshold);
        return hn::IfThenElseZero(too_low, real(1)) - hn::IfThenElseZero(too_high, real(1));
    }

    HWY_INLINE void measure(LineFit& result) {
        weight_step_ = real(64) / last_index_;
        const Real scale = last_index_ * inverse(dot(length_, length_));
        Real errors = real(0);
        result.indices[0] = result.indices[1] = whole(0);
        for (std::size_t at = 16; at-- > 0;) {
            Real offset[channels];
            for (std::size_t c = 0; c < channels; ++c) offset[c] = p_.planes[c][at] - start_[c];
            Real index = clamp(nearest(dot(offset, length_) * scale), last_index_);
            Real error = real(0);
            if (p_.alpha < channels) {
                // Where the nearest index leaves the alpha's range, its neighbour usually stays in it.
                index = clamp(index + hn::Xor(alpha_fault(at, index), hn::And(length_[p_.alpha], real(-0.0F))),
                              last_index_);
                error = hn::Abs(alpha_fault(at, index)) * real(alpha_penalty);
            }
            const Real weight = weight_of(index);
            for (std::size_t c = 0; c < channels; ++c) offset[c] = offset[c] - decode(weight, c);
            errors = errors + only_members(at, error + dot(offset, offset));
            result.indices[at / 8] = hn::ShiftLeft<4>(result.indices[at / 8]) | to_whole(only_members(at, index));
        }
        result.error = errors;
    }

    const LineProblem& p_;
    Real last_index_, weight_step_, count_;
    Real mean_[channels], offsets_[16][channels];
    /// The line starts from the mean, until quantize() makes it the stored one.
    Real start_[channels], length_[channels];
};

template <std::size_t channels, bool masked>
HWY_NOINLINE LineFit fit_line(const LineProblem& problem) {
    return LineFitter<channels, masked>(problem).fit();
}

}  // namespace atlasbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
