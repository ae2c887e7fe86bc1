#include "content/geometry.hpp"
#include "base/bytes.hpp"

#include <algorithm>
#include <cmath>

#include <tuple>
#include <utility>

namespace atlasbake::content {
namespace {

/// Describes a side of a block as seen from outside: where it points, and where a texture's u and v run on it.
struct Frame {
    Vector normal, u, v;
};

constexpr std::array<Frame, 6> side_frames{{
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
}};

/// The corners of a side are, in order: top left, bottom left, bottom right and top right.
constexpr std::array<std::array<double, 2>, 4> corners{{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}};
/// Returns a vector along the quad's normal, whose length is twice the quad's area.
Vector area_vector(const std::array<Vector, 4>& points) {
    return cross(sum(points[2], points[0], -1), sum(points[3], points[1], -1));
}

/// Returns the side that a direction points at most. In a tie, the game's order decides: down, up, north, south, west,
/// east.
std::uint32_t nearest_side(const Vector& direction) {
    std::uint32_t best = 3;
    for (const std::uint32_t side : {2U, 5U, 4U, 1U, 0U}) {
        if (dot(direction, side_frames[side].normal) > dot(direction, side_frames[best].normal) + 1e-9) best = side;
    }
    return best;
}

/// Rounds to a millionth, so that the last digit of one library's sine cannot show.
double rounded(double value) {
    return static_cast<float>(std::round(value * 1e6) / 1e6 + 0.0);
}

/// Returns the index of the point that is furthest to the top left of a side.
std::size_t top_left(const std::array<Vector, 4>& points, const Frame& frame) {
    const Vector down_right = sum(frame.u, frame.v);
    return base::u32(std::ranges::min_element(points, {}, [&](const Vector& point) { return dot(point, down_right); }) -
                     points.begin());
}

/// A rectangle on a side of the block, as its least and greatest coordinate along one axis, and then along the other.
using Patch = std::array<double, 4>;

std::optional<Patch> patch_on_side(const Quad& quad) {
    const std::size_t axis = quad.facing / 2, first = (axis + 1) % 3, second = (axis + 2) % 3;
    const auto &a = quad.positions[0], &c = quad.positions[2];
    for (const auto& point : quad.positions) {
        const bool is_corner = (point[first] == a[first] || point[first] == c[first]) &&
                               (point[second] == a[second] || point[second] == c[second]);
        if (!is_corner || std::abs(point[axis] - (quad.facing % 2 == 0 ? 1 : 0)) > 1e-4) return std::nullopt;
    }
    return Patch{std::min(a[first], c[first]), std::max(a[first], c[first]), std::min(a[second], c[second]),
                 std::max(a[second], c[second])};
}

/// True if the patches together cover a whole side. It sweeps along the first axis, and at each edge looks for a gap
/// along the second.
bool fill_the_square(std::vector<Patch>& patches) {
    std::ranges::sort(patches, {}, [](const Patch& patch) { return patch[2]; });
    for (double at = 0; at < 1;) {
        double reached = 0, next = 1;
        for (const Patch& patch : patches) {
            if (patch[0] > at || patch[1] <= at || patch[2] > reached || patch[3] <= reached || reached >= 1) continue;
            reached = patch[3];
            next = std::min(next, patch[1]);
        }
        if (reached < 1) return false;
        at = next;
    }
    return true;
}

}  // namespace

static_assert(sizeof(Quad) == 20 * sizeof(double) + 6 * sizeof(std::uint32_t), "a Quad must have no padding");

std::uint32_t side_named(std::string_view name) {
    const auto* const found = std::ranges::find(side_names, name);
    return found != side_names.end() ? base::u32(found - side_names.begin()) : no_side;
}

std::uint32_t Shape::slot_of(std::string_view variable) {
    const auto slot = base::u32(std::ranges::find(variables, variable) - variables.begin());
    if (slot == variables.size()) variables.emplace_back(variable);
    return slot;
}

Box box_in_texels(const Vector& from, const Vector& to) {
    return {sum({}, from, 1.0 / 16), sum({}, to, 1.0 / 16)};
}

Quad box_side(const Box& box, std::uint32_t side, const std::optional<UvRect>& uv, std::uint32_t quarter_turns) {
    const Frame& frame = side_frames[side];
    Quad quad{.box_side = static_cast<std::uint16_t>(side)};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const auto [right, below] = corners[corner];
        const Vector toward = sum(sum(frame.normal, frame.u, right), frame.v, below);
        for (std::size_t axis = 0; axis < 3; ++axis)
            quad.positions[corner][axis] = toward[axis] > 0 ? box.to[axis] : box.from[axis];
        const Vector arm = sum(quad.positions[corner], block_centre, -1);
        quad.uvs[corner] = uv ? Uv{(*uv)[right < 0 ? 0 : 2], (*uv)[below < 0 ? 1 : 3]}
                              : Uv{0.5 + dot(arm, frame.u), 0.5 + dot(arm, frame.v)};
    }
    std::rotate(quad.uvs.begin(), quad.uvs.begin() + quarter_turns, quad.uvs.end());
    return quad;
}

Quad transformed(Quad quad, const Transform& transform) {
    for (Vector& corner : quad.positions) corner = transform.point(corner);
    if (transform.mirrors()) {
        std::ranges::reverse(quad.positions);
        std::ranges::reverse(quad.uvs);
    }
    if (quad.cull != no_side) quad.cull = nearest_side(transform.direction(side_frames[quad.cull].normal));
    return quad;
}

Quad tilted(Quad quad, const Transform& transform) {
    const std::uint32_t cull = std::exchange(quad.cull, no_side);
    quad = transformed(quad, transform);
    quad.cull = cull;
    quad.is_tilted = true;
    return quad;
}

Quad with_locked_uvs(Quad quad, const Transform& turn) {
    const Frame& frame = side_frames[quad.box_side];
    const Frame& landed = side_frames[nearest_side(turn.direction(frame.normal))];
    for (Uv& uv : quad.uvs) {
        const Vector arm = turn.direction(sum(sum({}, frame.u, uv[0] - 0.5), frame.v, uv[1] - 0.5));
        uv = {0.5 + dot(arm, landed.u), 0.5 + dot(arm, landed.v)};
    }
    return quad;
}

std::vector<Quad> finished(const std::vector<Quad>& quads) {
    std::vector<Quad> result;
    result.reserve(quads.size());
    for (const Quad& quad : quads) {
        const Vector area = area_vector(quad.positions);
        if (dot(area, area) < 1e-23) continue;
        Quad& stored = result.emplace_back(quad);
        stored.facing = nearest_side(sum({}, area, 256));
        stored.box_side = 0;
        stored.is_tilted = false;
        // An upright quad starts at its top left corner, so that equal ones are stored once.
        const std::size_t first = quad.is_tilted ? 0 : top_left(quad.positions, side_frames[stored.facing]);
        for (std::size_t corner = 0; corner < 4; ++corner) {
            std::ranges::transform(quad.positions[(first + corner) % 4], stored.positions[corner].begin(), rounded);
            std::ranges::transform(quad.uvs[(first + corner) % 4], stored.uvs[corner].begin(), rounded);
        }
    }
    return result;
}

double shown_area(const Quad& quad) {
    return dot(area_vector(quad.positions), side_frames[quad.facing].normal) / 2;
}

std::uint32_t covered_sides(const std::vector<const Quad*>& quads) {
    std::array<std::vector<Patch>, 6> patches;
    for (const Quad* quad : quads) {
        if (const auto patch = patch_on_side(*quad)) patches[quad->facing].push_back(*patch);
    }
    std::uint32_t sides = 0;
    for (std::size_t side = 0; side < patches.size(); ++side) sides |= fill_the_square(patches[side]) ? 1U << side : 0;
    return sides;
}

}  // namespace atlasbake::content
