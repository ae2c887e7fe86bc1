// Where a game that is described by a definition keeps its own textures.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace atlasbake::games::plain {

/// Returns the folders to try: assets/textures, and for a .mcpy file also textures, beside the definition or its
/// folder.
std::vector<std::string> base_pack_places(const std::string& definition);
/// Returns the first of those that exists.
std::optional<std::string> find_base_pack(const std::string& definition);

}  // namespace atlasbake::games::plain
