#include "mesh.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

/// One face of the unit cube, as seen from outside.
struct Side {
    Cell normal, bottom_left, right, up;
};

/// In the order of atlasbake::Face.
constexpr std::array<Side, 6> sides{{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, -1}, {0, 1, 0}},
    {{-1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{0, 1, 0}, {0, 1, 1}, {1, 0, 0}, {0, 0, -1}},
    {{0, -1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, 0, 1}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
    {{0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}},
}};

/// The u and v of a quad's two triangles.
constexpr std::array<std::pair<int, int>, 6> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};

constexpr std::array<float, 3> to_sun{-0.38F, 0.72F, 0.58F};

Model model_named(std::string_view name) {
    if (name == "leaves") return Model::leaves;
    if (name == "glass") return Model::glass;
    if (name == "tinted_glass") return Model::tinted_glass;
    if (name == "liquid") return Model::liquid;
    return name == "plant" ? Model::plant : Model::cube;
}

Vertex vertex_at(Cell block, Cell point, int u, int v, std::array<float, 2> light, std::uint32_t texture) {
    return {{float(point.x), float(point.y), float(point.z)}, {float(u), float(v)}, light, texture, block};
}

class Mesher {
public:
    Mesher(const World& world, const Looks& looks) : world_(world), looks_(looks) {}

    void add(Cell cell, Mesh& mesh) const {
        const Model model = look(cell).model;
        if (model == Model::none) return;
        if (model == Model::plant) return add_plant(cell, mesh.solid);
        const bool blended = model == Model::liquid || model == Model::tinted_glass;
        for (std::size_t face = 0; face < sides.size(); ++face) {
            const Model beyond = look(cell + sides[face].normal).model;
            const bool hidden = beyond == Model::cube || (beyond == model && model != Model::leaves);
            if (!hidden) add_face(cell, face, blended ? mesh.translucent : mesh.solid);
        }
    }

private:
    const Look& look(Cell cell) const { return looks_[static_cast<std::size_t>(world_.at(cell))]; }

    /// The share of light that passes through a cell.
    float clearness(Cell cell) const {
        const Model model = look(cell).model;
        return model == Model::cube ? 0 : model == Model::leaves ? 0.55F : model == Model::liquid ? 0.8F : 1;
    }

    float sunlight(Cell cell) const {
        float light = 1;
        for (int rise = 0; cell.y + rise < World::height && light > 0; ++rise) {
            const auto along = [&](int axis) { return int(std::lround(to_sun[axis] / to_sun[1] * float(rise))); };
            light *= clearness(cell + Cell{along(0), rise, along(2)});
        }
        return light;
    }

    /// Each corner averages the four cells in front of it, which softens shadows and darkens creases.
    void add_face(Cell cell, std::size_t face, std::vector<Vertex>& out) const {
        const Side& side = sides[face];
        const Look& block = look(cell);
        const float facing =
            std::max(0.F, side.normal.x * to_sun[0] + side.normal.y * to_sun[1] + side.normal.z * to_sun[2]);
        for (const auto& [u, v] : corners) {
            float sky = 0, sun = 0;
            for (int index = 0; index < 4; ++index) {
                const Cell front = cell + side.normal + side.right * (u - index % 2) + side.up * (v - index / 2);
                sky += clearness(front) / 4;
                if (facing > 0) sun += facing * sunlight(front) / 4;
            }
            if (block.glows) sky = sun = 1;
            Vertex vertex = vertex_at(cell, cell + side.bottom_left + side.right * u + side.up * v, u, v, {sky, sun},
                                      block.faces[face]);
            if (block.model == Model::liquid && vertex.position[1] > cell.y &&
                look(cell + Cell{0, 1, 0}).model != Model::liquid) {
                vertex.position[1] -= 0.125F;
            }
            out.push_back(vertex);
        }
    }

    /// Two crossed quads, each drawn from both sides.
    void add_plant(Cell cell, std::vector<Vertex>& out) const {
        const std::array<float, 2> light{1, to_sun[1] * sunlight(cell)};
        for (const Cell start : {Cell{0, 0, 0}, Cell{1, 0, 0}, Cell{0, 0, 1}, Cell{1, 0, 1}}) {
            const Cell across{1 - 2 * start.x, 0, 1 - 2 * start.z};
            for (const auto& [u, v] : corners) {
                out.push_back(
                    vertex_at(cell, cell + start + across * u + Cell{0, v, 0}, u, v, light, look(cell).faces[0]));
            }
        }
    }

    const World& world_;
    const Looks& looks_;
};

}  // namespace

Looks read_looks(const atlasbake::Atlas& atlas) {
    Looks looks;
    for (std::uint32_t id = 1; id < looks.size(); ++id) {
        const atlasbake::Block block = atlas.block(id).value_or(atlasbake::Block{});
        looks[id] = {model_named(block.model), block.faces};
        for (std::uint32_t index = 0; index < block.property_count; ++index) {
            if (atlas.property(block, index).key == "light") looks[id].glows = true;
        }
    }
    return looks;
}

Mesh make_mesh(const World& world, const Looks& looks) {
    const Mesher mesher(world, looks);
    Mesh mesh;
    for (int y = 0; y < World::height; ++y) {
        for (int z = 0; z < World::side; ++z) {
            for (int x = 0; x < World::side; ++x) mesher.add({x, y, z}, mesh);
        }
    }
    return mesh;
}

}  // namespace viewer
