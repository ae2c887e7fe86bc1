// What inspect works out from a manifest, for both its text and its JSON.
#pragma once

#include <array>
#include <vector>

#include "atlasbake/atlas.hpp"

namespace atlasbake::report {

struct TextureCounts {
    std::uint32_t textures = 0, animated = 0;
    std::uint32_t missing = 0;  ///< no pack supplied them
    std::uint32_t vacant = 0;   ///< ids that a lock keeps free
    std::array<std::uint32_t, 3> by_alpha{};
};

TextureCounts count_textures(const Atlas& atlas);
/// The share of GPU memory that a pack's tiles take.
std::uint64_t bytes_of(const Atlas& atlas, const Pack& pack);

struct User {
    Block block;
    std::vector<std::string_view> faces;  ///< or just "all", if only its `texture.all` names the texture
};

std::vector<User> users_of(const Atlas& atlas, const Texture& texture);
/// The other textures that start on the same tile.
std::vector<std::string_view> twins_of(const Atlas& atlas, const Texture& texture);
std::vector<Message> problems_of(const Atlas& atlas, const Texture& texture);

}  // namespace atlasbake::report
