// A manifest as JSON: the one projection, which inspect, extract and the pages also read.
// schemas/manifest.schema.json describes it.
#pragma once

#include "atlasbake/atlas.hpp"
#include "base/bytes.hpp"
#include "base/json_writer.hpp"

namespace atlasbake::formats {

/// All but the textures and blocks, which may be too many to hold at once.
base::JsonValue project_summary(const Atlas& atlas);
base::JsonValue project_texture(const Atlas& atlas, std::uint32_t id);
base::JsonValue project_block(const Atlas& atlas, std::uint32_t index);

/// A record to a line, which gives a readable diff.
void write_json_manifest(const Atlas& atlas, const base::ByteSink& out);
std::string json_manifest(const Atlas& atlas);

}  // namespace atlasbake::formats
