// Checks a binary manifest once, so that no query has to.
#include <cstddef>
#include <numeric>

#include "file.hpp"
#include "manifest_layout.hpp"

namespace atlasbake::detail {
namespace {

Error damaged(const char* part) {
    return make_error(ErrorCode::malformed, "the manifest is damaged (%s); bake it again", part);
}

/// False if the table is there but unsound.
bool find_table(Bytes file, std::uint32_t table_count, const char* tag, TableBytes& table) {
    for (std::size_t index = 0; index < table_count; ++index) {
        const auto entry = read_at<TableRecord>(file, sizeof(HeaderRecord) + index * sizeof(TableRecord));
        if (std::memcmp(entry.tag.data(), tag, entry.tag.size()) != 0) continue;
        if (entry.stride == 0 || !holds(file, entry.offset, std::uint64_t{entry.count} * entry.stride)) return false;
        table = {byte_at(file, entry.offset), entry.count, entry.stride};
        break;
    }
    return true;
}

bool sound_geometry(const LayoutRecord& layout) {
    if (layout.kind > LayoutKind::packed || layout.edge > Edge::wrap || layout.origin > Origin::top_left) return false;
    for (const std::uint32_t size : {layout.tile_width, layout.tile_height, layout.columns, layout.rows}) {
        if (size == 0 || size > max_page_side) return false;
    }
    const bool is_packed = layout.kind == LayoutKind::packed;
    const std::uint64_t width =
        is_packed ? layout.page_width : (layout.tile_width + 2ULL * layout.gutter) * layout.columns;
    const std::uint64_t height =
        is_packed ? layout.page_height : (layout.tile_height + 2ULL * layout.gutter) * layout.rows;
    const std::uint32_t cells = layout.columns * layout.rows;
    if (width > max_page_side || height > max_page_side || layout.tiles == 0 || layout.tiles > max_tiles) return false;
    if (is_packed ? layout.pages > layout.tiles : layout.pages != (layout.tiles + cells - 1) / cells) return false;
    if (layout.levels == 0 || layout.levels > 16 || std::max(width, height) >> (layout.levels - 1) == 0) return false;
    if (layout.kind == LayoutKind::layers) return cells == 1 && layout.gutter == 0;
    const std::uint32_t coarsest = 1U << (layout.levels - 1);
    if (!is_packed) return (layout.tile_width | layout.tile_height | layout.gutter) % coarsest == 0;
    return cells == 1 && layout.gutter % coarsest == 0 && layout.gutter <= max_page_side &&
           (layout.alignment == coarsest || layout.alignment == 4 * coarsest) &&
           (width | height) % layout.alignment == 0;
}

bool sound_rects(const Manifest& manifest) {
    const Layout& layout = manifest.geometry;
    const auto fits = [&](std::uint32_t at, std::uint32_t size, std::uint32_t page) {
        return at >= layout.gutter && (at - layout.gutter) % layout.packing.alignment == 0 && size != 0 &&
               std::uint64_t{at} + size + layout.gutter <= page;
    };
    for (std::uint32_t tile = 0; tile < layout.tiles; ++tile) {
        const TexelRect rect = manifest.rects[tile];
        if (rect.page >= layout.pages || !fits(rect.x, rect.width, layout.page_width()) ||
            !fits(rect.y, rect.height, layout.page_height()))
            return false;
    }
    // A block of a compressed image may not be shared, or reading a tile would leave its page.
    for (std::uint32_t index = 0; index < manifest.images.count; ++index) {
        if (manifest.images[index].encoding != Encoding::rgba8 && layout.packing.alignment >> layout.levels == 0)
            return false;
    }
    return true;
}

Layout to_layout(const LayoutRecord& r, const TableBytes& rects) {
    Layout layout{r.kind, r.tile_width, r.tile_height, r.gutter, r.edge, r.columns, r.rows, r.pages, r.tiles, r.levels};
    layout.origin = r.origin;
    layout.alpha_cutoff = r.alpha_cutoff;
    layout.requested_tile_width = r.requested_tile_width != 0 ? r.requested_tile_width : r.tile_width;
    layout.requested_tile_height = r.requested_tile_height != 0 ? r.requested_tile_height : r.tile_height;
    layout.hash = r.hash;
    layout.packing = {r.page_width, r.page_height, r.alignment, rects.stride, rects.first};
    return layout;
}

/// What a 32-bit field, or the two at that place, must be.
enum class Must : std::uint8_t { be_text, be_index, be_index_or_none, be_run, be_tile, be_at_most, be_from_1_to };

struct Rule {
    char table[5];
    std::uint8_t offset;
    Must must;
    char target[5];
    std::uint32_t most = 0;  ///< for a run, its length, if that has a limit
    std::uint8_t more = 0;   ///< how many fields after it are of the same kind
};

#define ATLASBAKE_AT(Record, field) static_cast<std::uint8_t>(offsetof(Record, field))

// Unknown maps, containers and encodings pass: a later writer may add them beside ones that we can load.
constexpr Rule rules[] = {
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
    {"CHOI", ATLASBAKE_AT(ChoiceRecord, mesh), Must::be_index, "MESH"},
    {"CHOI", ATLASBAKE_AT(ChoiceRecord, weight), Must::be_from_1_to, "", max_weight},
    {"MESH", ATLASBAKE_AT(MeshRecord, shape), Must::be_index, "SHAP"},
    {"MESH", ATLASBAKE_AT(MeshRecord, textures), Must::be_run, "MTEX"},
    {"MTEX", 0, Must::be_index, "TEXT"},
    {"SHAP", 0, Must::be_run, "QUAD", 1 << 16},
    {"QUAD", ATLASBAKE_AT(QuadRecord, cull), Must::be_index_or_none, "", 6},
    {"QUAD", ATLASBAKE_AT(QuadRecord, facing), Must::be_at_most, "", 5},
};

#undef ATLASBAKE_AT

bool keeps(const Rule& rule, Run field, const TableBytes& target, std::uint32_t tiles) {
    const std::uint64_t end = std::uint64_t{field.first} + field.count;
    switch (rule.must) {
    case Must::be_text: return field.count == 0 || (end < target.count && target.first[end] == 0);
    case Must::be_index: return field.first < target.count;
    case Must::be_index_or_none: return field.first + 1 <= std::max(target.count, rule.most);
    case Must::be_run: return end <= target.count && (rule.most == 0 || field.count <= rule.most);
    case Must::be_tile: return field.first < tiles;
    case Must::be_at_most: return field.first <= rule.most;
    case Must::be_from_1_to: return field.first - 1 < rule.most;
    }
    return false;
}

/// The tag of the first table that breaks a rule, or null.
const char* broken_table(Bytes file, std::uint32_t table_count, std::uint32_t tiles) {
    for (const Rule& rule : rules) {
        TableBytes table{}, target{};
        find_table(file, table_count, rule.table, table);
        find_table(file, table_count, rule.target, target);
        const std::uint32_t size = rule.must == Must::be_text ? sizeof(Text) : sizeof(std::uint32_t);
        for (std::uint32_t field = 0; field <= rule.more; ++field) {
            const std::uint32_t offset = rule.offset + field * size;
            const std::uint32_t stored =
                std::min<std::uint32_t>(table.stride - std::min(offset, table.stride), sizeof(Run));
            if (stored == 0 && rule.must == Must::be_index_or_none) continue;
            for (std::uint32_t index = 0; index < table.count; ++index) {
                Run value;
                const std::uint8_t* const at =
                    table.first + std::size_t{index} * table.stride + std::min(offset, table.stride);
                stored == sizeof value ? std::memcpy(static_cast<void*>(&value), at, sizeof value)
                                       : std::memcpy(static_cast<void*>(&value), at, stored);
                if (!keeps(rule, value, target, tiles)) return rule.table;
            }
        }
    }
    return nullptr;
}

bool counts_agree(const Manifest& m) {
    // Textures that shared steps or variants could make the lookup texture far larger than the file.
    std::uint64_t steps = 0, variants = 0;
    for (std::uint32_t id = 0; id < m.textures.count; ++id) {
        const TextureRecord texture = m.textures[id];
        if (texture.steps.first != steps) return false;
        steps += texture.steps.count;
        variants += texture.variants.count;
    }
    return variants <= m.variants.count && m.images.count != 0 && m.textures.count != 0 &&
           (m.tiles.count == 0 || m.tiles.count == m.geometry.tiles) && m.textures_by_name.count == m.textures.count &&
           m.blocks_by_name.count == m.blocks.count && m.blocks_by_key.count == m.blocks.count;
}

/// 0 if a loop is too long for the 32 bits that the shader has for it.
std::uint32_t common_cycle(const Manifest& manifest) {
    std::uint64_t cycle = 1;
    for (std::uint32_t id = 0; id < manifest.textures.count; ++id) {
        const TextureRecord texture = manifest.textures[id];
        std::uint64_t loop = 0;
        for (std::uint32_t step = 0; step < texture.steps.count; ++step)
            loop += manifest.steps[texture.steps.first + step].ticks;
        if (loop > UINT32_MAX) return 0;
        if (loop != 0) cycle = std::min<std::uint64_t>(std::lcm(cycle, loop), max_cycle_ticks);
    }
    return static_cast<std::uint32_t>(cycle);
}

}  // namespace

void TableBytes::copy(std::uint32_t index, void* out, std::size_t size) const {
    if (index < count) std::memcpy(out, first + std::size_t{index} * stride, std::min<std::size_t>(stride, size));
}

Error newer_version_error(std::uint32_t version) {
    return make_error(ErrorCode::newer_version,
                      "the manifest has format version %u and this runtime reads up to %u; update the runtime", version,
                      manifest_version);
}

static Result<void> read_manifest(Manifest& manifest) {
    const Bytes file = manifest.file.bytes;
    if (!starts_with(file, manifest_magic)) {
        return make_error(ErrorCode::malformed, "this is not an atlasbake manifest; give the .atlas file of a bake");
    }
    const auto header = read_at<HeaderRecord>(file, 0);
    if (header.version > manifest_version) return newer_version_error(header.version);
    if (header.size != file.size) {
        return make_error(ErrorCode::malformed,
                          "the manifest is cut off or has the wrong length; bake or copy it again");
    }

    bool found =
        header.version != 0 && holds(file, sizeof header, std::uint64_t{header.table_count} * sizeof(TableRecord));
    manifest.for_each(
        [&](const char* tag, TableBytes& table) { found = found && find_table(file, header.table_count, tag, table); });
    if (!found || manifest.strings.stride > 1) return damaged("directory");
    if (!sound_geometry(manifest.layout[0])) return damaged("layout");
    manifest.geometry = to_layout(manifest.layout[0], manifest.rects);
    if (manifest.geometry.kind == LayoutKind::packed &&
        (manifest.rects.stride < sizeof(TexelRect) || !sound_rects(manifest)))
        return damaged("RECT");
    if (const char* table = broken_table(file, header.table_count, manifest.geometry.tiles)) return damaged(table);
    if (!counts_agree(manifest)) return damaged("counts");
    manifest.cycle_ticks = common_cycle(manifest);
    if (manifest.cycle_ticks == 0) return damaged("animations");
    return {};
}

Result<Atlas> AtlasAccess::open(const File& file) {
    const auto manifest = share(new Manifest());
    manifest->file = file;
    if (const auto read = read_manifest(*manifest); !read) return read.error();
    return Atlas(manifest);
}

}  // namespace atlasbake::detail
