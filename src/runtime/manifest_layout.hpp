// Defines the records of the binary manifest. docs/reference/formats.md specifies them; both must change together.
//
// A header and a directory lead to tables of fixed-size records, so a reader queries the file in place. A later
// writer may add tables, or fields at the end of a record: readers skip unknown tags and step by the stored stride.
// An earlier writer lacks them: an absent table reads as empty, and an absent field as its default below.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "atlasbake/atlas.hpp"
#include "file.hpp"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "atlasbake reads its little-endian files in place"
#endif

namespace atlasbake::detail {

inline constexpr std::string_view manifest_magic = "ATLSBAKE";
inline constexpr std::uint32_t manifest_version = 2;

/// Returns the oldest format version that can hold this layout, so that older runtimes read what they can.
constexpr std::uint32_t version_for(LayoutKind kind) {
    return kind == LayoutKind::packed ? 2 : 1;
}

/// Names under this prefix are the baker's own: the placeholder, and ids that a lock file keeps free.
inline constexpr std::string_view reserved_prefix = "atlasbake:";

inline bool is_reserved(std::string_view name) {
    return name.size() >= reserved_prefix.size() &&
           std::memcmp(name.data(), reserved_prefix.data(), reserved_prefix.size()) == 0;
}

inline constexpr std::uint32_t max_tile_side = 8192;
inline constexpr std::uint32_t max_page_side = 32768;
inline constexpr std::uint32_t max_tiles = 1U << 22;
inline constexpr std::uint32_t max_variants = 1024, max_weight = 65535, max_parts = 512, max_values = 1024;

struct HeaderRecord {
    std::array<char, 8> magic;
    std::uint32_t version, size, table_count, reserved;
};

struct TableRecord {
    std::array<char, 4> tag;
    std::uint32_t offset, count, stride;
};

/// Points to UTF-8 in the string table, where a NUL follows it.
struct Text {
    std::uint32_t offset, size;
};

enum class Flag : std::uint32_t { no, yes };

constexpr Flag flag(bool value) {
    return value ? Flag::yes : Flag::no;
}

/// Points to consecutive records of another table.
struct Run {
    std::uint32_t first = 0, count = 0;
};

inline constexpr std::uint32_t no_block = 0xFFFFFFFF;
inline constexpr auto edge_of_layout = static_cast<Edge>(0xFFFFFFFF);

struct LayoutRecord {
    LayoutKind kind{};
    std::uint32_t tile_width = 0, tile_height = 0, gutter = 0;
    Edge edge{};
    std::uint32_t columns = 0, rows = 0, pages = 0, tiles = 0, levels = 0;
    Origin origin{};
    std::uint32_t requested_tile_width = 0, requested_tile_height = 0;
    MipFilter filter{};
    double alpha_cutoff = 0.5;
    std::uint64_t hash = 0, content_id = 0;
    Text animation_map_file{};
    std::uint64_t method_id = 0;  ///< This is hashed as the content id is, but without the tiles.
    std::uint32_t page_width = 0, page_height = 0, alignment = 0, spare = 0;  ///< These are 0 unless it is packed.
};

struct ImageRecord {
    Map map{};
    Container container{};
    Encoding encoding{};
    Flag zstd{};
    Run files{};
};

struct PackRecord {
    Text name{}, kind{};
    std::uint32_t resolution = 0, textures = 0, tiles = 0;
};

struct TextureRecord {
    Text name{}, path{};
    std::uint32_t tile = 0;
    Alpha alpha{};
    std::uint32_t uses = 0, pack = no_pack;
    Run steps{}, details{};
    Color mean_color{}, animation_map_texel{};
    Flag interpolate{}, binary_cutouts{};
    double alpha_cutoff = 0.5;
    std::uint64_t pixel_hash = 0;
    Flag coverage = Flag::yes, fill = Flag::yes;
    Edge edge = edge_of_layout;
    std::uint32_t spare = 0;
    Run variants{};
};

struct DetailRecord {
    Text kind{}, text{};
    std::uint32_t pack = no_pack;
};

/// Says whether a block stands in water when its state has no `waterlogged` property.
enum class Waterlogged : std::uint32_t { no, by_default, always };

struct BlockRecord {
    std::uint32_t id = 0;
    Text name{}, key{}, model{};
    std::array<std::uint32_t, 6> faces{};
    std::uint32_t all = 0;
    Run properties{}, slots{};
    Run values{};  ///< These lie in the table of properties.
    Run variants{}, parts{};
    Color tint{};
    Flag defaults{};  ///< A property that a state leaves out has the first of its values.
    Waterlogged waterlogged{};
    Fluid fluid{};
    Flag joins{};
    Text why_code{};
};

/// A condition is a run of tests, each naming the next. It holds if it ends just past its last test, and not further.
struct TestRecord {
    std::uint32_t value = 0;
    Flag negated{};
    std::uint32_t pass = 0, fail = 0;
};

struct PartRecord {
    Run when{}, choices{};
    StateKind kind{};
    float fluid_height = 0;
};

struct ChoiceRecord {
    std::uint32_t mesh = 0, weight = 0;
};

struct MeshRecord {
    std::uint32_t shape = 0, covers = 0, passes = 0;
    Run textures{};  ///< A quad's slot is an index into these.
    Run tints{};
};

struct TintRecord {
    std::int32_t index = 0;
    TintKind kind{};
    Color color{};
};

/// Only the texels with x <= y can be reached. They are stored row by row, each as RRGGBB in lower-case hex.
struct ColorMapRecord {
    TintKind kind{};
    Text texels{};
};

struct ItemRecord {
    Text key{};
    std::uint32_t mesh = 0;
    StateKind kind{};
    std::uint32_t display = 0;
    Flag front_lit{};
    Text why_code{};
};

/// Holds the numbers of a Display.
using Pose = std::array<float, 9>;
inline constexpr Pose unposed{0, 0, 0, 0, 0, 0, 1, 1, 1};

struct DisplayRecord {
    std::array<Pose, 9> poses{};  ///< These are in the order of DisplayContext.
};

struct ShapeRecord {
    Run quads{};
};

/// Has the values of Face, but the JSON spells them as models do: "up" and "down" for "top" and "bottom".
enum class Side : std::uint32_t { none = 0xFFFFFFFF };

struct QuadRecord {
    std::array<std::array<float, 3>, 4> positions{};
    Quad::Uvs uvs{};
    std::uint32_t slot = 0;
    Side cull{}, facing{};
    std::int32_t tint = 0;
    Flag shade{}, occlusion{};
    std::uint32_t light = 0;
    Flag two_sided{};
};

struct SlotRecord {
    Text name{};
    std::uint32_t texture = 0;
};

struct PropertyRecord {
    Text key{}, value{};
};

struct MessageRecord {
    Text code{}, text{}, file{};
    std::uint32_t line = 0, texture = 0;
    std::uint32_t block = no_block;  ///< This is the block's id, not its index.
};

static_assert(sizeof(HeaderRecord) == 24 && sizeof(TableRecord) == 16 && sizeof(LayoutRecord) == 112 &&
                  sizeof(TextureRecord) == 104 && sizeof(BlockRecord) == 124,
              "records have no padding");

/// Each row gives a table's tag, its record and its member of Tables. A file holds them in this order.
#define ATLASBAKE_TABLES(X)                    \
    X("LAYO", LayoutRecord, layout)            \
    X("IMAG", ImageRecord, images)             \
    X("FILE", Text, files)                     \
    X("PACK", PackRecord, packs)               \
    X("TEXT", TextureRecord, textures)         \
    X("TNAM", std::uint32_t, textures_by_name) \
    X("STEP", Step, steps)                     \
    X("DETL", DetailRecord, details)           \
    X("TILE", TileSource, tiles)               \
    X("BLOK", BlockRecord, blocks)             \
    X("BNAM", std::uint32_t, blocks_by_name)   \
    X("BKEY", std::uint32_t, blocks_by_key)    \
    X("PROP", PropertyRecord, properties)      \
    X("NOTI", MessageRecord, notices)          \
    X("PROB", MessageRecord, problems)         \
    X("VARI", Variant, variants)               \
    X("SLOT", SlotRecord, slots)               \
    X("PART", PartRecord, parts)               \
    X("TEST", TestRecord, tests)               \
    X("CHOI", ChoiceRecord, choices)           \
    X("MESH", MeshRecord, meshes)              \
    X("MTEX", std::uint32_t, mesh_textures)    \
    X("SHAP", ShapeRecord, shapes)             \
    X("QUAD", QuadRecord, quads)               \
    X("RECT", TexelRect, rects)                \
    X("TINT", TintRecord, tints)               \
    X("CMAP", ColorMapRecord, color_maps)      \
    X("ITEM", ItemRecord, items)               \
    X("DISP", DisplayRecord, displays)         \
    X("STRS", char, strings)

/// `Of` is a view for the reader and a vector for the builder.
template <template <class> class Of>
struct Tables {
#define ATLASBAKE_MEMBER(tag, Record, name) Of<Record> name;
    ATLASBAKE_TABLES(ATLASBAKE_MEMBER)

    template <class Visit>
    void for_each(Visit visit) {
#define ATLASBAKE_VISIT(tag, Record, name) visit(tag, name);
        ATLASBAKE_TABLES(ATLASBAKE_VISIT)
    }
};

struct TableBytes {
    const std::uint8_t* first;
    std::uint32_t count, stride;

    /// Copies as much of a record as the file has. The copy makes alignment irrelevant.
    void copy(std::uint32_t index, void* out, std::size_t size) const;
};

template <class Record>
struct TableView : TableBytes {
    /// Returns a record of defaults if the index is out of range.
    Record operator[](std::uint32_t index) const {
#ifndef __OPTIMIZE_SIZE__
        // With no call that sees its address, the record lives in registers, and only the fields in use are read.
        Record whole;
        if (index < count && stride >= sizeof whole) {
            std::memcpy(static_cast<void*>(&whole), first + std::size_t{index} * stride, sizeof whole);
        } else {
            whole = padded(index);
        }
        return whole;
#else
        return padded(index);
#endif
    }

private:
    Record padded(std::uint32_t index) const {
        Record record{};
        copy(index, &record, sizeof record);
        return record;
    }
};

/// Holds the u and v of two corners, which fill a vector register.
using UvPair = std::array<float, 4>;

/// Holds what a quad needs to know of its texture.
struct Shown {
    UvPair least, size;
    std::uint32_t page;
    Alpha alpha;
};

/// Every offset, index and enum in a Manifest has been checked.
struct Manifest : Facts, Tables<TableView> {
    File file;
    LayoutRecord record;  ///< This is the one record of `layout`.

    State water{};               ///< Waterlogged blocks hold this.
    UvPair flip{};               ///< This is 1 where the origin turns a coordinate around, and otherwise 0.
    std::vector<Shown> shown{};  ///< There is one for each texture.

    std::string_view text(Text text) const {
        return {text.size == 0 ? "" : reinterpret_cast<const char*>(strings.first) + text.offset, text.size};
    }
};

/// Lets the baker and the extras work on the records themselves.
struct AtlasAccess {
    /// The error's message leaves the file's name to the caller.
    static Result<Atlas> open(const File& file);
    /// Returns an empty Atlas, which must be assigned to before any query.
    static Atlas none() { return Atlas(nullptr); }
    static const Manifest& manifest(const Atlas& atlas) { return atlas.manifest(); }
    /// Writes only as much of each Quad as the C API's first struct has, if that is the `stride`.
    static std::uint32_t write_quads(const Atlas& atlas, const State& state, const Position* position, void* out,
                                     std::uint32_t capacity, std::uint32_t visible, std::size_t stride) {
        return atlas.write_quads(state, position, out, capacity, visible, stride);
    }
};

/// A property that is left out has the first of its values if the block has defaults, or if `takes_first` is set.
State find_state(const Manifest& manifest, std::uint32_t block_index, std::string_view properties, bool takes_first);
/// Gives a quad its texture, and the UVs that follow from its `uvs`.
void show_texture(const Manifest& manifest, std::uint32_t texture, Quad& quad);
/// Adds a mesh's quad count, passes and sides to a state's.
void add_mesh(const Manifest& manifest, std::uint32_t mesh, State& state);

Error newer_version_error(std::uint32_t version);

}  // namespace atlasbake::detail

inline const atlasbake::detail::Manifest& atlasbake::Atlas::manifest() const {
    return static_cast<const detail::Manifest&>(*facts_);
}
