// What the nodes of a recipe do to pixels.
#pragma once

#include "base/recipe.hpp"
#include "image/image.hpp"

namespace atlasbake::textures {

struct Operation {
    std::string_view name;
    /// Gets the node's numbers and the images of its inputs, and leaves the result in the first.
    void (*apply)(std::span<const int> numbers, std::span<image::Image> images);
};

/// Null if there is none.
const Operation* find_operation(std::string_view name);

}  // namespace atlasbake::textures
