// Lists what a manifest's fields must keep to. The runtime and both packages refuse a file that breaks a rule.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "manifest_layout.hpp"

namespace atlasbake::detail {

#define ATLASBAKE_TAG(tag, Record, name) tag,
/// The last tag is empty, and stands for no table.
inline constexpr char table_tags[][5] = {ATLASBAKE_TABLES(ATLASBAKE_TAG) ""};
inline constexpr std::size_t table_count = std::size(table_tags) - 1;

/// A table is written as its tag and kept as its index, which makes the runtime smaller.
struct TableId {
    constexpr TableId(const char* wanted) {
        while (std::string_view(wanted) != tag()) ++index;
    }
    constexpr const char* tag() const { return table_tags[index]; }

    std::uint8_t index = 0;
};

/// A text or a run takes two 32-bit fields, and the rest take one.
enum class Must : std::uint8_t { be_text, be_index, be_index_or_none, be_run, be_tile, be_at_most, be_from_1_to };

struct Rule {
    constexpr Rule(TableId in, std::uint8_t at, Must be, TableId into, std::uint32_t limit = 0, std::uint8_t others = 0)
        : table(in), offset(at), target(into), must(be), more(others & 15), most(limit) {}

    TableId table;
    std::uint8_t offset;
    TableId target;
    Must must : 4;
    std::uint8_t more : 4;  ///< The rule also applies to this many fields that follow.
    std::uint32_t most;     ///< For a run this limits the length, unless it is 0.
};

#define ATLASBAKE_AT(Record, field) static_cast<std::uint8_t>(offsetof(Record, field))

// Unknown maps, containers and encodings pass: a later writer may add them beside ones that we can load.
inline constexpr Rule rules[] = {
    {"LAYO", ATLASBAKE_AT(LayoutRecord, animation_map_file), Must::be_text, "STRS"},
    {"IMAG", ATLASBAKE_AT(ImageRecord, files), Must::be_run, "FILE"},
    {"IMAG", ATLASBAKE_AT(ImageRecord, files.count), Must::be_from_1_to, "", UINT32_MAX},
    {"FILE", 0, Must::be_text, "STRS"},
    {"PACK", ATLASBAKE_AT(PackRecord, name), Must::be_text, "STRS", 0, 1},
    {"TEXT", ATLASBAKE_AT(TextureRecord, name), Must::be_text, "STRS", 0, 1},
    {"TEXT", ATLASBAKE_AT(TextureRecord, tile), Must::be_tile, ""},
    {"TEXT", ATLASBAKE_AT(TextureRecord, alpha), Must::be_at_most, "", 2},
    {"TEXT", ATLASBAKE_AT(TextureRecord, pack), Must::be_index_or_none, "PACK"},
    {"TEXT", ATLASBAKE_AT(TextureRecord, steps), Must::be_run, "STEP"},
    {"TEXT", ATLASBAKE_AT(TextureRecord, details), Must::be_run, "DETL"},
    {"TEXT", ATLASBAKE_AT(TextureRecord, variants), Must::be_run, "VARI", max_variants},
    {"TNAM", 0, Must::be_index, "TEXT"},
    {"STEP", ATLASBAKE_AT(Step, tile), Must::be_tile, ""},
    {"STEP", ATLASBAKE_AT(Step, ticks), Must::be_from_1_to, "", UINT32_MAX},
    {"DETL", ATLASBAKE_AT(DetailRecord, kind), Must::be_text, "STRS", 0, 1},
    {"DETL", ATLASBAKE_AT(DetailRecord, pack), Must::be_index_or_none, "PACK"},
    {"TILE", ATLASBAKE_AT(TileSource, texture), Must::be_index, "TEXT"},
    {"BLOK", ATLASBAKE_AT(BlockRecord, name), Must::be_text, "STRS", 0, 2},
    {"BLOK", ATLASBAKE_AT(BlockRecord, faces), Must::be_index, "TEXT", 0, 6},
    {"BLOK", ATLASBAKE_AT(BlockRecord, properties), Must::be_run, "PROP"},
    {"BLOK", ATLASBAKE_AT(BlockRecord, slots), Must::be_run, "SLOT"},
    {"BLOK", ATLASBAKE_AT(BlockRecord, values), Must::be_run, "PROP", max_values},
    {"BLOK", ATLASBAKE_AT(BlockRecord, variants), Must::be_run, "PART"},
    {"BLOK", ATLASBAKE_AT(BlockRecord, parts), Must::be_run, "PART", max_parts},
    {"BLOK", ATLASBAKE_AT(BlockRecord, waterlogged), Must::be_at_most, "", 2},
    {"BLOK", ATLASBAKE_AT(BlockRecord, fluid), Must::be_at_most, "", 3},
    {"BLOK", ATLASBAKE_AT(BlockRecord, why_code), Must::be_text, "STRS"},
    {"BNAM", 0, Must::be_index, "BLOK"},
    {"BKEY", 0, Must::be_index, "BLOK"},
    {"PROP", ATLASBAKE_AT(PropertyRecord, key), Must::be_text, "STRS", 0, 1},
    {"NOTI", ATLASBAKE_AT(MessageRecord, code), Must::be_text, "STRS", 0, 2},
    {"NOTI", ATLASBAKE_AT(MessageRecord, texture), Must::be_index, "TEXT"},
    {"PROB", ATLASBAKE_AT(MessageRecord, code), Must::be_text, "STRS", 0, 2},
    {"PROB", ATLASBAKE_AT(MessageRecord, texture), Must::be_index, "TEXT"},
    {"VARI", ATLASBAKE_AT(Variant, texture), Must::be_index, "TEXT"},
    {"VARI", ATLASBAKE_AT(Variant, weight), Must::be_from_1_to, "", max_weight},
    {"SLOT", ATLASBAKE_AT(SlotRecord, name), Must::be_text, "STRS"},
    {"SLOT", ATLASBAKE_AT(SlotRecord, texture), Must::be_index, "TEXT"},
    {"PART", ATLASBAKE_AT(PartRecord, when), Must::be_run, "TEST"},
    {"PART", ATLASBAKE_AT(PartRecord, choices), Must::be_run, "CHOI", max_variants},
    {"PART", ATLASBAKE_AT(PartRecord, kind), Must::be_at_most, "", 3},
    {"CHOI", ATLASBAKE_AT(ChoiceRecord, mesh), Must::be_index, "MESH"},
    {"CHOI", ATLASBAKE_AT(ChoiceRecord, weight), Must::be_from_1_to, "", max_weight},
    {"MESH", ATLASBAKE_AT(MeshRecord, shape), Must::be_index, "SHAP"},
    {"MESH", ATLASBAKE_AT(MeshRecord, textures), Must::be_run, "MTEX"},
    {"MESH", ATLASBAKE_AT(MeshRecord, tints), Must::be_run, "TINT"},
    {"MTEX", 0, Must::be_index, "TEXT"},
    {"SHAP", 0, Must::be_run, "QUAD", 1 << 16},
    {"QUAD", ATLASBAKE_AT(QuadRecord, cull), Must::be_index_or_none, "", 6},
    {"QUAD", ATLASBAKE_AT(QuadRecord, facing), Must::be_at_most, "", 5},
    {"TINT", ATLASBAKE_AT(TintRecord, kind), Must::be_at_most, "", 5},
    {"CMAP", ATLASBAKE_AT(ColorMapRecord, texels), Must::be_text, "STRS"},
    {"ITEM", ATLASBAKE_AT(ItemRecord, key), Must::be_text, "STRS"},
    {"ITEM", ATLASBAKE_AT(ItemRecord, mesh), Must::be_index, "MESH"},
    {"ITEM", ATLASBAKE_AT(ItemRecord, kind), Must::be_at_most, "", 3},
    {"ITEM", ATLASBAKE_AT(ItemRecord, display), Must::be_index, "DISP"},
    {"ITEM", ATLASBAKE_AT(ItemRecord, why_code), Must::be_text, "STRS"},
};

#undef ATLASBAKE_AT

}  // namespace atlasbake::detail
