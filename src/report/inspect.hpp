// What a manifest says about a whole bake, or about one texture or block: for inspect, and when a bake is done.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "atlasbake/atlas.hpp"
#include "base/diagnostics.hpp"
#include "base/staging.hpp"

namespace atlasbake::report {

/// Blocks are often keyed like their textures, so one word can name both.
struct Subject {
    std::optional<Texture> texture;
    std::optional<Block> block;
    std::optional<std::string> properties{};  ///< if one state of the block is meant
};

/// By a texture's name, or a block's name, key or id, which properties in brackets may follow. Throws bad-usage, with
/// the nearest spelling.
Subject find_subject(const Atlas& atlas, std::string_view typed);
/// The same among textures alone.
Texture find_texture(const Atlas& atlas, std::string_view typed);

/// In order of id, without the placeholder and the ids that a lock keeps vacant.
std::vector<Texture> named_textures(const Atlas& atlas);

/// Whether it shows the placeholder.
bool is_missing(const Atlas& atlas, const Texture& texture);

struct TextureCounts {
    std::uint32_t textures = 0, animated = 0;
    std::uint32_t missing = 0;  ///< no pack supplied them
    std::uint32_t vacant = 0;   ///< ids that a lock keeps free
    std::array<std::uint32_t, 3> by_alpha{};
};

TextureCounts count_textures(const Atlas& atlas);
/// Their shares of the GPU memory.
std::uint64_t bytes_of_tile(const Atlas& atlas, std::uint32_t tile);
std::uint64_t bytes_of_pack(const Atlas& atlas, std::uint32_t pack);
/// What follows "tiles of".
std::string tile_sizes(const Layout& layout);

struct User {
    Block block;
    std::vector<std::string_view> faces;  ///< or else "all", a slot or "model"
};

/// Of weighted choices, the first.
std::vector<Quad> quads_of(const Atlas& atlas, const State& state);
/// The words for the bits that are set.
std::vector<std::string_view> sides_covered(const State& state);
std::vector<std::string_view> passes_needed(const State& state);
/// Every mesh that one of the block's states may show.
std::vector<std::uint32_t> meshes_of(const Atlas& atlas, const Block& block);

std::vector<User> users_of(const Atlas& atlas, const Texture& texture);
/// The other textures that start on the same tile.
std::vector<std::string_view> twins_of(const Atlas& atlas, const Texture& texture);
std::vector<Message> problems_of(const Atlas& atlas, const Texture& texture);

std::string overview_text(const Atlas& atlas);
std::string overview_json(const Atlas& atlas);
std::string story_text(const Atlas& atlas, const Subject& subject);
std::string story_json(const Atlas& atlas, const Subject& subject);

/// What a bake decided for itself.
struct Choices {
    std::vector<std::string> versions;  ///< each game's version, and where that came from
    std::string layout_reason;
};

/// `frames` is how many tiles there would be without dedupe.
std::string bake_summary(const Atlas& atlas, std::uint64_t frames, const Choices& choices,
                         std::span<const base::Written> written);
/// PSNR and the worst tiles, from each tile's squared error at level 0.
std::string quality_summary(const Atlas& atlas, std::span<const std::uint64_t> squared_errors);
std::string stage_summary(std::span<const std::pair<std::string_view, double>> seconds);
/// "2 errors, 1 warning".
std::string tally(const base::Diagnostics& diagnostics, std::size_t excused);

}  // namespace atlasbake::report
