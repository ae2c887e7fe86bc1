#include "content/flat_item.hpp"

namespace atlasbake::content {
namespace {

constexpr double back = 7.5 / 16, front = 8.5 / 16;
constexpr std::uint32_t east = 0, west = 1, up = 2, down = 3, south = 4, north = 5;

/// Returns the rim on one side of a row or column, from its first texel that has one to its last.
std::optional<Quad> rim(const Outline& outline, std::uint32_t side, std::uint32_t line) {
    const auto [width, height] = outline.size;
    const bool is_row = side == up || side == down;
    std::optional<std::uint32_t> first;
    std::uint32_t end = 0;
    for (std::uint32_t along = 0; along < (is_row ? width : height); ++along) {
        if ((outline.sides[is_row ? line * width + along : along * width + line] >> side & 1) == 0) continue;
        first = first.value_or(along);
        end = along + 1;
    }
    if (!first) return std::nullopt;
    const double left = 1.0 * (is_row ? *first : line) / width, right = 1.0 * (is_row ? end : line + 1) / width;
    const double top = 1.0 * (is_row ? line : *first) / height, bottom = 1.0 * (is_row ? line + 1 : end) / height;
    // Across its thickness the rim shows only the middle of its texels, so that no neighbour bleeds in.
    const UvRect uv = is_row ? UvRect{left, (top + bottom) / 2, right, (top + bottom) / 2}
                             : UvRect{(left + right) / 2, top, (left + right) / 2, bottom};
    return box_side({{left, 1 - bottom, back}, {right, 1 - top, front}}, side, uv);
}

}  // namespace

void Outline::add_frame(const std::vector<bool>& visible) {
    const auto [width, height] = size;
    sides.resize(size.area());
    for (std::size_t at = 0; at < visible.size(); ++at) {
        if (!visible[at]) continue;
        const std::size_t x = at % width, y = at / width;
        if (x + 1 == width || !visible[at + 1]) sides[at] |= 1 << east;
        if (x == 0 || !visible[at - 1]) sides[at] |= 1 << west;
        if (y == 0 || !visible[at - width]) sides[at] |= 1 << up;
        if (y + 1 == height || !visible[at + width]) sides[at] |= 1 << down;
    }
}

std::vector<Quad> flat_layer(const Outline& outline, std::uint32_t slot, std::int32_t tint) {
    const Box plate{{0, 0, back}, {1, 1, front}};
    std::vector<Quad> quads{box_side(plate, south, UvRect{0, 0, 1, 1}), box_side(plate, north, UvRect{1, 0, 0, 1})};
    for (const std::uint32_t side : {east, west, up, down}) {
        for (std::uint32_t line = 0; line < (side < up ? outline.size.width : outline.size.height); ++line) {
            if (const auto quad = rim(outline, side, line)) quads.push_back(*quad);
        }
    }
    for (Quad& quad : quads) {
        quad.slot = slot;
        quad.tint = tint;
    }
    return quads;
}

}  // namespace atlasbake::content
