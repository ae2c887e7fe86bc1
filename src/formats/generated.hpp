// The outputs that follow from a manifest alone. Each reads it through the runtime, as an engine would.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "atlasbake/atlas.hpp"
#include "base/bytes.hpp"

namespace atlasbake::formats {

std::string animation_map_png(const Atlas& atlas);

/// The C++ namespace of an atlas's generated code: "blocks_atlas" for the stem "blocks".
std::string namespace_for(std::string_view stem_name);
/// Texture and block ids as constants. With `embedded`, it also declares what embed_source defines.
std::string id_header(const Atlas& atlas, const std::string& space, bool embedded);
/// A C++ file that holds these files, the manifest first.
std::string embed_source(const std::string& space, std::span<const MemoryFile> files);

}  // namespace atlasbake::formats
