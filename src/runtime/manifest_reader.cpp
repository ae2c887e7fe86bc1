// Checks a binary manifest once, so that no query has to.
#include <array>
#include <cstddef>
#include <iterator>
#include <numeric>

#include "file.hpp"
#include "manifest_layout.hpp"
#include "manifest_rules.hpp"

namespace atlasbake::detail {
namespace {

/// Holds the tables in the order of table_tags.
using Directory = std::array<TableBytes, std::size(table_tags)>;

/// Returns false if a table that we know lies outside the file. Of two entries with one tag, the first counts.
bool read_directory(Bytes file, std::uint32_t entries, Directory& tables) {
    if (!holds(file, sizeof(HeaderRecord), std::uint64_t{entries} * sizeof(TableRecord))) return false;
    for (std::size_t index = 0; index < entries; ++index) {
        const auto entry = read_at<TableRecord>(file, sizeof(HeaderRecord) + index * sizeof(TableRecord));
        for (std::size_t id = 0; id < table_count; ++id) {
            if (tables[id].stride != 0 || std::memcmp(entry.tag.data(), table_tags[id], entry.tag.size()) != 0)
                continue;
            if (entry.stride == 0 || !holds(file, entry.offset, std::uint64_t{entry.count} * entry.stride))
                return false;
            tables[id] = {byte_at(file, entry.offset), entry.count, entry.stride};
        }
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

/// Returns the tag of the first table that breaks a rule, or null.
const char* broken_table(const Directory& tables, std::uint32_t tiles) {
    for (const Rule& rule : rules) {
        const TableBytes &table = tables[rule.table.index], &target = tables[rule.target.index];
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
                if (!keeps(rule, value, target, tiles)) return rule.table.tag();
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

/// Returns the ticks after which all animations start over together, or 0 if one's loop is too long for the shader's 32
/// bits.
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

/// Finds once what a mesher would otherwise work out for every quad.
void prepare_for_quads(Manifest& m) {
    std::vector<Shown>(m.textures.count).swap(m.shown);
    for (std::uint32_t id = 0; id < m.textures.count; ++id) {
        const TextureRecord texture = m.textures[id];
        const UvRect rect = m.geometry.uv(texture.tile);
        const float width = rect.u1 - rect.u0, height = rect.v1 - rect.v0;
        m.shown[id] = {{rect.u0, rect.v0, rect.u0, rect.v0}, {width, height, width, height}, rect.page, texture.alpha};
    }
    if (m.geometry.origin == Origin::bottom_left) m.flip[1] = m.flip[3] = 1;
    std::uint32_t water = 0;
    while (water < m.blocks.count && m.blocks[water].fluid != Fluid::water) ++water;
    m.water = find_state(m, water, {}, true);
}

/// Fills in the manifest from its file, and returns the name of the part that is damaged, or null.
const char* read_tables(Manifest& manifest, const HeaderRecord& header) {
    Directory tables{};
    if (header.version == 0 || !read_directory(manifest.file.bytes, header.table_count, tables)) return "directory";
    Tables<TableView>& views = manifest;
    static_assert(sizeof views == table_count * sizeof(TableBytes));
    std::memcpy(static_cast<void*>(&views), tables.data(), sizeof views);
    if (manifest.strings.stride > 1) return "directory";
    const LayoutRecord& layout = manifest.record;
    manifest.layout.copy(0, &manifest.record, sizeof layout);
    if (!sound_geometry(layout)) return "layout";
    static_cast<Facts&>(manifest) = {to_layout(layout, manifest.rects),
                                     layout.content_id,
                                     manifest.textures.count,
                                     manifest.blocks.count,
                                     manifest.items.count,
                                     manifest.packs.count,
                                     manifest.images.count,
                                     manifest.notices.count,
                                     manifest.problems.count,
                                     1};
    if (layout.kind == LayoutKind::packed && (manifest.rects.stride < sizeof(TexelRect) || !sound_rects(manifest)))
        return "RECT";
    if (const char* table = broken_table(tables, layout.tiles)) return table;
    if (!counts_agree(manifest)) return "counts";
    prepare_for_quads(manifest);
    manifest.cycle_ticks = common_cycle(manifest);
    return manifest.cycle_ticks == 0 ? "animations" : nullptr;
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

Result<Atlas> AtlasAccess::open(const File& file) {
    if (!starts_with(file.bytes, manifest_magic)) {
        return make_error(ErrorCode::malformed, "this is not an atlasbake manifest; give the .atlas file of a bake");
    }
    const auto header = read_at<HeaderRecord>(file.bytes, 0);
    if (header.version > manifest_version) return newer_version_error(header.version);
    if (header.size != file.bytes.size) {
        return make_error(ErrorCode::malformed,
                          "the manifest is cut off or has the wrong length; bake or copy it again");
    }

    const auto manifest = share(new Manifest{{}, {}, file, {}});
    if (const char* part = read_tables(*manifest, header))
        return make_error(ErrorCode::malformed, "the manifest is damaged (%s); bake it again", part);
    return Atlas(manifest);
}

}  // namespace atlasbake::detail
