// The models that a definition can name and that we can draw.
#pragma once

#include "content/geometry.hpp"

namespace atlasbake::catalog {

/// Returns null for a model that only the engine knows. The shape's variables are the names of sides.
const content::Shape* known_shape(std::string_view model);

}  // namespace atlasbake::catalog
