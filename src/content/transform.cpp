#include "content/transform.hpp"

#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace atlasbake::content {

Transform Transform::then(const Transform& next) const {
    Transform both{{}, pivot, next.point(offset)};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t inner = 0; inner < 3; ++inner)
            both.rows[row] = sum(both.rows[row], rows[inner], next.rows[row][inner]);
    }
    return both;
}

Transform Transform::inverse() const {
    const double determinant = dot(rows[0], cross(rows[1], rows[2]));
    if (determinant == 0) return {};
    Transform undone{{}, offset, pivot};
    for (std::size_t column = 0; column < 3; ++column) {
        const Vector normal = cross(rows[(column + 1) % 3], rows[(column + 2) % 3]);
        for (std::size_t row = 0; row < 3; ++row) undone.rows[row][column] = normal[row] / determinant;
    }
    return undone;
}

Transform translation(const Vector& offset) {
    return {.offset = offset};
}

Transform scaling(const Vector& factors) {
    return {{{{factors[0], 0, 0}, {0, factors[1], 0}, {0, 0, factors[2]}}}};
}

Transform rotation(const Vector& degrees) {
    Transform whole;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (degrees[axis] == 0) continue;
        double sine = std::sin(degrees[axis] * std::numbers::pi / 180),
               cosine = std::cos(degrees[axis] * std::numbers::pi / 180);
        if (std::fmod(degrees[axis], 90) == 0) std::tie(sine, cosine) = std::pair(std::round(sine), std::round(cosine));
        Vector &a = whole.rows[(axis + 1) % 3], &b = whole.rows[(axis + 2) % 3];
        std::tie(a, b) = std::pair(sum(sum({}, a, cosine), b, -sine), sum(sum({}, a, sine), b, cosine));
    }
    return whole;
}

}  // namespace atlasbake::content
