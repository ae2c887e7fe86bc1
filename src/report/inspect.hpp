// What a manifest says about a whole bake, or about one texture or block.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "atlasbake/atlas.hpp"

namespace atlasbake::report {

/// Blocks are often keyed like their textures, so one word can name both.
struct Subject {
    std::optional<Texture> texture;
    std::optional<Block> block;
};

/// By a texture's name, or a block's name, key or id. Throws bad-usage, with the nearest spelling.
Subject find_subject(const Atlas& atlas, std::string_view typed);
/// The same among textures alone.
Texture find_texture(const Atlas& atlas, std::string_view typed);

/// In order of id, without the placeholder and the ids that a lock keeps vacant.
std::vector<Texture> named_textures(const Atlas& atlas);

std::string overview_text(const Atlas& atlas);
std::string overview_json(const Atlas& atlas);
std::string story_text(const Atlas& atlas, const Subject& subject);
std::string story_json(const Atlas& atlas, const Subject& subject);

}  // namespace atlasbake::report
