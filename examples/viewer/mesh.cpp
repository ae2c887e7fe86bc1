// This is the whole mesher. It knows no block by name, so it draws the worlds of any bake.
#include "mesh.hpp"

#include <algorithm>

namespace viewer {
namespace {

using atlasbake::Face, atlasbake::Quad, atlasbake::State, atlasbake::Surroundings;

// These two are in the order of Face.
constexpr std::array<Cell, 6> normals{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr std::array<float, 6> shades{0.6F, 0.6F, 1, 0.5F, 0.8F, 0.8F};

/// Returns the offset that an index of Surroundings stands for.
Cell offset_of(int index) {
    return {index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1};
}

/// Returns how much of the light at a corner is kept off by the whole blocks in front of the quad.
float occlusion(const Surroundings& around, const Quad& quad, const std::array<float, 3>& corner) {
    const auto side = static_cast<std::size_t>(quad.facing);
    // Along the quad, the corner lies between three blocks. Across it, only one layer counts.
    const auto share = [&](std::size_t axis, int step) {
        const float at = std::clamp(corner[axis], 0.F, 1.F);
        if (axis != side / 2) return (step == 0 ? 1 : step > 0 ? at : 1 - at) / 2;
        const int layer = side % 2 == 0 ? (at > 0.999F ? 1 : 0) : (at < 0.001F ? -1 : 0);
        return step == layer ? 1.F : 0.F;
    };
    float blocked = 0;
    for (int index = 0; index < 27; ++index) {
        const Cell step = offset_of(index);
        if (index != 13 && around[index]->covers == atlasbake::all_sides)
            blocked += share(0, step.x) * share(1, step.y) * share(2, step.z);
    }
    return 0.8F * blocked;
}

void add_quad(const Quad& quad, Cell cell, const Surroundings& around, Mesh& mesh) {
    std::array<Vertex, 4> corners{};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const std::array<float, 3>& at = quad.positions[index];
        float light = quad.shade ? shades[static_cast<std::size_t>(quad.facing)] : 1;
        if (quad.ambient_occlusion) light *= 1 - occlusion(around, quad, at);
        // An engine with biomes takes atlas.climate_color(quad.tint_kind, ...) here, if that has an alpha.
        corners[index] = {{float(cell.x) + at[0], float(cell.y) + at[1], float(cell.z) + at[2]},
                          quad.tile_uvs[index],
                          std::max(light, float(quad.light) / 15),
                          quad.color,
                          quad.texture,
                          cell};
    }
    std::vector<Vertex>& pass = mesh[static_cast<std::size_t>(quad.alpha)];
    for (const std::size_t index : {0, 1, 2, 0, 2, 3}) pass.push_back(corners[index]);
    if (!quad.two_sided) return;
    for (const std::size_t index : {0, 2, 1, 0, 3, 2}) pass.push_back(corners[index]);
}

}  // namespace

Mesh make_mesh(const World& world, const std::vector<State>& states, const atlasbake::Atlas& atlas) {
    const auto state_at = [&](Cell cell) -> const State& { return states[static_cast<std::size_t>(world.at(cell))]; };
    std::uint32_t most_quads = 0;
    for (const State& state : states) most_quads = std::max(most_quads, state.quad_count);
    std::vector<Quad> quads(most_quads + 6);  // a waterlogged block has its water's faces too

    Mesh mesh;
    world.for_each_cell([&](Cell cell) {
        const State& state = state_at(cell);
        if (state.quad_count == 0 && state.fluid == atlasbake::Fluid::none) return;
        std::uint32_t visible = 0, count = 0;
        for (std::uint32_t side = 0; side < 6; ++side) {
            if (!state.hidden_by(state_at(cell + normals[side]), static_cast<Face>(side))) visible |= 1U << side;
        }
        if (state.kind != atlasbake::StateKind::fluid)
            count = atlas.quads(state, {{cell.x, cell.y, cell.z}}, quads.data(), most_quads, visible);
        if (count == 0 && visible == 0 && !state.waterlogged) return;

        Surroundings around{};
        for (int index = 0; index < 27; ++index) around[index] = &state_at(cell + offset_of(index));
        count += atlas.fluid_quads(around, &quads[count]);
        for (std::uint32_t index = 0; index < count; ++index) add_quad(quads[index], cell, around, mesh);
    });
    return mesh;
}

}  // namespace viewer
