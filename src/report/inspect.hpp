// Describes a whole bake, or one texture or block, for `inspect` and for the summary after a bake.
#pragma once

#include <map>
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
    std::optional<std::string> properties{};  ///< This is set if one state of the block is meant.
};

/// Takes a texture's name, or a block's name, key or id, which properties in brackets may follow. If nothing matches,
/// it throws bad-usage with the nearest spelling.
Subject find_subject(const Atlas& atlas, std::string_view typed);
/// The subject must be a block. Without properties, this is its default state.
State state_of(const Atlas& atlas, const Subject& subject);
/// Works as find_subject does, but looks only among textures.
Texture find_texture(const Atlas& atlas, std::string_view typed);
/// Works as find_subject does, but looks only among items, and returns an index.
std::uint32_t find_item(const Atlas& atlas, std::string_view typed);

/// Returns the textures in order of id, without the placeholder and the ids that a lock keeps vacant.
std::vector<Texture> named_textures(const Atlas& atlas);

/// True if the texture shows the placeholder.
bool is_missing(const Atlas& atlas, const Texture& texture);

struct TextureCounts {
    std::uint32_t textures = 0, animated = 0;
    std::uint32_t missing = 0;  ///< No pack supplied these.
    std::uint32_t vacant = 0;   ///< A lock keeps these ids free.
    std::array<std::uint32_t, 3> by_alpha{};
};

TextureCounts count_textures(const Atlas& atlas);
/// These return the share of the GPU memory that a tile or a pack takes.
std::uint64_t bytes_of_tile(const Atlas& atlas, std::uint32_t tile);
std::uint64_t bytes_of_pack(const Atlas& atlas, std::uint32_t pack);
/// Returns the words that follow "tiles of" in a summary, such as "16x16".
std::string tile_sizes(const Layout& layout);
std::string describe_pages(const Layout& layout);

struct TextureUse {
    Block block;
    std::vector<std::string_view> faces;  ///< Besides a face, an entry may be "all", a slot or "model".
};

/// Each weighted choice takes its first mesh.
std::vector<Quad> quads_of(const Atlas& atlas, const State& state);
/// These return the words for the bits that are set in State::covers and State::passes.
std::vector<std::string_view> sides_covered(const State& state);
std::vector<std::string_view> passes_needed(const State& state);
/// Returns every mesh that one of the block's states may show.
std::vector<std::uint32_t> meshes_of(const Atlas& atlas, const Block& block);

std::vector<TextureUse> uses_of(const Atlas& atlas, const Texture& texture);
/// Returns the keys of the items that show the texture.
std::vector<std::string_view> items_showing(const Atlas& atlas, const Texture& texture);
/// Returns the names of the other textures that start on the same tile.
std::vector<std::string_view> textures_sharing_tile(const Atlas& atlas, const Texture& texture);
std::vector<Message> problems_of(const Atlas& atlas, const Texture& texture);

std::string overview_text(const Atlas& atlas);
std::string overview_json(const Atlas& atlas);
std::string subject_text(const Atlas& atlas, const Subject& subject);
std::string subject_json(const Atlas& atlas, const Subject& subject);
std::string item_text(const Atlas& atlas, std::uint32_t index);
std::string item_json(const Atlas& atlas, std::uint32_t index);
/// Returns the words that follow the textures in a summary, such as " for 3 blocks and 1 item".
std::string blocks_and_items(const Atlas& atlas);

/// Holds what a bake decided for itself because no option said.
struct Choices {
    std::vector<std::string> versions;  ///< Each gives a game's version, and where that came from.
    std::string layout_reason;
    std::map<std::string, std::size_t> code_blocks{};  ///< This counts the packs' blocks that have no shape, by reason.
};

/// `frames` is how many tiles there would be without dedupe.
std::string bake_summary(const Atlas& atlas, std::uint64_t frames, const Choices& choices,
                         const std::optional<Atlas>& icons, std::span<const base::Written> written);
/// Reports the PSNR and the worst tiles, from each tile's squared error at level 0.
std::string quality_summary(const Atlas& atlas, std::span<const std::uint64_t> squared_errors);
std::string stage_summary(std::span<const std::pair<std::string_view, double>> seconds);
/// Returns a text such as "2 errors, 1 warning".
std::string count_findings(const base::Diagnostics& diagnostics, std::size_t excused);

}  // namespace atlasbake::report
