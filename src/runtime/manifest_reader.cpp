// Checks a binary manifest once, so that no query has to.
#include <numeric>

#include "file.hpp"
#include "manifest_layout.hpp"

namespace atlasbake::detail {
namespace {

Error damaged(std::string_view part) {
    return make_error(ErrorCode::malformed, {"the manifest is damaged (", part, "); bake it again"});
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
    if (layout.kind > LayoutKind::grid || layout.edge > Edge::wrap || layout.origin > Origin::top_left) return false;
    for (const std::uint32_t size : {layout.tile_width, layout.tile_height, layout.columns, layout.rows}) {
        if (size == 0 || size > max_page_side) return false;
    }
    const std::uint64_t width = (layout.tile_width + 2ULL * layout.gutter) * layout.columns;
    const std::uint64_t height = (layout.tile_height + 2ULL * layout.gutter) * layout.rows;
    const std::uint32_t cells = layout.columns * layout.rows;
    if (width > max_page_side || height > max_page_side || layout.tiles == 0 || layout.tiles > max_tiles) return false;
    if (layout.pages != (layout.tiles + cells - 1) / cells) return false;
    if (layout.levels == 0 || layout.levels > 16 || std::max(width, height) >> (layout.levels - 1) == 0) return false;
    if (layout.kind == LayoutKind::layers) return cells == 1 && layout.gutter == 0;
    return (layout.tile_width | layout.tile_height | layout.gutter) % (1U << (layout.levels - 1)) == 0;
}

Layout to_layout(const LayoutRecord& r) {
    Layout layout{r.kind, r.tile_width, r.tile_height, r.gutter, r.edge, r.columns, r.rows, r.pages, r.tiles, r.levels};
    layout.origin = r.origin;
    layout.alpha_cutoff = r.alpha_cutoff;
    layout.requested_tile_width = r.requested_tile_width != 0 ? r.requested_tile_width : r.tile_width;
    layout.requested_tile_height = r.requested_tile_height != 0 ? r.requested_tile_height : r.tile_height;
    layout.hash = r.hash;
    return layout;
}

class Checker {
public:
    explicit Checker(const Manifest& manifest) : m_(manifest) {}

    /// The first unsound part, or null.
    const char* fault() const {
        if (!texts({m_.layout[0].animation_map_file}) || m_.images.count == 0) return "layout";
        if (!all(m_.images) || !all(m_.files)) return "images";
        if (!all(m_.packs) || !all(m_.details)) return "packs";
        if (m_.textures.count == 0 || !all(m_.textures) || !all(m_.steps) || !steps_in_order()) return "textures";
        if ((m_.tiles.count != 0 && m_.tiles.count != m_.geometry.tiles) || !all(m_.tiles)) return "tiles";
        if (!all(m_.variants)) return "variants";
        if (!all(m_.blocks) || !all(m_.properties) || !all(m_.slots)) return "blocks";
        if (!permutes(m_.textures_by_name, m_.textures) || !permutes(m_.blocks_by_name, m_.blocks) ||
            !permutes(m_.blocks_by_key, m_.blocks)) {
            return "name index";
        }
        return all(m_.notices) && all(m_.problems) ? nullptr : "messages";
    }

private:
    template <class Record>
    bool all(const TableView<Record>& table) const {
        for (std::uint32_t index = 0; index < table.count; ++index) {
            if (!sound(table[index])) return false;
        }
        return true;
    }

    bool texts(std::initializer_list<Text> list) const {
        return std::all_of(list.begin(), list.end(), [&](Text text) {
            const std::uint64_t end = std::uint64_t{text.offset} + text.size;
            return text.size == 0 || (end < m_.strings.count && m_.strings.first[end] == 0);
        });
    }

    static bool within(Run run, const TableBytes& table) { return std::uint64_t{run.first} + run.count <= table.count; }

    static bool permutes(const TableView<std::uint32_t>& order, const TableBytes& table) {
        for (std::uint32_t index = 0; index < order.count; ++index) {
            if (order[index] >= table.count) return false;
        }
        return order.count == table.count;
    }

    // Textures that shared steps or variants could make the lookup texture far larger than the file.
    bool steps_in_order() const {
        std::uint64_t next = 0, variants = 0;
        for (std::uint32_t id = 0; id < m_.textures.count; ++id) {
            const TextureRecord texture = m_.textures[id];
            if (texture.steps.first != next) return false;
            next += texture.steps.count;
            variants += texture.variants.count;
        }
        return variants <= m_.variants.count;
    }

    bool known_pack(std::uint32_t pack) const { return pack == no_pack || pack < m_.packs.count; }
    bool sound(Text text) const { return texts({text}); }
    bool sound(const PackRecord& pack) const { return texts({pack.name, pack.kind}); }
    bool sound(const DetailRecord& detail) const {
        return texts({detail.kind, detail.text}) && known_pack(detail.pack);
    }
    bool sound(const PropertyRecord& property) const { return texts({property.key, property.value}); }
    bool sound(Step step) const { return step.tile < m_.geometry.tiles && step.ticks > 0; }
    bool sound(Variant variant) const { return variant.texture < m_.textures.count && variant.weight - 1 < max_weight; }
    bool sound(const SlotRecord& slot) const { return texts({slot.name}) && slot.texture < m_.textures.count; }
    bool sound(TileSource tile) const { return tile.texture < m_.textures.count; }

    bool sound(const MessageRecord& message) const {
        return texts({message.code, message.text, message.file}) && message.texture < m_.textures.count;
    }

    // Unknown maps, containers and encodings pass: a later writer may add them beside ones that we can load.
    bool sound(const ImageRecord& image) const { return image.files.count > 0 && within(image.files, m_.files); }

    bool sound(const TextureRecord& texture) const {
        return texts({texture.name, texture.path}) && texture.tile < m_.geometry.tiles &&
               texture.alpha <= Alpha::translucent && known_pack(texture.pack) && within(texture.steps, m_.steps) &&
               within(texture.details, m_.details) && within(texture.variants, m_.variants) &&
               texture.variants.count <= max_variants;
    }

    bool sound(const BlockRecord& block) const {
        return texts({block.name, block.key, block.model}) && block.all < m_.textures.count &&
               *std::max_element(block.faces.begin(), block.faces.end()) < m_.textures.count &&
               within(block.properties, m_.properties) && within(block.slots, m_.slots);
    }

    const Manifest& m_;
};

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

Error newer_version_error(std::uint32_t version) {
    return make_error(ErrorCode::newer_version,
                      {"the manifest has format version ", version, " and this runtime reads up to ", manifest_version,
                       "; update the runtime"});
}

static Result<void> read_manifest(Manifest& manifest) {
    const Bytes file = manifest.file.bytes;
    if (!starts_with(file, manifest_magic)) {
        return make_error(ErrorCode::malformed, {"this is not an atlasbake manifest; give the .atlas file of a bake"});
    }
    const auto header = read_at<HeaderRecord>(file, 0);
    if (header.version > manifest_version) return newer_version_error(header.version);
    if (header.size != file.size) {
        return make_error(ErrorCode::malformed,
                          {"the manifest is cut off or has the wrong length; bake or copy it again"});
    }

    bool found =
        header.version != 0 && holds(file, sizeof header, std::uint64_t{header.table_count} * sizeof(TableRecord));
    manifest.for_each(
        [&](const char* tag, TableBytes& table) { found = found && find_table(file, header.table_count, tag, table); });
    if (!found || manifest.strings.stride > 1) return damaged("directory");
    if (!sound_geometry(manifest.layout[0])) return damaged("layout");
    manifest.geometry = to_layout(manifest.layout[0]);
    if (const char* fault = Checker(manifest).fault()) return damaged(fault);
    manifest.cycle_ticks = common_cycle(manifest);
    if (manifest.cycle_ticks == 0) return damaged("animations");
    return {};
}

Result<Atlas> AtlasAccess::open(File file) {
    const auto manifest = std::make_shared<Manifest>();
    manifest->file = std::move(file);
    if (const auto read = read_manifest(*manifest); !read) return read.error();
    return Atlas(manifest);
}

}  // namespace atlasbake::detail
