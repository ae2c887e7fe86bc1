// The world as triangles, from the quads that the bake holds for each block's state.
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
    std::array<float, 2> light;  ///< from the sky and from the sun
    atlasbake::Color tint;
    std::uint32_t texture;  ///< an id, which the shader resolves and animates
    Cell block;             ///< by which the shader picks a variant
};

struct Mesh {
    std::vector<Vertex> solid, translucent;
};

/// A block that the bake lacks is left out.
Mesh make_mesh(const World& world, const atlasbake::Atlas& atlas);

}  // namespace viewer
