// Answers queries about a baked atlas from its manifest. It needs no GL, and only lookup_table allocates.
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
/// Stands for the pack of a texture that no pack supplied.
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
    std::uint32_t tile = 0;  ///< An animation starts on this tile.
    Alpha alpha = Alpha::opaque;
    double alpha_cutoff = 0.5;
    Color mean_color;        ///< The first step is averaged in linear light, weighted by alpha.
    std::uint32_t uses = 0;  ///< This many block faces name the texture.
    std::uint32_t pack = no_pack;
    std::string_view path;         ///< The path starts at the pack's root.
    std::uint32_t step_count = 0;  ///< A still texture has no steps.
    bool interpolate = false;
    Color animation_map_texel;     ///< The animation map holds this at the texture's first cell.
    std::uint64_t pixel_hash = 0;  ///< It changes with the pixels, maps, rules or timing.
    std::uint32_t detail_count = 0;
    std::uint32_t variant_count = 0;
};

/// Names a texture that may stand in for another. Its chance is its share of all the variants' weights.
struct Variant {
    std::uint32_t texture = 0, weight = 0;
};

/// Locates a block in the world. x is east, y is up and z is south.
struct Position {
    std::int32_t x = 0, y = 0, z = 0;
};

struct Step {
    std::uint32_t tile = 0;
    std::uint32_t ticks = 0;
};

/// At one moment a texture shows `tile`, faded toward `next_tile` by `blend`.
struct Frame {
    std::uint32_t step = 0, next_step = 0;
    std::uint32_t tile = 0, next_tile = 0;
    float blend = 0;  ///< It stays 0 unless the texture interpolates.
};

/// Tells one fact about how a texture was made. docs/reference/formats.md lists the kinds.
struct Detail {
    std::string_view kind;
    std::uint32_t pack = no_pack;
    std::string_view text;
};

/// Names the first texture and step that show a tile.
struct TileSource {
    std::uint32_t texture = 0;
    std::uint32_t step = 0;
};

struct Block {
    std::uint32_t index = 0;  ///< Atlas::block_at takes this index.
    std::uint32_t id = 0;
    std::string_view name, key, model;
    std::array<std::uint32_t, 6> faces{};  ///< These are texture ids, in the order of Face.
    std::uint32_t all = 0;                 ///< This is the id of its `texture.all`, or 0.
    std::uint32_t property_count = 0, slot_count = 0;
    std::uint32_t value_count = 0;  ///< Atlas::value lists this many.
    Color tint{};                   ///< Tinted quads take this colour by default. Alpha 0 means none.

    std::uint32_t face(Face which) const { return faces[static_cast<std::size_t>(which)]; }
};

inline constexpr auto no_face = static_cast<Face>(0xFFFFFFFF);

/// A mask of sides has a bit for each Face.
inline constexpr std::uint32_t all_sides = 63;

/// `empty` is drawn as nothing, like air. Only a game's code can draw `code`. `unknown` is no block or value of the
/// bake.
enum class StateKind : std::uint32_t { model, fluid, empty, code, unknown };
enum class Fluid : std::uint32_t { none, water, lava, other };
/// The first four vary by biome. `none` leaves the texture as it is.
enum class TintKind : std::uint32_t { grass, foliage, dry_foliage, water, constant, none };

/// Says what a block draws for some property values. It is plain data, and is valid only with the Atlas that gave it.
/// A State that nothing has set is air.
struct State {
    std::uint32_t quad_count = 0;  ///< No position gives it more quads than this.
    std::uint32_t covers = 0;      ///< A Face's bit is set if opaque texels cover that side whole, at any position.
    std::uint32_t passes = 0;      ///< An Alpha class's bit is set if a quad has that class.
    std::uint32_t first_part = 0;
    std::array<std::uint32_t, 16> parts{};
    StateKind kind = StateKind::empty;
    std::uint32_t block = 0xFFFFFFFF;  ///< Atlas::block_at takes this index. An item or unknown block has none.
    Fluid fluid = Fluid::none;         ///< A waterlogged block holds water.
    float fluid_height = 0;            ///< This is in blocks, before any neighbour changes it.
    std::uint32_t sides = 0;           ///< A Face's bit is set if a quad has that `cull`, and bit 6 if one has none.
    std::uint32_t mesh = 0xFFFFFFFF;   ///< This, `first_part`, `parts` and `tint` are the runtime's own.
    Color tint{};
    bool waterlogged = false;
    bool joins = false;  ///< The same block hides the sides that it touches, as with glass.

    bool holds_fluid_of(const State& other) const {
        return fluid == other.fluid && (fluid != Fluid::other || block == other.block);
    }
    /// Says whether the block that lies beyond `side` hides that side of this one.
    bool hidden_by(const State& neighbour, Face side) const {
        const bool is_covered = neighbour.hides(static_cast<Face>(static_cast<std::uint32_t>(side) ^ 1));
        if (kind == StateKind::fluid) return holds_fluid_of(neighbour) || (is_covered && side != Face::top);
        return is_covered || (joins && block == neighbour.block);
    }
    bool hides(Face side) const { return (covers >> static_cast<std::uint32_t>(side) & 1) != 0; }
    bool needs(Alpha pass) const { return (passes >> static_cast<std::uint32_t>(pass) & 1) != 0; }
};

/// A quad's corners run counter-clockwise, as seen from outside.
struct Quad {
    using Uvs = std::array<std::array<float, 2>, 4>;

    std::array<std::array<float, 3>, 4> positions{};  ///< The unit is a block, and 0 is its lowest corner.
    Uvs uvs{};                                        ///< They span the upright texture, 0 to 1, with v down.
    Uvs tile_uvs{};                                   ///< These follow the atlas's origin; our GLSL takes them.
    Uvs atlas_uvs{};                                  ///< These lie on `page` as uploaded, at the first step.
    std::uint32_t page = 0, texture = 0;
    Alpha alpha = Alpha::opaque;
    Face cull = no_face;  ///< Skip the quad if the neighbour on this side covers it.
    Face facing = Face::east;
    std::int32_t tint = -1;  ///< The engine picks a colour by this index; -1 means none.
    bool shade = true, ambient_occlusion = true;
    std::uint16_t light = 0;  ///< The quad is at least this bright, from 0 to 15.
    TintKind tint_kind = TintKind::none;
    Color color{255, 255, 255, 255};  ///< Multiply the texture by this. It is the tint in this state, in the plains.
    bool two_sided = false;           ///< Draw its back too.
};

/// Holds the states of 3 x 3 x 3 blocks, none of them null. The one at an offset from the middle has the index
/// 13 + x + 3 * z + 9 * y.
using Surroundings = std::array<const State*, 27>;

enum class DisplayContext : std::uint32_t {
    gui,
    ground,
    fixed,
    head,
    on_shelf,
    firstperson_righthand,
    firstperson_lefthand,
    thirdperson_righthand,
    thirdperson_lefthand
};

/// Poses an item: a point p goes to translation / 16 + Rx Ry Rz (scale * (p - 0.5)). The angles are in degrees.
struct Display {
    std::array<float, 3> rotation{}, translation{}, scale{1, 1, 1};
};

struct Item {
    std::string_view key;
    State state;  ///< Atlas::quads takes this.
    std::array<Display, 9> displays{};
    bool front_lit = false;  ///< An inventory lights it from the front, and not from above.

    const Display& display(DisplayContext context) const { return displays[static_cast<std::size_t>(context)]; }
};

/// Names a texture that a block has besides those of its faces.
struct Slot {
    std::string_view name;
    std::uint32_t texture = 0;
};

/// Holds a block property that only the engine understands, as it was written.
struct Property {
    std::string_view key, value;
};

struct Pack {
    std::string_view name;
    std::string_view kind;  ///< It is "plain", "minecraft", "luanti" or "bedrock".
    std::uint32_t resolution = 0;
    std::uint32_t textures = 0, tiles = 0;  ///< The pack supplied this many of each.
};

struct Image {
    Map map = Map::color;
    Container container = Container::ktx2;
    Encoding encoding = Encoding::rgba8;
    bool zstd = false;
    std::uint32_t file_count = 0;  ///< PNG has a file for each level, and the others have one.
};

/// Holds a warning that the bake gave.
struct Message {
    std::string_view code, text, file;
    std::uint32_t line = 0;
    std::uint32_t texture = 0;  ///< The warning concerns this texture id, unless it is 0.
};

namespace detail {
struct Manifest;
struct AtlasAccess;

/// This is the part of a Manifest that the inline queries read.
struct Facts {
    Layout geometry;
    std::uint64_t content_id;
    std::uint32_t texture_count, block_count, item_count, pack_count, image_count, notice_count, problem_count;
    std::uint32_t cycle_ticks;
};
}  // namespace detail

/// An Atlas never changes, so any thread may query it, and it is cheap to copy. An unknown name or id gives the
/// placeholder (id 0, tile 0); any other index out of range gives an empty record.
class Atlas {
public:
    /// Reads and checks a manifest, keeping its own copy. The images are not touched.
    static Result<Atlas> open(const Source& source, const Decoders& decoders = {});

    // It cannot be moved from, so no Atlas is ever empty.
    Atlas(const Atlas&) = default;
    Atlas& operator=(const Atlas&) = default;

    const Layout& layout() const { return facts_->geometry; }
    /// Returns the GPU memory that all maps and levels take.
    std::uint64_t bytes() const;
    /// A manifest and the images that belong to it have the same content id.
    std::uint64_t content_id() const { return facts_->content_id; }
    /// Returns the filter under which the cutouts keep their coverage.
    MipFilter filter() const;

    std::uint32_t texture_count() const { return facts_->texture_count; }
    bool contains(std::string_view name) const { return texture(name).name == name; }
    std::uint32_t id(std::string_view name) const;
    Texture texture(std::uint32_t id) const;
    Texture texture(std::string_view name) const { return texture(id(name)); }
    std::uint32_t tile(std::uint32_t id) const;
    std::uint32_t tile(std::string_view name) const { return tile(id(name)); }
    UvRect uv(std::uint32_t id) const { return layout().uv(tile(id)); }
    UvRect uv(std::string_view name) const { return uv(id(name)); }
    Detail detail(std::uint32_t id, std::uint32_t index) const;
    TileSource tile_source(std::uint32_t tile) const;

    /// Returns the variant of `id` to show at this position, or `id` itself if it has no variants. The shader's
    /// atlasbake_variant() picks the same one.
    std::uint32_t variant(std::uint32_t id, Position position) const;
    Variant variant_at(std::uint32_t id, std::uint32_t index) const;

    /// Steps wrap around. Every step of a still texture is its tile, for 0 ticks.
    Step step(std::uint32_t id, std::uint32_t index) const;
    UvRect frame_uv(std::uint32_t id, std::uint32_t index) const { return layout().uv(step(id, index).tile); }
    Frame frame_at(std::uint32_t id, double ticks) const;
    UvRect uv_at(std::uint32_t id, double ticks) const { return layout().uv(frame_at(id, ticks).tile); }
    /// Returns the ticks after which all animations restart together, at most max_cycle_ticks. Wrap shader time there.
    std::uint32_t cycle_ticks() const { return facts_->cycle_ticks; }

    /// Returns the table that the shader's functions read, for your own upload: RGBA32UI texels in whole rows of 1024.
    std::vector<std::array<std::uint32_t, 4>> lookup_table() const;

    /// Blocks are in order of id.
    std::uint32_t block_count() const { return facts_->block_count; }
    Block block_at(std::uint32_t index) const;
    std::optional<Block> block(std::uint32_t id) const;
    /// Finds a block by its name, or else by its key. Of several matches, the lowest id wins.
    std::optional<Block> block(std::string_view name) const;
    Property property(const Block& block, std::uint32_t index) const;
    /// Returns the texture id, or 0 if the block does not fill that slot.
    std::uint32_t slot(const Block& block, std::string_view name) const;
    Slot slot_at(const Block& block, std::uint32_t index) const;

    /// Takes a whole state, such as "minecraft:furnace[facing=east,lit=true]". The brackets and "minecraft:" are
    /// optional.
    State state(std::string_view text) const;
    /// `properties` is written as "facing=east,lit=true". One that is left out has its default; in a manifest that
    /// stores no defaults, it fails every test on it. A block whose model is the engine's own has no quads.
    State state(const Block& block, std::string_view properties) const;
    /// Returns the state in which each property has the first of its values, which is its default.
    State first_state(const Block& block) const;
    /// Lists the values that the block's files mention, with those of one key together. The game may know more.
    Property value(const Block& block, std::uint32_t index) const;
    /// Writes up to `capacity` quads, and returns how many. With no position, weighted choices take the first.
    /// A quad whose `cull` is not among the `visible` sides is skipped.
    std::uint32_t quads(const State& state, std::optional<Position> position, Quad* out, std::uint32_t capacity,
                        std::uint32_t visible = all_sides) const {
        visible |= all_sides + 1;
        if ((state.sides & visible) == 0) return 0;
        return write_quads(state, position ? &*position : nullptr, out, capacity, visible, sizeof(Quad));
    }
    /// Writes the visible faces of the fluid in the middle block, sloped toward its neighbours' levels, and returns how
    /// many. `out` needs room for six. Use it instead of `quads` for a fluid, and as well for a waterlogged block.
    std::uint32_t fluid_quads(const Surroundings& around, Quad* out) const;
    /// Reads the packs' colour map for a biome's climate. The alpha is 0 if there is none for this kind.
    Color climate_color(TintKind kind, float temperature, float downfall) const;

    /// Items are in order of key. An index or key that has none gives an item whose state is `unknown`.
    std::uint32_t item_count() const { return facts_->item_count; }
    Item item_at(std::uint32_t index) const;
    /// The key's "minecraft:" is optional.
    Item item(std::string_view key) const;

    /// Packs are in stack order, the bottom one first.
    std::uint32_t pack_count() const { return facts_->pack_count; }
    Pack pack(std::uint32_t index) const;

    std::uint32_t image_count() const { return facts_->image_count; }
    Image image(std::uint32_t index) const;
    std::string_view image_file(std::uint32_t image, std::uint32_t index = 0) const;
    bool has_map(Map map) const;
    /// Returns an empty name unless the atlas was baked with --animation-map.
    std::string_view animation_map_file() const;

    /// Notices are for the player (a limit lowered the resolution); problems are for the log.
    std::uint32_t notice_count() const { return facts_->notice_count; }
    Message notice(std::uint32_t index) const;
    std::uint32_t problem_count() const { return facts_->problem_count; }
    Message problem(std::uint32_t index) const;

private:
    friend detail::AtlasAccess;
    std::uint32_t write_quads(const State& state, const Position* position, void* out, std::uint32_t capacity,
                              std::uint32_t visible, std::size_t stride) const;
    explicit Atlas(std::shared_ptr<const detail::Facts> facts) : facts_(std::move(facts)) {}
    inline const detail::Manifest& manifest() const;  // manifest_layout.hpp defines it
    std::shared_ptr<const detail::Facts> facts_;
};

/// True if a mesh that stores `before`'s tile numbers or UVs shows the same textures with `after`.
bool meshes_valid_by_tile(const Atlas& before, const Atlas& after);
/// True if a mesh that stores `before`'s texture ids shows the same textures with `after`.
bool meshes_valid_by_id(const Atlas& before, const Atlas& after);

}  // namespace atlasbake
