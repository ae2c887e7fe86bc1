#include "content/simple_shapes.hpp"

#include <algorithm>
#include <cmath>

namespace atlasbake::content {
namespace {

/// Returns upright planes across x and across z at each of the places, drawn from both sides.
Shape planes(std::string_view variable, std::initializer_list<double> places, double inset, double bottom) {
    Shape shape{{}, {std::string(variable)}};
    for (const std::uint32_t axis : {2U, 0U}) {
        for (const double place : places) {
            Box box = box_in_texels({inset, bottom, inset}, {16 - inset, bottom + 16, 16 - inset});
            box.from[axis] = box.to[axis] = place / 16;
            for (const std::uint32_t side : {2 * axis + 1, 2 * axis}) {
                const bool faces_inward = side % 2 == 0 ? place < 8 : place > 8;
                shape.quads.emplace_back(box_side(box, side, faces_inward ? UvRect{1, 0, 0, 1} : UvRect{0, 0, 1, 1}))
                    .shade = false;
            }
        }
    }
    return shape;
}

}  // namespace

Skin without(Skin skin, std::initializer_list<std::size_t> sides) {
    for (const std::size_t side : sides) skin[side] = "";
    return skin;
}

Shape boxes(std::initializer_list<SkinnedBox> list) {
    Shape shape;
    for (const auto& [from, to, skin] : list) {
        for (std::uint32_t side = 0; side < skin.size(); ++side) {
            if (skin[side].empty()) continue;
            Quad& quad = shape.quads.emplace_back(box_side(box_in_texels(from, to), side));
            quad.slot = shape.slot_of(skin[side]);
            if (side % 2 == 0 ? to[side / 2] == 16 : from[side / 2] == 0) quad.cull = side;
        }
    }
    return shape;
}

Shape slab(double height, const Skin& skin) {
    return boxes({{{0, 0, 0}, {16, height, 16}, skin}});
}

Shape stairs(const Skin& skin) {
    return boxes({{{0, 0, 0}, {16, 8, 16}, skin}, {{8, 8, 0}, {16, 16, 16}, without(skin, {3})}});
}

Shape crossed_planes(std::string_view variable) {
    Shape shape = planes(variable, {8}, 0.8, 0);
    for (Quad& quad : shape.quads) quad = tilted(quad, rescaled(rotation({0, 45, 0})).about(block_centre));
    return shape;
}

Shape crop_planes(std::string_view variable) {
    return planes(variable, {4, 12}, 0, -1);
}

Transform rescaled(Transform turn) {
    auto& rows = turn.rows;
    for (std::size_t column = 0; column < 3; ++column) {
        const double largest =
            std::max({std::abs(rows[0][column]), std::abs(rows[1][column]), std::abs(rows[2][column])});
        for (Vector& row : rows) row[column] /= largest;
    }
    return turn;
}

}  // namespace atlasbake::content
