#include "mesh.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

using atlasbake::Face;
using atlasbake::Quad;

/// In the order of Face, so opposite ones differ in the lowest bit.
constexpr std::array<Cell, 6> normals{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr std::array<float, 3> to_sun{-0.38F, 0.72F, 0.58F};

/// What is looked up once for each kind of block.
struct Look {
    atlasbake::State state;
    atlasbake::Color tint{255, 255, 255, 255};
    float clearness = 1;  ///< the share of light that passes
    bool is_liquid = false, glows = false;
    bool merges = false;  ///< no face is drawn between two of them
};

Look look_of(const Kind& kind, const atlasbake::Atlas& atlas) {
    const auto block = kind.key.empty() ? atlas.block(kind.id) : atlas.block(kind.key);
    if (!block) return {};
    Look look{kind.properties.empty() ? atlas.first_state(*block) : atlas.state(*block, kind.properties)};
    if (block->tint.a != 0) look.tint = block->tint;
    look.is_liquid = block->model == "liquid";
    look.merges = look.is_liquid || block->model == "glass" || block->model == "tinted_glass";
    look.clearness = look.state.hides(Face::bottom) ? 0 : block->model == "leaves" ? 0.55F : look.is_liquid ? 0.8F : 1;
    for (std::uint32_t index = 0; index < block->property_count; ++index)
        look.glows = look.glows || atlas.property(*block, index).key == "light";
    return look;
}

class Mesher {
public:
    Mesher(const World& world, const atlasbake::Atlas& atlas) : world_(world), atlas_(atlas) {
        for (const Kind& kind : world.kinds()) looks_.push_back(look_of(kind, atlas));
        looks_[static_cast<std::size_t>(Block::air)] = {};
    }

    void add(Cell cell, Mesh& mesh) {
        const Look& block = look(cell);
        quads_.resize(block.state.quad_count);
        quads_.resize(atlas_.quads(block.state, {{cell.x, cell.y, cell.z}}, quads_.data(), block.state.quad_count));
        for (const Quad& quad : quads_) {
            if (!is_hidden(cell, quad))
                add_quad(cell, quad, quad.alpha == atlasbake::Alpha::translucent ? mesh.translucent : mesh.solid);
        }
    }

private:
    const Look& look(Cell cell) const { return looks_[static_cast<std::size_t>(world_.at(cell))]; }

    bool is_hidden(Cell cell, const Quad& quad) const {
        if (quad.cull == atlasbake::no_face) return false;
        const auto side = static_cast<std::size_t>(quad.cull);
        const Look& beyond = look(cell + normals[side]);
        return beyond.state.hides(static_cast<Face>(side ^ 1)) || (beyond.merges && &beyond == &look(cell));
    }

    /// What reaches a cell, if it lets through what `clearness` says.
    float sunlight(Cell cell, float clearness) const {
        for (int rise = 1; cell.y + rise < World::height && clearness > 0; ++rise) {
            const auto along = [&](int axis) { return int(std::lround(to_sun[axis] / to_sun[1] * float(rise))); };
            clearness *= look(cell + Cell{along(0), rise, along(2)}).clearness;
        }
        return clearness;
    }

    /// A corner on the block's boundary averages the four cells in front of it, which softens shadows and darkens
    /// creases.
    std::array<float, 2> light_at(Cell cell, const Quad& quad, const std::array<float, 3>& corner) const {
        if (look(cell).glows || quad.light == 15) return {1, 1};
        const Cell normal = normals[static_cast<std::size_t>(quad.shade ? quad.facing : Face::top)];
        const float facing = std::max(0.F, normal.x * to_sun[0] + normal.y * to_sun[1] + normal.z * to_sun[2]);
        if (quad.cull == atlasbake::no_face) return {1, facing * sunlight(cell, 1)};

        std::array<float, 2> light{};
        for (int index = 0; index < 8; ++index) {
            const auto step = [&](int axis, int ahead) {
                return ahead != 0 ? ahead : int(std::lround(corner[axis])) - (index >> axis & 1);
            };
            const Cell front = cell + Cell{step(0, normal.x), step(1, normal.y), step(2, normal.z)};
            light[0] += look(front).clearness / 8;
            if (facing > 0) light[1] += facing * sunlight(front, look(front).clearness) / 8;
        }
        return light;
    }

    void add_quad(Cell cell, const Quad& quad, std::vector<Vertex>& out) const {
        const float top = look(cell).is_liquid && !look(cell + Cell{0, 1, 0}).is_liquid ? 0.875F : 1;
        std::array<Vertex, 4> corners{};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const std::array<float, 3>& at = quad.positions[index];
            corners[index] = {{float(cell.x) + at[0], float(cell.y) + at[1] * top, float(cell.z) + at[2]},
                              quad.tile_uvs[index],
                              light_at(cell, quad, at),
                              quad.tint >= 0 ? look(cell).tint : Look().tint,
                              quad.texture,
                              cell};
        }
        for (const std::size_t index : {0, 1, 2, 0, 2, 3}) out.push_back(corners[index]);
    }

    const World& world_;
    const atlasbake::Atlas& atlas_;
    std::vector<Look> looks_;
    std::vector<Quad> quads_;
};

}  // namespace

Mesh make_mesh(const World& world, const atlasbake::Atlas& atlas) {
    Mesher mesher(world, atlas);
    Mesh mesh;
    for (int y = 0; y < World::height; ++y) {
        for (int z = 0; z < world.side(); ++z) {
            for (int x = 0; x < world.side(); ++x) mesher.add({x, y, z}, mesh);
        }
    }
    return mesh;
}

}  // namespace viewer
