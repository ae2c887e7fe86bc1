// Measures what a mesher pays for each block.
#include <array>
#include <stdexcept>

#include "atlasbake/atlas.hpp"
#include "bakes.hpp"
#include "base/strings.hpp"

namespace atlasbake::bench {
namespace {

constexpr int blocks = 1 << 16;

/// This is the least that a mesher stores of a corner.
struct Vertex {
    std::array<float, 3> position;
    std::array<float, 2> uv;
    std::uint32_t texture;
    Color color;
};

using CubeQuads = std::array<Quad, 6>;

void copy_vertices(const CubeQuads& quads, float x, Vertex* out) {
    for (const Quad& quad : quads) {
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const std::array<float, 3>& at = quad.positions[corner];
            *out++ = {{at[0] + x, at[1], at[2]}, quad.tile_uvs[corner], quad.texture, quad.color};
        }
    }
}

}  // namespace

void time_meshing(const Atlas& atlas, std::string_view cube) {
    const State state = atlas.state(cube);
    if (state.quad_count != 6) throw std::runtime_error(base::format("the bake has no cube {}", cube));
    CubeQuads quads;
    std::vector<Vertex> vertices(24 * 32);  // small enough to stay in the first cache
    // The compiler must not know the mask, the state or the copying, or it would take them out of the loops.
    volatile std::uint32_t visible = 0, total = 0;
    const State* volatile unseen = &state;
    const volatile auto copy = copy_vertices;
    const auto asking = [&](std::uint32_t sides) {
        return [&, sides] {
            visible = sides;
            std::uint32_t count = 0;
            for (int x = 0; x < blocks; ++x) count += atlas.quads(*unseen, Position{x, 0, 0}, quads.data(), 6, visible);
            total = count;
        };
    };
    const auto copying = [&] {
        for (int x = 0; x < blocks; ++x)
            copy(quads, static_cast<float>(x), &vertices[24 * (static_cast<std::size_t>(x) % 32)]);
    };
    const auto ms = race(31, {asking(all_sides), copying, asking(0)});
    say(base::format("quads of {}: {:.1f} ns = {:.2f} x copying its vertices ({:.1f} ns); {:.1f} ns when buried", cube,
                     ms[0] * 1e6 / blocks, ms[0] / ms[1], ms[1] * 1e6 / blocks, ms[2] * 1e6 / blocks));
}

}  // namespace atlasbake::bench
