// Which tall images are animations. Luanti's games say that in Lua, and a sheet of icons has the same shape.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "packs/kind.hpp"

namespace atlasbake::packs {

/// Finds each `animation = {type = "vertical_frames", ...}` in Lua source, and the images named in the table around it.
std::vector<std::pair<std::string, Strip>> find_declared_strips(std::string_view lua);
/// Adds those of a mod's Lua files to the stack.
void read_declared_strips(Scan& scan, const std::string& mod);
/// True for a name with the word "anim", "animated" or "animation", which is all that a texture pack alone can tell.
bool is_named_as_animation(std::string_view name);

}  // namespace atlasbake::packs
