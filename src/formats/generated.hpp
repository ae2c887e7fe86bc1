// The outputs beside the manifests and the images. Those that tell of the atlas read it through the runtime, as an
// engine would.
#pragma once

#include <span>
#include <string>

#include "atlasbake/atlas.hpp"
#include "base/bytes.hpp"
#include "base/diagnostics.hpp"

namespace atlasbake::formats {

std::string animation_map_png(const Atlas& atlas);

/// The C++ namespace of an atlas's generated code: "blocks_atlas" for the stem "blocks".
std::string namespace_for(std::string_view stem_name);
/// Texture and block ids as constants. With `embedded`, it also declares what embed_source defines.
std::string id_header(const Atlas& atlas, const std::string& space, bool embedded);
/// A C++ file that holds these files, the manifest first.
void embed_source(const std::string& space, std::span<const MemoryFile> files, const base::ByteSink& out);

/// A rule for Make and Ninja. Each input also gets an empty rule of its own, so that deleting it causes a bake
/// instead of an error.
std::string depfile(const std::string& target, const std::vector<std::string>& inputs, base::Diagnostics& diagnostics);

}  // namespace atlasbake::formats
