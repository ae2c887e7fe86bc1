// Luanti's override.txt, with which a pack gives the faces of a node other textures.
#pragma once

#include "packs/kind.hpp"

namespace atlasbake::packs {

void read_overrides(Scan& scan, const std::string& stored);

}  // namespace atlasbake::packs
