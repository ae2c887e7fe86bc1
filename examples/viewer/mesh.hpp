// Turns the world into triangles, from the quads that the bake holds for each block's state.
#pragma once

#include <array>
#include <atlasbake/atlas.hpp>
#include <cstdint>
#include <vector>

#include "world.hpp"

namespace viewer {

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 2> uv;
    float light;
    atlasbake::Color tint;
    std::uint32_t texture;  ///< The shader resolves and animates this id.
    Cell block;             ///< The shader picks a texture's variant by this.
};

/// Holds the triangles of each pass, in the order of atlasbake::Alpha, which is also the order to draw them in.
using Mesh = std::array<std::vector<Vertex>, 3>;

/// `states` has one for each of the world's kinds.
Mesh make_mesh(const World& world, const std::vector<atlasbake::State>& states, const atlasbake::Atlas& atlas);

}  // namespace viewer
