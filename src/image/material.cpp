#include "image/material.hpp"

namespace atlasbake::image {
namespace {

constexpr std::uint32_t first_metal = 230;
constexpr std::uint32_t first_scattering = 65;
constexpr std::uint32_t no_emission = 255;
constexpr std::size_t most_classes = 2 + 255 - first_metal;

std::size_t class_of(std::size_t index, std::uint32_t value) {
    switch (index) {
    case 1: return value < first_metal ? 0 : 1 + value - first_metal;
    case 2: return value < first_scattering ? 0 : 1;
    case 3: return value < no_emission ? 0 : 1;
    default: return 0;  // smoothness is one range
    }
}

std::uint32_t vote(const Image& from, const AreaMap& map, std::uint32_t x, std::uint32_t y, std::size_t index) {
    std::array<std::uint64_t, most_classes> weights{};
    map.under(x, y, [&](std::size_t at, std::uint64_t weight) {
        weights[class_of(index, channel(from.data()[at], index))] += weight;
    });

    // The earliest texel's class wins a tie.
    std::size_t winner = most_classes;
    std::uint64_t sum = 0;
    map.under(x, y, [&](std::size_t at, std::uint64_t weight) {
        const std::uint32_t value = channel(from.data()[at], index);
        const std::size_t kind = class_of(index, value);
        if (winner == most_classes || weights[kind] > weights[winner]) {
            winner = kind;
            sum = 0;
        }
        if (kind == winner) sum += value * weight;
    });
    return base::u32((sum + weights[winner] / 2) / weights[winner]);
}

}  // namespace

void reduce_normal(const Image& base, Size size, AreaSums& sums, Image& out) {
    const auto plain = [&](std::size_t at) {
        const Texel value = base.data()[at];
        return Sum{channel(value, 0), channel(value, 1), channel(value, 2), channel(value, 3)};
    };
    sums =
        !sums.sums.empty() && divides(size, sums.size) ? sum_areas(sums, size) : sum_areas(base.size(), size, 1, plain);
    out.resize(size);
    std::transform(sums.sums.begin(), sums.sums.end(), out.data(), [&](const Sum& sum) {
        const auto mean = [&](std::size_t c) { return base::u32((sum[c] + sums.weight / 2) / sums.weight); };
        return texel(mean(0), mean(1), mean(2), mean(3));
    });
}

void reduce_specular(const Image& from, Size size, Image& out) {
    const AreaMap map(from.size(), size);
    out.resize(size);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            out.row(y)[x] = texel(vote(from, map, x, y, 0), vote(from, map, x, y, 1), vote(from, map, x, y, 2),
                                  vote(from, map, x, y, 3));
        }
    }
}

Texel specular_from_mer(Texel mer) {
    constexpr std::uint32_t plastic = 10;
    const std::uint32_t metalness = channel(mer, 0), scattering = alpha_of(mer);
    const bool scatters = scattering != 0 && scattering >= metalness;  // only the larger of the two counts
    return texel(255 - channel(mer, 2), !scatters && metalness >= 128 ? 255 : plastic,
                 scatters ? first_scattering + scattering * (255 - first_scattering) / 255 : 0,
                 std::min(channel(mer, 1), no_emission - 1));
}

void normal_from_heights(const Image& heights, Image& out) {
    const auto [width, height] = heights.size();
    const auto at = [&](std::uint32_t x, std::uint32_t y) {
        return channel(heights.row(y % heights.height())[x % heights.width()], 0);
    };
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            out.row(y)[x] = texel((255 + at(x + width - 1, y) - at(x + 1, y)) / 2,
                                  (255 + at(x, y + height - 1) - at(x, y + 1)) / 2, 255, std::max(at(x, y), 1U));
        }
    }
}

}  // namespace atlasbake::image
