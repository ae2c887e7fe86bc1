// Turns a manifest into JSON, which inspect, extract and the pages read too. schemas/manifest.schema.json describes it.
#pragma once

#include "atlasbake/atlas.hpp"
#include "base/bytes.hpp"
#include "base/json_writer.hpp"
#include "base/workers.hpp"

namespace atlasbake::formats {

/// Leaves out the textures, blocks, shapes and rectangles, which may be too many to hold at once.
base::JsonValue project_summary(const Atlas& atlas);
base::JsonValue project_texture(const Atlas& atlas, std::uint32_t id);
base::JsonValue project_block(const Atlas& atlas, std::uint32_t index);

/// Writes each record on a line of its own, which gives a readable diff.
void write_json_manifest(const Atlas& atlas, const base::Workers& workers, const base::ByteSink& out);
std::string json_manifest(const Atlas& atlas);

}  // namespace atlasbake::formats
