// Wavefront OBJ meshes, as Forge's and NeoForge's loader reads them.
#pragma once

#include "games/java/model.hpp"

namespace atlasbake::games::java {

/// Returns the location of the material library that an OBJ file names, or "" if it names none.
std::string material_library_of(std::string_view obj, std::string_view obj_location);

/// Reads a mesh as a shape whose variables are the materials' textures, each a location or a #variable. A triangle is a
/// quad whose last two corners are equal. Objects that `is_visible` refuses are left out. Throws bad-model.
content::Shape parse_obj(const base::Text& obj, std::string_view materials, const Loader& loader,
                         const std::function<bool(const std::string&)>& is_visible);

}  // namespace atlasbake::games::java
