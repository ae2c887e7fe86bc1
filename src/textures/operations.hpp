// What the nodes of a recipe do to pixels.
#pragma once

#include <stdexcept>

#include "content/recipe.hpp"
#include "image/compose.hpp"

namespace atlasbake::textures {

/// What an operation does to the places of texels, which a material map must follow.
enum class Geometry { keeps, crops, moves, covers };

using Inputs = std::span<const image::Image* const>;

/// Thrown where an operation does not suit its inputs. The text is "cause; cure".
struct UnsuitableInput : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Operation {
    std::string_view name;
    Geometry geometry;
    base::Size (*measure)(const content::Recipe& node, std::span<const base::Size> inputs);
    /// `out` has the measured size.
    void (*apply)(const content::Recipe& node, Inputs inputs, image::Image& out);
};

/// The node must not be a file.
const Operation& operation_of(const content::Recipe& node);

/// The node must be a `transform`.
inline image::Turn turn_of(const content::Recipe& node) {
    return {node.numbers[0] >= 4, node.numbers[0] % 4};
}

}  // namespace atlasbake::textures
