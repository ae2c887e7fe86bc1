// Shapes a fluid by its neighbours, which no stored quad can know.
#include <cmath>

#include "manifest_layout.hpp"

namespace atlasbake {
namespace {

constexpr int middle = 13, up = 9;
/// These lead from an index in Surroundings to its neighbour beyond each Face.
constexpr std::array<std::int8_t, 6> steps{1, -1, up, -up, 3, -3};
/// These are the corners of each Face, from its top left. Bit 0 is x, bit 1 is z and bit 2 is y.
constexpr std::uint8_t corners[6][4] = {{7, 3, 1, 5}, {4, 0, 2, 6}, {4, 6, 7, 5},
                                        {2, 0, 1, 3}, {6, 2, 3, 7}, {5, 1, 0, 4}};
/// A face stands this far inside the block, or it would flicker against a slab's.
constexpr float inset = 0.001F;

/// True if a block stops a fluid. The files do not say, so this takes any block whose model reaches one of its sides.
bool is_solid(const State& state) {
    return state.kind != StateKind::fluid && (state.sides & all_sides) != 0;
}

/// Returns how high the middle block's fluid stands in a block of the middle layer, or -1 if that is solid.
float height_in(const State* const* around, int at) {
    if (!around[middle]->holds_fluid_of(*around[at])) return is_solid(*around[at]) ? -1 : 0;
    return around[middle]->holds_fluid_of(*around[at + up]) ? 1 : around[at]->fluid_height;
}

/// Returns the height of a fluid's surface at one corner. `x` and `z` are the steps toward that corner.
float corner_height(const State* const* around, int x, int z) {
    float sum = 0, weights = 0;
    bool is_reached = false;  // the block across the corner counts only if fluid lies between
    for (int cell = 0; cell < 4 && (cell < 3 || is_reached); ++cell) {
        const float height = height_in(around, middle + (cell & 1) * x + (cell >> 1) * z);
        if (height >= 1) return 1;
        const float weight = height >= 0.8F ? 10 : height >= 0 ? 1 : 0;
        sum += weight * height;
        weights += weight;
        is_reached = is_reached || (cell != 0 && height > 0);
    }
    return sum / weights;
}

/// Returns how far the fluid drops toward a neighbour.
float drop_to(const State* const* around, int at) {
    const State &self = *around[middle], &beside = *around[at], &below = *around[at - up];
    if (self.holds_fluid_of(beside)) return self.fluid_height - beside.fluid_height;
    const bool falls = beside.fluid == Fluid::none && !is_solid(beside) && self.holds_fluid_of(below);
    return falls ? self.fluid_height - below.fluid_height + 8.0F / 9 : 0;
}

}  // namespace

std::uint32_t Atlas::fluid_quads(const Surroundings& surroundings, Quad* out) const {
    const detail::Manifest& m = manifest();
    const State* const* const around = surroundings.data();
    const State &self = *around[middle], &fluid = self.waterlogged ? m.water : self;
    if (fluid.kind != StateKind::fluid) return 0;
    const std::uint32_t covered = self.waterlogged ? self.covers : 0;

    std::uint32_t written = 0;
    for (std::uint32_t side = 0; side < 6; ++side) {
        const auto face = static_cast<Face>(side);
        const State& neighbour = *around[middle + steps[side]];
        if ((covered >> side & 1) != 0 || fluid.hidden_by(neighbour, face)) continue;

        // The fluid's first stored quad has its tint and light.

        Quad& quad = out[written];
        if (write_quads(fluid, nullptr, &quad, 1, ~0U, sizeof quad) == 0) break;
        ++written;

        const float east = drop_to(around, middle + 1) - drop_to(around, middle - 1),
                    south = drop_to(around, middle + 3) - drop_to(around, middle - 3);
        const float speed = std::sqrt(east * east + south * south);
        const bool is_flat = side / 2 == 1, is_still = is_flat && (face == Face::bottom || speed < 0.001F);
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const int bits = corners[side][corner], x = 2 * (bits & 1) - 1, z = (bits & 2) - 1;
            const float height = bits >= 4 ? corner_height(around, x, 3 * z) : 0;
            std::array<float, 3>& position = quad.positions[corner];
            position = {static_cast<float>(bits & 1), height, static_cast<float>(bits >> 1 & 1)};
            if (face != Face::top) position[side / 2] = side % 2 == 0 ? 1 - inset : inset;
            // The flow texture spans two blocks, and runs toward greater v.
            const float u = corner < 2 ? 0 : 1, across = static_cast<float>(x) / 4, along = static_cast<float>(z) / 4;
            if (!is_flat) {
                quad.uvs[corner] = {u / 2, (1 - height) / 2};
            } else if (is_still) {
                quad.uvs[corner] = {u, static_cast<float>((corner + 1) >> 1 & 1)};
            } else {
                quad.uvs[corner] = {0.5F + (across * south - along * east) / speed,
                                    0.5F + (across * east + along * south) / speed};
            }
        }
        const Block block = block_at(fluid.block);
        // A whole block that does not hide this side is one like glass or leaves.
        const bool is_glassy = !is_flat && is_solid(neighbour) && neighbour.sides == all_sides && neighbour.covers == 0;
        const std::uint32_t overlay = is_glassy ? slot(block, "overlay") : 0;
        detail::show_texture(m, overlay != 0 ? overlay : slot(block, is_still ? "still" : "flow"), quad);
        quad.cull = no_face;
        quad.facing = face;
        quad.ambient_occlusion = false;
        quad.two_sided = overlay == 0;
    }
    return written;
}

}  // namespace atlasbake
