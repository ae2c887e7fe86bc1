// Points and affine transforms. x is east, y is up and z is south.
#pragma once

#include <array>

namespace atlasbake::content {

using Vector = std::array<double, 3>;

inline double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Vector cross(const Vector& a, const Vector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Returns a + times * b.
inline Vector sum(const Vector& a, const Vector& b, double times = 1) {
    return {a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]};
}

inline constexpr Vector block_centre{0.5, 0.5, 0.5};

/// Maps p to rows * (p - pivot) + offset. The default changes nothing.
struct Transform {
    std::array<Vector, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vector pivot{}, offset{};

    Vector direction(const Vector& v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
    Vector point(const Vector& p) const { return sum(direction(sum(p, pivot, -1)), offset); }
    bool mirrors() const { return dot(rows[0], cross(rows[1], rows[2])) < 0; }

    /// Returns the transform that applies this one first, and then `next`.
    Transform then(const Transform& next) const;
    /// A transform that flattens has none, and then this one changes nothing.
    Transform inverse() const;
    /// Returns the same turn or stretch, done around `centre` instead of the origin.
    Transform about(const Vector& centre) const { return {rows, sum(pivot, centre), sum(offset, centre)}; }
};

Transform translation(const Vector& offset);
Transform scaling(const Vector& factors);
/// Turns about x first, then y, then z. Each turn is right-handed and in degrees, and quarter turns are exact.
Transform rotation(const Vector& degrees);

}  // namespace atlasbake::content
