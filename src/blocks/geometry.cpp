#include "blocks/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace atlasbake::blocks {
namespace {

/// A side as seen from outside: where it points, and where a texture's u and v run on it.
struct Frame {
    Vector normal, u, v;
};

constexpr std::array<Frame, 6> frames{{
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
}};

/// Top left, bottom left, bottom right, top right.
constexpr std::array<std::array<double, 2>, 4> corners{{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}};
constexpr Vector middle{8, 8, 8};

double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector sum(const Vector& a, const Vector& b, double times = 1) {
    return {a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]};
}

Vector turned(const Matrix& turn, const Vector& point, const Vector& about = {}) {
    const Vector arm = sum(point, about, -1);
    return sum(about, {dot(turn[0], arm), dot(turn[1], arm), dot(turn[2], arm)});
}

/// Twice the area, along the normal.
Vector area_vector(const std::array<Vector, 4>& points) {
    const Vector a = sum(points[2], points[0], -1), b = sum(points[3], points[1], -1);
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// In a tie, the game's order decides: down, up, north, south, west, east.
std::uint32_t nearest_side(const Vector& direction) {
    std::uint32_t best = 3;
    for (const std::uint32_t side : {2U, 5U, 4U, 1U, 0U}) {
        if (dot(direction, frames[side].normal) > dot(direction, frames[best].normal) + 1e-9) best = side;
    }
    return best;
}

/// To a millionth, so that no library's last digit of a sine shows.
float tidy_share(double sixteenths) {
    return static_cast<float>(std::round(sixteenths / 16 * 1e6) / 1e6 + 0.0);
}

/// Which corner a side's order starts on.
std::size_t top_left(const std::array<Vector, 4>& points, const Frame& frame) {
    const Vector down_right = sum(frame.u, frame.v);
    return base::u32(std::ranges::min_element(points, {}, [&](const Vector& point) { return dot(point, down_right); }) -
                     points.begin());
}

std::optional<Quad> make_quad(const Box& box, const BoxFace& face, const Matrix& turn, const Pose& pose) {
    const Frame& frame = frames[face.side];
    std::array<Vector, 4> points{};
    std::array<std::array<double, 2>, 4> uvs{};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const Vector toward = sum(sum(frame.normal, frame.u, corners[corner][0]), frame.v, corners[corner][1]);
        for (std::size_t axis = 0; axis < 3; ++axis)
            points[corner][axis] = toward[axis] > 0 ? box.to[axis] : box.from[axis];
        const Vector arm = sum(points[corner], middle, -1);
        uvs[corner] = !face.uv ? std::array{8 + dot(arm, frame.u), 8 + dot(arm, frame.v)}
                               : std::array{(*face.uv)[corners[corner][0] < 0 ? 0 : 2],
                                            (*face.uv)[corners[corner][1] < 0 ? 1 : 3]};
        if (box.turn) points[corner] = turned(*box.turn, points[corner], box.origin);
        points[corner] = turned(turn, points[corner], middle);
    }
    std::rotate(uvs.begin(), uvs.begin() + face.quarter_turns, uvs.end());
    const Frame& landed = frames[nearest_side(turned(turn, frame.normal))];
    for (auto& uv : std::span(uvs).first(pose.uvlock ? uvs.size() : 0)) {
        const Vector arm = turned(turn, sum(sum({}, frame.u, uv[0] - 8), frame.v, uv[1] - 8));
        uv = {8 + dot(arm, landed.u), 8 + dot(arm, landed.v)};
    }

    const Vector area = area_vector(points);
    if (dot(area, area) < 1e-18) return std::nullopt;
    Quad quad{.slot = face.slot,
              .cull = face.cull != no_side ? nearest_side(turned(turn, frames[face.cull].normal)) : no_side,
              .facing = nearest_side(area),
              .tint = face.tint,
              .shade = box.shade,
              .occlusion = pose.occlusion,
              .light = box.light};
    const std::size_t first = box.turn ? 0 : top_left(points, frames[quad.facing]);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        std::ranges::transform(points[(first + corner) % 4], quad.positions[corner].begin(), tidy_share);
        std::ranges::transform(uvs[(first + corner) % 4], quad.uvs[corner].begin(), tidy_share);
    }
    return quad;
}

/// Least and greatest, along each of a side's two axes.
using Patch = std::array<float, 4>;

std::optional<Patch> patch_on_side(const Quad& quad) {
    const std::size_t axis = quad.facing / 2, first = (axis + 1) % 3, second = (axis + 2) % 3;
    const auto &a = quad.positions[0], &c = quad.positions[2];
    for (const auto& point : quad.positions) {
        const bool is_corner = (point[first] == a[first] || point[first] == c[first]) &&
                               (point[second] == a[second] || point[second] == c[second]);
        if (!is_corner || std::abs(point[axis] - (quad.facing % 2 == 0 ? 1.0F : 0.0F)) > 1e-4F) return std::nullopt;
    }
    return Patch{std::min(a[first], c[first]), std::max(a[first], c[first]), std::min(a[second], c[second]),
                 std::max(a[second], c[second])};
}

/// Sweeps along the first axis. From each edge, the patches must be stacked without a gap along the second.
bool fill_the_square(std::vector<Patch>& patches) {
    std::ranges::sort(patches, {}, [](const Patch& patch) { return patch[2]; });
    for (float at = 0; at < 1;) {
        float reached = 0, next = 1;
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

Matrix rotation(const Vector& angles) {
    Matrix whole = identity;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (angles[axis] == 0) continue;
        const double sine = std::sin(angles[axis] * std::numbers::pi / 180),
                     cosine = std::cos(angles[axis] * std::numbers::pi / 180);
        Vector &a = whole[(axis + 1) % 3], &b = whole[(axis + 2) % 3];
        std::tie(a, b) = std::pair(sum(sum({}, a, cosine), b, -sine), sum(sum({}, a, sine), b, cosine));
    }
    return whole;
}

Matrix rescaled(Matrix turn) {
    for (std::size_t column = 0; column < 3; ++column) {
        const double largest =
            std::max({std::abs(turn[0][column]), std::abs(turn[1][column]), std::abs(turn[2][column])});
        for (Vector& row : turn) row[column] /= largest;
    }
    return turn;
}

std::uint32_t Boxes::slot_of(std::string_view variable) {
    const auto slot = base::u32(std::ranges::find(variables, variable) - variables.begin());
    if (slot == variables.size()) variables.emplace_back(variable);
    return slot;
}

std::vector<Quad> make_quads(const Boxes& model, const Pose& pose) {
    Matrix turn =
        rotation({-90.0 * pose.quarter_turns[0], -90.0 * pose.quarter_turns[1], -90.0 * pose.quarter_turns[2]});
    for (Vector& row : turn) std::ranges::transform(row, row.begin(), [](double entry) { return std::round(entry); });
    std::vector<Quad> quads;
    for (const Box& box : model.boxes) {
        for (const BoxFace& face : box.faces) {
            if (const auto quad = make_quad(box, face, turn, pose)) quads.push_back(*quad);
        }
    }
    return quads;
}

double shown_area(const Quad& quad) {
    std::array<Vector, 4> points{};
    std::ranges::transform(quad.positions, points.begin(), [](const auto& p) { return Vector{p[0], p[1], p[2]}; });
    return dot(area_vector(points), frames[quad.facing].normal) / 2;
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

}  // namespace atlasbake::blocks
