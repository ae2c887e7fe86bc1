// The world as triangles. They store texture ids, so the same mesh serves every pack, resolution and layout.
#pragma once

#include <array>
#include <atlasbake/atlas.hpp>
#include <cstdint>
#include <vector>

#include "world.hpp"

namespace viewer {

enum class Model { none, cube, leaves, glass, tinted_glass, liquid, plant };

/// How the game's definition says that a block is drawn.
struct Look {
    Model model = Model::none;
    std::array<std::uint32_t, 6> faces{};  ///< texture ids, in the order of atlasbake::Face
    bool glows = false;

    bool operator==(const Look& other) const {
        return model == other.model && faces == other.faces && glows == other.glows;
    }
};

/// A Look for each Block. A block that the manifest lacks is a cube of placeholders.
using Looks = std::array<Look, static_cast<std::size_t>(Block::count)>;
Looks read_looks(const atlasbake::Atlas& atlas);

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 2> uv;     ///< v grows upward
    std::array<float, 2> light;  ///< from the sky and from the sun
    std::uint32_t texture;
    Cell block;  ///< by which the shader picks a variant
};

struct Mesh {
    std::vector<Vertex> solid, translucent;
};

Mesh make_mesh(const World& world, const Looks& looks);

}  // namespace viewer
