// The shapes that block games have in common, and that need no file. Lengths are in sixteenths of a block.
#pragma once

#include <initializer_list>

#include "content/geometry.hpp"

namespace atlasbake::content {

/// A texture variable for each side of a box, in the order of side_names. An empty one leaves that side out.
using Skin = std::array<std::string_view, 6>;

Skin without(Skin skin, std::initializer_list<std::size_t> sides);

struct SkinnedBox {
    Vector from, to;
    Skin skin;
};

/// A face on the block's boundary is culled by the neighbour there.
Shape boxes(std::initializer_list<SkinnedBox> list);
Shape slab(double height, const Skin& skin = side_names);
/// The high step is on the east side.
Shape stairs(const Skin& skin);
/// Two upright planes along the block's diagonals, as for a flower.
Shape crossed_planes(std::string_view variable);
/// Four upright planes in the form of a #, as for wheat.
Shape crop_planes(std::string_view variable);

/// Stretches a turn so that a turned box spans what it did before.
Transform rescaled(Transform turn);

}  // namespace atlasbake::content
