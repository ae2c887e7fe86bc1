// A baked atlas's manifest. It needs no GL, and no query but lookup_table allocates.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "atlasbake/layout.hpp"
#include "atlasbake/result.hpp"
#include "atlasbake/source.hpp"

namespace atlasbake {

inline constexpr std::uint32_t ticks_per_second = 20;
inline constexpr std::uint32_t max_cycle_ticks = 1U << 20;
/// The pack of a texture that none supplied.
inline constexpr std::uint32_t no_pack = 0xFFFFFFFF;

enum class Alpha : std::uint32_t { opaque, cutout, translucent };
enum class Face : std::uint32_t { east, west, top, bottom, south, north };

// The string views below point into the Atlas, last as long as any copy of it, and are followed by a NUL.
// Later releases may add members at the end of these structs.

struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;
};

struct Texture {
    std::uint32_t id = 0;
    std::string_view name;
    std::uint32_t tile = 0;  ///< of its first step
    Alpha alpha = Alpha::opaque;
    double alpha_cutoff = 0.5;
    Color mean_color;        ///< of its first step: alpha-weighted, averaged in linear light
    std::uint32_t uses = 0;  ///< block faces that name it
    std::uint32_t pack = no_pack;
    std::string_view path;         ///< from the pack's root
    std::uint32_t step_count = 0;  ///< 0 for a still texture
    bool interpolate = false;
    Color animation_map_texel;     ///< what the animation map holds at its first cell
    std::uint64_t pixel_hash = 0;  ///< changes with its pixels, maps, rules or timing
    std::uint32_t detail_count = 0;
    std::uint32_t variant_count = 0;
};

/// A texture that may stand in for another, with the chance of its weight among them all.
struct Variant {
    std::uint32_t texture = 0, weight = 0;
};

/// Of a block in the world. x is east, y up and z south.
struct Position {
    std::int32_t x = 0, y = 0, z = 0;
};

struct Step {
    std::uint32_t tile = 0;
    std::uint32_t ticks = 0;
};

/// What a texture shows at one moment: `tile`, faded toward `next_tile` by `blend`.
struct Frame {
    std::uint32_t step = 0, next_step = 0;
    std::uint32_t tile = 0, next_tile = 0;
    float blend = 0;  ///< always 0 unless the texture interpolates
};

/// One fact about how a texture was made. docs/formats.md lists the kinds.
struct Detail {
    std::string_view kind;
    std::uint32_t pack = no_pack;
    std::string_view text;
};

/// The first texture and step that show a tile.
struct TileSource {
    std::uint32_t texture = 0;
    std::uint32_t step = 0;
};

struct Block {
    std::uint32_t index = 0;  ///< for Atlas::block_at
    std::uint32_t id = 0;
    std::string_view name, key, model;
    std::array<std::uint32_t, 6> faces{};  ///< texture ids, in the order of Face
    std::uint32_t all = 0;                 ///< the id of its `texture.all`, or 0
    std::uint32_t property_count = 0, slot_count = 0;
    std::uint32_t value_count = 0;  ///< for Atlas::value
    Color tint{};                   ///< for its tinted quads, if the engine knows no better; alpha 0 if it has none

    std::uint32_t face(Face which) const { return faces[static_cast<std::size_t>(which)]; }
};

inline constexpr auto no_face = static_cast<Face>(0xFFFFFFFF);

/// What is drawn for a block with some property values. It is plain data, and holds for the Atlas that gave it.
struct State {
    std::uint32_t quad_count = 0;  ///< the most that it has at any position
    std::uint32_t covers = 0;      ///< a bit for each Face that opaque texels cover whole, at any position
    std::uint32_t passes = 0;      ///< a bit for each Alpha class among its quads
    std::uint32_t first_part = 0;
    std::array<std::uint32_t, 16> parts{};

    bool hides(Face side) const { return (covers >> static_cast<std::uint32_t>(side) & 1) != 0; }
    bool needs(Alpha pass) const { return (passes >> static_cast<std::uint32_t>(pass) & 1) != 0; }
};

/// Its corners run counter-clockwise, as seen from outside.
struct Quad {
    using Uvs = std::array<std::array<float, 2>, 4>;

    std::array<std::array<float, 3>, 4> positions{};  ///< in blocks, from the block's lowest corner
    Uvs uvs{};                                        ///< 0 to 1 over the upright texture, with v down
    Uvs tile_uvs{};                                   ///< the same in the atlas's origin, for the shader's functions
    Uvs atlas_uvs{};                                  ///< on `page` of the atlas as uploaded, for the first step
    std::uint32_t page = 0, texture = 0;
    Alpha alpha = Alpha::opaque;
    Face cull = no_face;  ///< hide it if the neighbour there covers that side
    Face facing = Face::east;
    std::int32_t tint = -1;  ///< an index that the engine colours, or -1
    bool shade = true, ambient_occlusion = true;
    std::uint16_t light = 0;  ///< its least brightness, 0 to 15
};

/// One more texture of a block, beside its faces.
struct Slot {
    std::string_view name;
    std::uint32_t texture = 0;
};

/// A block property that belongs to the engine, as written.
struct Property {
    std::string_view key, value;
};

struct Pack {
    std::string_view name;
    std::string_view kind;  ///< "plain", "minecraft", "luanti" or "bedrock"
    std::uint32_t resolution = 0;
    std::uint32_t textures = 0, tiles = 0;  ///< how many it gave
};

struct Image {
    Map map = Map::color;
    Container container = Container::ktx2;
    Encoding encoding = Encoding::rgba8;
    bool zstd = false;
    std::uint32_t file_count = 0;  ///< one per level for PNG, otherwise 1
};

/// A warning from the bake.
struct Message {
    std::string_view code, text, file;
    std::uint32_t line = 0;
    std::uint32_t texture = 0;  ///< the id it concerns, or 0
};

namespace detail {
struct Manifest;
struct AtlasAccess;
}  // namespace detail

/// Immutable, so safe to query from any thread, and cheap to copy. An unknown name or id gives the placeholder
/// (id 0, tile 0); any other index out of range gives an empty record.
class Atlas {
public:
    /// Reads and checks a manifest, keeping its own copy. The images are not touched.
    static Result<Atlas> open(const Source& source, const Decoders& decoders = {});

    // No move, so that there is no empty Atlas to trip over.
    Atlas(const Atlas&) = default;
    Atlas& operator=(const Atlas&) = default;

    const Layout& layout() const;
    /// The GPU memory of all maps and levels.
    std::uint64_t bytes() const;
    /// Shared by a manifest and the images that belong to it.
    std::uint64_t content_id() const;
    /// The filter under which the cutouts keep their coverage.
    MipFilter filter() const;

    std::uint32_t texture_count() const;
    bool contains(std::string_view name) const;
    std::uint32_t id(std::string_view name) const;
    Texture texture(std::uint32_t id) const;
    Texture texture(std::string_view name) const { return texture(id(name)); }
    std::uint32_t tile(std::uint32_t id) const;
    std::uint32_t tile(std::string_view name) const { return tile(id(name)); }
    UvRect uv(std::uint32_t id) const { return layout().uv(tile(id)); }
    UvRect uv(std::string_view name) const { return uv(id(name)); }
    Detail detail(std::uint32_t id, std::uint32_t index) const;
    TileSource tile_source(std::uint32_t tile) const;

    /// The texture to show for `id` in the block at this position, as the shader's atlasbake_variant() picks it.
    /// That is `id` itself if it has no variants.
    std::uint32_t variant(std::uint32_t id, Position position) const;
    Variant variant_at(std::uint32_t id, std::uint32_t index) const;

    /// Steps wrap around. Every step of a still texture is its tile, for 0 ticks.
    Step step(std::uint32_t id, std::uint32_t index) const;
    UvRect frame_uv(std::uint32_t id, std::uint32_t index) const { return layout().uv(step(id, index).tile); }
    Frame frame_at(std::uint32_t id, double ticks) const;
    UvRect uv_at(std::uint32_t id, double ticks) const { return layout().uv(frame_at(id, ticks).tile); }
    /// The ticks after which all animations start over together, at most max_cycle_ticks. Wrap a shader's time here.
    std::uint32_t cycle_ticks() const;

    /// What the shader's functions read, for an engine that uploads by itself: RGBA32UI texels, in whole rows of 1024.
    std::vector<std::array<std::uint32_t, 4>> lookup_table() const;

    /// Blocks are in order of id.
    std::uint32_t block_count() const;
    Block block_at(std::uint32_t index) const;
    std::optional<Block> block(std::uint32_t id) const;
    /// By name, or else by key. The lowest id wins among equals.
    std::optional<Block> block(std::string_view name) const;
    Property property(const Block& block, std::uint32_t index) const;
    /// The texture id, or 0 if the block does not fill that slot.
    std::uint32_t slot(const Block& block, std::string_view name) const;
    Slot slot_at(const Block& block, std::uint32_t index) const;

    /// `properties` is written as "facing=east,lit=true". One that is left out fails every test on it.
    /// A block whose model is the engine's own has no quads.
    State state(const Block& block, std::string_view properties) const;
    /// Each property at the first of its values.
    State first_state(const Block& block) const;
    /// The values that the block's files mention, with those of one key together. The game may know more.
    Property value(const Block& block, std::uint32_t index) const;
    /// Writes up to `capacity` quads, and returns how many it wrote. Without a position, of weighted choices the first.
    std::uint32_t quads(const State& state, std::optional<Position> position, Quad* out, std::uint32_t capacity) const;

    /// Packs are in stack order, the bottom one first.
    std::uint32_t pack_count() const;
    Pack pack(std::uint32_t index) const;

    std::uint32_t image_count() const;
    Image image(std::uint32_t index) const;
    std::string_view image_file(std::uint32_t image, std::uint32_t index = 0) const;
    bool has_map(Map map) const;
    /// Empty unless baked with --animation-map.
    std::string_view animation_map_file() const;

    /// Notices are for the player (a limit lowered the resolution); problems are for the log.
    std::uint32_t notice_count() const;
    Message notice(std::uint32_t index) const;
    std::uint32_t problem_count() const;
    Message problem(std::uint32_t index) const;

private:
    friend detail::AtlasAccess;
    explicit Atlas(std::shared_ptr<const detail::Manifest> manifest) : manifest_(std::move(manifest)) {}
    std::shared_ptr<const detail::Manifest> manifest_;
};

/// Whether a mesh that stores `before`'s tile numbers or UVs shows the same textures with `after`.
bool meshes_valid_by_tile(const Atlas& before, const Atlas& after);
/// The same for a mesh that stores texture ids.
bool meshes_valid_by_id(const Atlas& before, const Atlas& after);

}  // namespace atlasbake
