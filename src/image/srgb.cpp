#include "image/srgb.hpp"

namespace atlasbake::image {
namespace {

/// Converts an sRGB value to linear light.
constexpr double to_linear(double srgb) {
    const double unit = srgb / 255;
    if (unit <= 0.04045) return 65535 * unit / 12.92;
    // x^2.4 is x^2 times the fifth root of x^2, which Newton's method finds.
    const double square = (unit + 0.055) / 1.055 * ((unit + 0.055) / 1.055);
    double root = 1;
    for (int round = 0; round < 16; ++round) root = (4 * root + square / (root * root * root * root)) / 5;
    return 65535 * square * root;
}

}  // namespace

constexpr std::array<std::uint32_t, 256> linear_of_srgb = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t value = 0; value < table.size(); ++value)
        table[value] = (static_cast<std::uint32_t>(2 * to_linear(value)) + 1) / 2;
    return table;
}();

constexpr std::array<std::uint32_t, srgb_steps> srgb_of_step = [] {
    std::array<std::uint32_t, srgb_steps> table{};
    std::uint32_t step = 0;
    for (std::uint32_t value = 0; value < 256; ++value) {
        const double end = to_linear(value + 0.5);
        while (step < srgb_steps && (step + 0.5) * linear_per_step < end) table[step++] = value;
    }
    return table;
}();

}  // namespace atlasbake::image
