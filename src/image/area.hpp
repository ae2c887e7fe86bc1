// Box-filters an image between any two sizes, in integers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "image/image.hpp"

namespace atlasbake::image {

/// Knows which source texels lie under each result texel, and how much of each.
class AreaMap {
public:
    AreaMap(Size from, Size to) : stride_(from.width), across_(from.width, to.width), down_(from.height, to.height) {}

    /// The weights under any one result texel add up to this.
    std::uint64_t total_weight() const { return across_.result_span * down_.result_span; }

    /// Calls `visit(source index, weight)` in reading order.
    template <class Visit>
    void under(std::uint32_t x, std::uint32_t y, const Visit& visit) const {
        down_.under(y, [&](std::size_t row, std::uint64_t tall) {
            across_.under(x,
                          [&](std::size_t column, std::uint64_t wide) { visit(row * stride_ + column, tall * wide); });
        });
    }

private:
    /// On a common ruler, both a source texel and a result texel span whole units.
    struct Axis {
        Axis(std::uint32_t from, std::uint32_t to)
            : source_span(to / std::gcd(from, to)), result_span(from / std::gcd(from, to)) {}

        template <class Visit>
        void under(std::uint64_t index, const Visit& visit) const {
            const std::uint64_t start = index * result_span;
            const std::uint64_t end = start + result_span;
            for (std::uint64_t at = source_span == 1 ? start : start / source_span; at * source_span < end; ++at) {
                visit(at, std::min(end, (at + 1) * source_span) - std::max(start, at * source_span));
            }
        }

        std::uint64_t source_span, result_span;
    };

    std::size_t stride_;
    Axis across_, down_;
};

using Sum = std::array<std::uint64_t, 4>;

/// Holds the sums of four channels over the area under each texel of a smaller image.
struct AreaSums {
    Size size;
    std::uint64_t weight = 1;  ///< A sum divided by this is the mean.
    std::vector<Sum> sums;
};

/// `value(index)` gives the Sum of a source texel, which already holds `weight` texels' worth.
template <class Value>
AreaSums sum_areas(Size from, Size to, std::uint64_t weight, const Value& value) {
    const AreaMap map(from, to);
    AreaSums result{to, weight * map.total_weight(), {}};
    result.sums.reserve(to.area());
    for (std::uint32_t y = 0; y < to.height; ++y) {
        for (std::uint32_t x = 0; x < to.width; ++x) {
            Sum total{};
            map.under(x, y, [&](std::size_t index, std::uint64_t share) {
                const Sum one = value(index);
                for (std::size_t c = 0; c < total.size(); ++c) total[c] += one[c] * share;
            });
            result.sums.push_back(total);
        }
    }
    return result;
}

/// True if each texel of `to` covers whole texels of `from`, so that sums of sums are exact.
inline bool divides(Size to, Size from) {
    return from.width % to.width == 0 && from.height % to.height == 0;
}

inline AreaSums sum_areas(const AreaSums& from, Size to) {
    return sum_areas(from.size, to, from.weight, [&](std::size_t index) { return from.sums[index]; });
}

}  // namespace atlasbake::image
