#include "manifest_builder.hpp"

#include <algorithm>
#include <numeric>

namespace atlasbake::detail {
namespace {

template <class T>
std::uint32_t u32(T value) {
    return static_cast<std::uint32_t>(value);
}

std::vector<std::uint32_t> order_by(const std::vector<std::string_view>& names) {
    std::vector<std::uint32_t> order(names.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return names[a] < names[b]; });
    return order;
}

}  // namespace

ManifestBuilder::ManifestBuilder(const Layout& layout, std::uint64_t content_id, std::string_view animation_map_file) {
    tables_.strings.push_back('\0');
    tables_.layout.push_back({u32(layout.kind), layout.tile_width, layout.tile_height, layout.gutter, u32(layout.edge),
                              layout.columns, layout.rows, layout.pages, layout.tiles, layout.levels,
                              u32(layout.origin), layout.requested_tile_width, layout.requested_tile_height, 0,
                              layout.alpha_cutoff, layout.hash, content_id, store(animation_map_file)});
}

Text ManifestBuilder::store(std::string_view text) {
    if (text.empty()) return {0, 0};
    const Text stored{u32(tables_.strings.size()), u32(text.size())};
    tables_.strings.insert(tables_.strings.end(), text.begin(), text.end());
    tables_.strings.push_back('\0');
    return stored;
}

MessageRecord ManifestBuilder::store(const Message& message) {
    return {store(message.code), store(message.text), store(message.file), message.line, message.texture};
}

void ManifestBuilder::add_image(const Image& image) {
    tables_.images.push_back(
        {u32(image.map), u32(image.container), u32(image.encoding), u32(image.zstd), u32(tables_.files.size()), 0});
}

void ManifestBuilder::add_file(std::string_view name) {
    tables_.files.push_back(store(name));
    ++tables_.images.back().file_count;
}

void ManifestBuilder::add_pack(const Pack& pack) {
    tables_.packs.push_back({store(pack.name), store(pack.kind), pack.resolution, 0, 0});
}

void ManifestBuilder::add_texture(const Texture& texture) {
    tables_.textures.push_back({store(texture.name), store(texture.path), texture.tile, u32(texture.alpha),
                                texture.uses, texture.pack, u32(tables_.steps.size()), 0, u32(tables_.details.size()),
                                0, texture.mean_color, texture.animation_map_texel, u32(texture.interpolate), 0,
                                texture.alpha_cutoff, texture.pixel_hash});
    if (texture.pack < tables_.packs.size()) ++tables_.packs[texture.pack].textures;
}

void ManifestBuilder::add_step(Step step) {
    tables_.steps.push_back(step);
    ++tables_.textures.back().step_count;
}

void ManifestBuilder::add_detail(const Detail& detail) {
    tables_.details.push_back({store(detail.kind), store(detail.text), detail.pack});
    ++tables_.textures.back().detail_count;
}

void ManifestBuilder::add_block(const Block& block) {
    tables_.blocks.push_back({block.id, store(block.name), store(block.key), store(block.model), block.faces, block.all,
                              u32(tables_.properties.size()), 0});
}

void ManifestBuilder::add_property(const Property& property) {
    tables_.properties.push_back({store(property.key), store(property.value)});
    ++tables_.blocks.back().property_count;
}

void ManifestBuilder::add_notice(const Message& message) {
    tables_.notices.push_back(store(message));
}

void ManifestBuilder::add_problem(const Message& message) {
    tables_.problems.push_back(store(message));
}

void ManifestBuilder::index_names() {
    const auto texts = [&](const auto& records, auto member) {
        std::vector<std::string_view> list;
        list.reserve(records.size());
        for (const auto& record : records)
            list.emplace_back(&tables_.strings[(record.*member).offset], (record.*member).size);
        return list;
    };
    const auto by_id = [](const BlockRecord& a, const BlockRecord& b) { return a.id < b.id; };
    std::sort(tables_.blocks.begin(), tables_.blocks.end(), by_id);
    tables_.textures_by_name = order_by(texts(tables_.textures, &TextureRecord::name));
    tables_.blocks_by_name = order_by(texts(tables_.blocks, &BlockRecord::name));
    tables_.blocks_by_key = order_by(texts(tables_.blocks, &BlockRecord::key));
}

void ManifestBuilder::credit_tiles() {
    constexpr std::uint32_t nobody = UINT32_MAX;
    auto& tiles = tables_.tiles;
    tiles.assign(std::min(tables_.layout[0].tiles, max_tiles), {nobody, 0});
    const auto claim = [&](std::uint32_t tile, TileSource source) {
        if (tile < tiles.size() && tiles[tile].texture == nobody) tiles[tile] = source;
    };
    for (std::uint32_t id = 0; id < tables_.textures.size(); ++id) claim(tables_.textures[id].tile, {id, 0});
    for (std::uint32_t id = 0; id < tables_.textures.size(); ++id) {
        const TextureRecord& texture = tables_.textures[id];
        for (std::uint32_t step = 0; step < texture.step_count; ++step)
            claim(tables_.steps[texture.first_step + step].tile, {id, step});
    }

    TileSource previous;
    for (TileSource& tile : tiles) {
        // No step names the copies that the animation map makes of a long frame; they follow their original.
        if (tile.texture == nobody) tile = previous;
        previous = tile;
        if (tile.texture >= tables_.textures.size()) continue;
        const std::uint32_t pack = tables_.textures[tile.texture].pack;
        if (pack < tables_.packs.size()) ++tables_.packs[pack].tiles;
    }
}

std::vector<std::uint8_t> ManifestBuilder::finish() {
    index_names();
    credit_tiles();

    HeaderRecord header{{}, manifest_version, sizeof header, 0, 0};
    manifest_magic.copy(header.magic.data(), header.magic.size());
    tables_.for_each([&](const char*, const auto& table) {
        ++header.table_count;
        header.size += u32(sizeof(TableRecord) + table.size() * sizeof table[0]);
    });

    std::vector<std::uint8_t> bytes(header.size);
    std::memcpy(bytes.data(), &header, sizeof header);
    std::size_t entry_offset = sizeof header;
    std::size_t offset = entry_offset + header.table_count * sizeof(TableRecord);
    tables_.for_each([&](const char* tag, const auto& table) {
        const TableRecord entry{{tag[0], tag[1], tag[2], tag[3]}, u32(offset), u32(table.size()), sizeof table[0]};
        std::memcpy(&bytes[entry_offset], &entry, sizeof entry);
        if (!table.empty()) std::memcpy(&bytes[offset], table.data(), table.size() * entry.stride);
        entry_offset += sizeof entry;
        offset += table.size() * entry.stride;
    });
    return bytes;
}

}  // namespace atlasbake::detail
