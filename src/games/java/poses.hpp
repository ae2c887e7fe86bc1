// The ways in which model files and item definitions write a pose.
#pragma once

#include "games/java/model.hpp"

namespace atlasbake::games::java {

/// Reads a model's "display". A left hand's pose is returned ready to apply, with the game's mirroring done.
Displays parse_displays(const JavaFile& file, const base::Json& json);

/// Reads a matrix, or a translation, scale and rotations. Without an "origin", they apply around `default_origin`.
content::Transform parse_transform(const JavaFile& file, const base::Json& json, const content::Vector& default_origin);

}  // namespace atlasbake::games::java
