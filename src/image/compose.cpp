#include "image/compose.hpp"

#include <utility>

namespace atlasbake::image {
namespace {

/// Returns the source texel for each texel of a scaled row. It sums the step in single precision, as Luanti does, since
/// the rounding shows.
std::vector<std::uint32_t> nearest_texels(std::uint32_t from, std::uint32_t to) {
    const bool even = to % from == 0;
    const float step = even      ? static_cast<float>(from) / static_cast<float>(to)
                       : to == 1 ? 0
                                 : static_cast<float>(from - 1) / static_cast<float>(to - 1);
    std::vector<std::uint32_t> texels(to);
    float at = even ? 0 : 0.5F;
    for (std::uint32_t& index : texels) {
        index = std::min(static_cast<std::uint32_t>(at), from - 1);
        at += step;
    }
    return texels;
}

}  // namespace

void scale(const Image& from, Image& out) {
    const std::vector<std::uint32_t> columns = nearest_texels(from.width(), out.width());
    Texel* next = out.data();
    for (const std::uint32_t y : nearest_texels(from.height(), out.height())) {
        for (const std::uint32_t x : columns) *next++ = from.row(y)[x];
    }
}

const Image& scaled(const Image& from, Size size, Image& spare) {
    if (from.size() == size) return from;
    spare.resize(size);
    scale(from, spare);
    return spare;
}

Texel blend(Texel bottom, Texel top) {
    const std::uint32_t over = alpha_of(top), under = alpha_of(bottom);
    if (over == 0) return bottom;
    if (over == 255 || under == 0) return top;
    const auto mixed = [&](std::size_t c) {
        return (channel(bottom, c) * (255 - over) + channel(top, c) * over) / 255;
    };
    return texel(mixed(0), mixed(1), mixed(2), under + (255 - under) * over * over / (255 * 255));
}

void lay(const Image& top, int x, int y, Image& canvas, Texel (*mix)(Texel, Texel)) {
    const std::int64_t right = std::min<std::int64_t>(std::int64_t{x} + top.width(), canvas.width());
    const std::int64_t bottom = std::min<std::int64_t>(std::int64_t{y} + top.height(), canvas.height());
    for (std::int64_t row = std::max(y, 0); row < bottom; ++row) {
        Texel* const under = canvas.row(static_cast<std::size_t>(row));
        const Texel* const over = top.row(static_cast<std::size_t>(row - y));
        for (std::int64_t column = std::max(x, 0); column < right; ++column)
            under[column] = mix(under[column], over[column - x]);
    }
}

void turn(const Image& from, Turn how, Image& out) {
    const bool sideways = how.quarters % 2 != 0;
    const bool from_right = (how.quarters == 1 || how.quarters == 2) != how.mirrored;
    const bool from_bottom = how.quarters >= 2;
    out.resize(how.of(from.size()));
    for (std::uint32_t y = 0; y < out.height(); ++y) {
        for (std::uint32_t x = 0; x < out.width(); ++x) {
            const std::uint32_t across = sideways ? y : x, down = sideways ? x : y;
            out.row(y)[x] = from.row(from_bottom ? from.height() - 1 - down
                                                 : down)[from_right ? from.width() - 1 - across : across];
        }
    }
}

Texel turn_normal(Texel normal, Turn how) {
    // Packs write flat as 127 or 128, and either must stay as it is.
    const auto opposite = [](std::uint32_t value) { return value == 127 || value == 128 ? value : 255 - value; };
    std::uint32_t right = how.mirrored ? opposite(channel(normal, 0)) : channel(normal, 0);
    std::uint32_t down = channel(normal, 1);
    for (int quarter = 0; quarter < how.quarters; ++quarter) right = std::exchange(down, opposite(right));
    return texel(right, down, channel(normal, 2), alpha_of(normal));
}

}  // namespace atlasbake::image
