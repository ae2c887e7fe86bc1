#include "atlasbake/atlas.hpp"

#include <cmath>

#include "file.hpp"
#include "manifest_layout.hpp"

namespace atlasbake {
namespace {

using detail::Manifest;

/// Returns the first index in [0, count) that is not `before` the wanted one.
template <class Before>
std::uint32_t lower_bound(std::uint32_t count, Before before) {
    std::uint32_t low = 0;
    while (low < count) {
        const std::uint32_t middle = low + (count - low) / 2;
        if (before(middle)) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/// Returns the index of the record with this name, or the index past the last record if there is none. `offset` is
/// where a record holds its name. An empty `order` means that the records themselves are sorted.
std::uint32_t find_name(const Manifest& manifest, const detail::TableBytes& records,
                        const detail::TableView<std::uint32_t>& order, std::uint32_t offset, std::string_view name) {
    if (name.empty() || records.stride < offset + sizeof(detail::Text)) return records.count;
    const auto index_at = [&](std::uint32_t rank) { return order.count != 0 ? order[rank] : rank; };
    const auto name_at = [&](std::uint32_t rank) {
        detail::Text text{};
        std::memcpy(&text, records.first + std::size_t{index_at(rank)} * records.stride + offset, sizeof text);
        return manifest.text(text);
    };
    const std::uint32_t found = lower_bound(records.count, [&](std::uint32_t rank) { return name_at(rank) < name; });
    return found < records.count && name_at(found) == name ? index_at(found) : records.count;
}

std::uint32_t find_block(const Manifest& m, std::string_view name) {
    const std::uint32_t found = find_name(m, m.blocks, m.blocks_by_name, offsetof(detail::BlockRecord, name), name);
    return found < m.blocks.count ? found
                                  : find_name(m, m.blocks, m.blocks_by_key, offsetof(detail::BlockRecord, key), name);
}

detail::TextureRecord texture_record(const Manifest& manifest, std::uint32_t id) {
    return manifest.textures[id < manifest.textures.count ? id : 0];
}

Message message_in(const Manifest& manifest, const detail::TableView<detail::MessageRecord>& table,
                   std::uint32_t index) {
    const detail::MessageRecord record = table[index];
    return {manifest.text(record.code), manifest.text(record.text), manifest.text(record.file), record.line,
            record.texture};
}

Property property_in(const Manifest& manifest, detail::Run run, std::uint32_t index) {
    const detail::PropertyRecord record = manifest.properties[index < run.count ? run.first + index : UINT32_MAX];
    return {manifest.text(record.key), manifest.text(record.value)};
}

bool looks_like_json(Bytes bytes) {
    const std::string_view text(static_cast<const char*>(bytes.data), bytes.size);
    const std::size_t start = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    return start != std::string_view::npos && text[start] == '{';
}

Result<Atlas> open_json(Bytes text, const Decoders& decoders) {
    if (decoders.json == nullptr)
        return detail::make_error(ErrorCode::needs_extras,
                                  "a JSON manifest needs atlasbake::extras::decoders(); or load the .atlas file");
    auto binary = decoders.json(text);
    if (!binary) return binary.error();
    return detail::AtlasAccess::open(detail::owning({}, std::move(*binary)));
}

}  // namespace

Result<Atlas> Atlas::open(const Source& source, const Decoders& decoders) {
    const auto file = detail::open_manifest_file(source);
    if (!file) return file.error();
    Result<Atlas> atlas =
        looks_like_json(file->bytes) ? open_json(file->bytes, decoders) : detail::AtlasAccess::open(*file);
    if (atlas) return *atlas;
    return detail::make_error(atlas.error().code, "%s: %s", file->label.c_str(), atlas.error().message.c_str());
}

std::uint64_t Atlas::bytes() const {
    std::uint64_t total = 0;
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        // A PNG beside a block-compressed file is a copy for people, not what gets uploaded.
        Encoding encoding = Encoding::rgba8;
        for (std::uint32_t index = 0; index < image_count(); ++index) {
            const Image stored = image(index);
            if (stored.map == map && stored.encoding != Encoding::rgba8) encoding = stored.encoding;
        }
        if (has_map(map)) total += layout().bytes(encoding);
    }
    return total;
}

MipFilter Atlas::filter() const {
    const MipFilter stored = manifest().record.filter;
    return stored <= MipFilter::linear_mipmap_linear ? stored : MipFilter::nearest_mipmap_linear;  // a later release's
}

std::uint32_t Atlas::id(std::string_view name) const {
    const Manifest& m = manifest();
    return find_name(m, m.textures, m.textures_by_name, offsetof(detail::TextureRecord, name), name) % m.textures.count;
}

Texture Atlas::texture(std::uint32_t id) const {
    const Manifest& m = manifest();
    const detail::TextureRecord record = texture_record(m, id);
    return {id < m.textures.count ? id : 0,
            m.text(record.name),
            record.tile,
            record.alpha,
            record.alpha_cutoff,
            record.mean_color,
            record.uses,
            record.pack,
            m.text(record.path),
            record.steps.count,
            record.interpolate != detail::Flag::no,
            record.animation_map_texel,
            record.pixel_hash,
            record.details.count,
            record.variants.count};
}

std::uint32_t Atlas::tile(std::uint32_t id) const {
    return texture_record(manifest(), id).tile;
}

Detail Atlas::detail(std::uint32_t id, std::uint32_t index) const {
    const detail::TextureRecord texture = texture_record(manifest(), id);
    if (index >= texture.details.count) return {"", no_pack, ""};
    const detail::DetailRecord record = manifest().details[texture.details.first + index];
    return {manifest().text(record.kind), record.pack, manifest().text(record.text)};
}

TileSource Atlas::tile_source(std::uint32_t tile) const {
    return manifest().tiles[tile];
}

Variant Atlas::variant_at(std::uint32_t id, std::uint32_t index) const {
    const detail::Run run = texture_record(manifest(), id).variants;
    return index < run.count ? manifest().variants[run.first + index] : Variant{};
}

Step Atlas::step(std::uint32_t id, std::uint32_t index) const {
    const detail::TextureRecord texture = texture_record(manifest(), id);
    if (texture.steps.count == 0) return {texture.tile, 0};
    return manifest().steps[texture.steps.first + index % texture.steps.count];
}

Frame Atlas::frame_at(std::uint32_t id, double ticks) const {
    const detail::TextureRecord texture = texture_record(manifest(), id);
    if (texture.steps.count == 0) return {0, 0, texture.tile, texture.tile, 0};
    const auto step_at = [&](std::uint32_t index) { return manifest().steps[texture.steps.first + index]; };

    double loop = 0;
    for (std::uint32_t index = 0; index < texture.steps.count; ++index) loop += step_at(index).ticks;
    double time = std::isfinite(ticks) ? std::fmod(ticks, loop) : 0;
    if (time < 0) time += loop;

    std::uint32_t current = 0;
    while (current + 1 < texture.steps.count && time >= step_at(current).ticks) time -= step_at(current++).ticks;
    const std::uint32_t next = (current + 1) % texture.steps.count;
    const double blend = texture.interpolate != detail::Flag::no ? time / step_at(current).ticks : 0;
    return {current, next, step_at(current).tile, step_at(next).tile, static_cast<float>(blend)};
}

Block Atlas::block_at(std::uint32_t index) const {
    const Manifest& m = manifest();
    const detail::BlockRecord record = m.blocks[index];
    return {index,        record.id,  m.text(record.name),     m.text(record.key), m.text(record.model),
            record.faces, record.all, record.properties.count, record.slots.count, record.values.count,
            record.tint};
}

std::optional<Block> Atlas::block(std::uint32_t id) const {
    const auto& blocks = manifest().blocks;
    const std::uint32_t found = lower_bound(blocks.count, [&](std::uint32_t index) { return blocks[index].id < id; });
    if (found == blocks.count || blocks[found].id != id) return std::nullopt;
    return block_at(found);
}

std::optional<Block> Atlas::block(std::string_view name) const {
    const std::uint32_t found = find_block(manifest(), name);
    if (found == block_count()) return std::nullopt;
    return block_at(found);
}

State Atlas::state(std::string_view text) const {
    const std::string_view name(text.data(), std::min(text.find('['), text.size()));
    Block found;
    found.index = find_block(manifest(), name);

    text.remove_prefix(name.size());
    if (!text.empty()) {
        if (text.back() != ']') found.index = block_count();
        text = {text.data() + 1, std::max<std::size_t>(text.size(), 2) - 2};
    }
    return state(found, text);
}

Item Atlas::item_at(std::uint32_t index) const {
    const Manifest& m = manifest();
    const detail::ItemRecord record = m.items[index];
    Item item;
    item.key = m.text(record.key);
    item.state.kind = StateKind::unknown;
    if (index >= m.items.count) return item;
    item.state.kind = record.kind;
    item.state.mesh = record.mesh;
    detail::add_mesh(m, record.mesh, item.state);
    static_assert(sizeof item.displays == sizeof(detail::DisplayRecord));
    m.displays.copy(record.display, &item.displays, sizeof item.displays);
    item.front_lit = record.front_lit != detail::Flag::no;
    return item;
}

Item Atlas::item(std::string_view key) const {
    const Manifest& m = manifest();
    std::uint32_t found = find_name(m, m.items, {}, 0, key);
    constexpr std::size_t prefix = sizeof "minecraft:" - 1;
    std::array<char, 512> whole;  // a file's name is no longer
    if (found == m.items.count && !key.empty() && key.size() <= whole.size() - prefix) {
        std::memcpy(whole.data(), "minecraft:", prefix);
        std::memcpy(&whole[prefix], key.data(), key.size());
        found = find_name(m, m.items, {}, 0, {whole.data(), prefix + key.size()});
    }
    return item_at(found);
}

Property Atlas::property(const Block& block, std::uint32_t index) const {
    return property_in(manifest(), manifest().blocks[block.index].properties, index);
}

Property Atlas::value(const Block& block, std::uint32_t index) const {
    return property_in(manifest(), manifest().blocks[block.index].values, index);
}

std::uint32_t Atlas::slot(const Block& block, std::string_view name) const {
    for (std::uint32_t index = 0; index < block.slot_count; ++index) {
        if (const Slot found = slot_at(block, index); found.name == name) return found.texture;
    }
    return 0;
}

Slot Atlas::slot_at(const Block& block, std::uint32_t index) const {
    const detail::Run run = manifest().blocks[block.index].slots;
    const detail::SlotRecord record = index < run.count ? manifest().slots[run.first + index] : detail::SlotRecord{};
    return {manifest().text(record.name), record.texture};
}

Pack Atlas::pack(std::uint32_t index) const {
    const detail::PackRecord record = manifest().packs[index];
    return {manifest().text(record.name), manifest().text(record.kind), record.resolution, record.textures,
            record.tiles};
}

Image Atlas::image(std::uint32_t index) const {
    const detail::ImageRecord record = manifest().images[index];
    return {record.map, record.container, record.encoding, record.zstd != detail::Flag::no, record.files.count};
}

std::string_view Atlas::image_file(std::uint32_t image, std::uint32_t index) const {
    const detail::ImageRecord record = manifest().images[image];
    return index < record.files.count ? manifest().text(manifest().files[record.files.first + index]) : "";
}

bool Atlas::has_map(Map map) const {
    for (std::uint32_t index = 0; index < image_count(); ++index) {
        if (image(index).map == map) return true;
    }
    return false;
}

std::string_view Atlas::animation_map_file() const {
    return manifest().text(manifest().record.animation_map_file);
}

Message Atlas::notice(std::uint32_t index) const {
    return message_in(manifest(), manifest().notices, index);
}

Message Atlas::problem(std::uint32_t index) const {
    return message_in(manifest(), manifest().problems, index);
}

bool meshes_valid_by_tile(const Atlas& before, const Atlas& after) {
    for (std::uint32_t id = 0; id < before.texture_count(); ++id) {
        const Texture was = before.texture(id), now = after.texture(was.name);
        if (id != 0 && detail::is_reserved(was.name)) continue;
        const UvRect old_rect = before.layout().uv(was.tile), new_rect = after.layout().uv(now.tile);
        // An absent name gives the placeholder. No UV is -0 or NaN, so equal ones have equal bytes.
        if ((id != 0 && now.id == 0) || was.tile != now.tile ||
            std::memcmp(&old_rect, &new_rect, sizeof old_rect) != 0)  // NOLINT(bugprone-suspicious-memory-comparison)
            return false;
    }
    return before.layout().origin == after.layout().origin;
}

bool meshes_valid_by_id(const Atlas& before, const Atlas& after) {
    for (std::uint32_t id = 0; id < before.texture_count(); ++id) {
        const std::string_view name = before.texture(id).name;
        if (!detail::is_reserved(name) && after.texture(id).name != name) return false;
    }
    return before.layout().origin == after.layout().origin;
}

}  // namespace atlasbake
