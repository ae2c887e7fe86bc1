// The binary manifest, record by record. docs/formats.md specifies it; both must change together.
//
// A header and a directory lead to tables of fixed-size records, so a reader queries the file in place. A later
// writer may add tables, or fields at the end of a record: readers skip unknown tags and step by the stored stride.
#pragma once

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
inline constexpr std::uint32_t manifest_version = 1;

/// Names under this prefix are the baker's own: the placeholder, and ids that a lock file keeps free.
inline constexpr std::string_view reserved_prefix = "atlasbake:";

inline bool is_reserved(std::string_view name) {
    return name.substr(0, reserved_prefix.size()) == reserved_prefix;
}

inline constexpr std::uint32_t max_page_side = 32768;
inline constexpr std::uint32_t max_tiles = 1U << 22;

struct HeaderRecord {
    std::array<char, 8> magic;
    std::uint32_t version, size, table_count, reserved;
};

struct TableRecord {
    std::array<char, 4> tag;
    std::uint32_t offset, count, stride;
};

/// UTF-8 in the string table, followed there by a NUL.
struct Text {
    std::uint32_t offset, size;
};

struct LayoutRecord {
    std::uint32_t kind, tile_width, tile_height, gutter, edge, columns, rows, pages, tiles, levels, origin;
    std::uint32_t requested_tile_width, requested_tile_height, reserved;
    double alpha_cutoff;
    std::uint64_t hash, content_id;
    Text animation_map_file;
};

struct ImageRecord {
    std::uint32_t map, container, encoding, zstd, first_file, file_count;
};

struct PackRecord {
    Text name, kind;
    std::uint32_t resolution, textures, tiles;
};

struct TextureRecord {
    Text name, path;
    std::uint32_t tile, alpha, uses, pack;
    std::uint32_t first_step, step_count, first_detail, detail_count;
    Color mean_color, animation_map_texel;
    std::uint32_t interpolate, reserved;
    double alpha_cutoff;
    std::uint64_t pixel_hash;
};

struct DetailRecord {
    Text kind, text;
    std::uint32_t pack;
};

struct BlockRecord {
    std::uint32_t id;
    Text name, key, model;
    std::array<std::uint32_t, 6> faces;
    std::uint32_t all, first_property, property_count;
};

struct PropertyRecord {
    Text key, value;
};

struct MessageRecord {
    Text code, text, file;
    std::uint32_t line, texture;
};

static_assert(sizeof(HeaderRecord) == 24 && sizeof(TableRecord) == 16 && sizeof(LayoutRecord) == 88 &&
                  sizeof(TextureRecord) == 80 && sizeof(BlockRecord) == 64,
              "records have no padding");

/// Every table of version 1. `Of` is a view for the reader and a vector for the builder.
template <template <class> class Of>
struct Tables {
    Of<LayoutRecord> layout;
    Of<ImageRecord> images;
    Of<Text> files;
    Of<PackRecord> packs;
    Of<TextureRecord> textures;
    Of<std::uint32_t> textures_by_name;
    Of<Step> steps;
    Of<DetailRecord> details;
    Of<TileSource> tiles;
    Of<BlockRecord> blocks;
    Of<std::uint32_t> blocks_by_name, blocks_by_key;
    Of<PropertyRecord> properties;
    Of<MessageRecord> notices, problems;
    Of<char> strings;

    template <class Visit>
    void for_each(Visit visit) {
        visit("LAYO", layout);
        visit("IMAG", images);
        visit("FILE", files);
        visit("PACK", packs);
        visit("TEXT", textures);
        visit("TNAM", textures_by_name);
        visit("STEP", steps);
        visit("DETL", details);
        visit("TILE", tiles);
        visit("BLOK", blocks);
        visit("BNAM", blocks_by_name);
        visit("BKEY", blocks_by_key);
        visit("PROP", properties);
        visit("NOTI", notices);
        visit("PROB", problems);
        visit("STRS", strings);
    }
};

struct TableBytes {
    const std::uint8_t* first = nullptr;
    std::uint32_t count = 0, stride = 0;
};

template <class Record>
struct TableView : TableBytes {
    static constexpr std::uint32_t record_size = sizeof(Record);

    /// Zeroes when out of range. The copy makes alignment irrelevant.
    Record operator[](std::uint32_t index) const {
        Record record{};
        if (index < count) std::memcpy(&record, first + std::size_t{index} * stride, sizeof record);
        return record;
    }
};

/// A manifest whose every offset, index and enum has been checked.
struct Manifest : Tables<TableView> {
    File file;
    Layout geometry;
    std::uint32_t cycle_ticks = 1;

    std::string_view text(Text text) const {
        return text.size == 0 ? ""
                              : std::string_view(reinterpret_cast<const char*>(strings.first) + text.offset, text.size);
    }
};

Error newer_version_error(std::uint32_t version);

/// Fills in `manifest` from its `file`. The error's message leaves the file's name to the caller.
Result<void> read_manifest(Manifest& manifest);

}  // namespace atlasbake::detail
