#include "manifest_builder.hpp"

#include <numeric>

namespace atlasbake::detail {
namespace {

template <class T>
std::uint32_t u32(T value) {
    return static_cast<std::uint32_t>(value);
}

std::vector<std::uint32_t> order_by(std::size_t count, const std::function<std::string_view(std::uint32_t)>& name) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return name(a) < name(b); });
    return order;
}

void index_names(ManifestBuilder& m) {
    const auto text = [&](Text stored) { return std::string_view(&m.strings[stored.offset], stored.size); };
    std::sort(m.blocks.begin(), m.blocks.end(), [](const BlockRecord& a, const BlockRecord& b) { return a.id < b.id; });
    m.textures_by_name = order_by(m.textures.size(), [&](std::uint32_t id) { return text(m.textures[id].name); });
    m.blocks_by_name = order_by(m.blocks.size(), [&](std::uint32_t index) { return text(m.blocks[index].name); });
    m.blocks_by_key = order_by(m.blocks.size(), [&](std::uint32_t index) { return text(m.blocks[index].key); });
}

/// Records what each tile was first used for, and how many textures and tiles each pack gave.
void credit_tiles(ManifestBuilder& m) {
    constexpr std::uint32_t nobody = UINT32_MAX;
    m.tiles.assign(std::min(m.layout[0].tiles, max_tiles), {nobody, 0});
    const auto claim = [&](std::uint32_t tile, TileSource source) {
        if (tile < m.tiles.size() && m.tiles[tile].texture == nobody) m.tiles[tile] = source;
    };
    for (PackRecord& pack : m.packs) pack.textures = pack.tiles = 0;
    for (std::uint32_t id = 0; id < m.textures.size(); ++id) claim(m.textures[id].tile, {id, 0});
    for (std::uint32_t id = 0; id < m.textures.size(); ++id) {
        const TextureRecord& texture = m.textures[id];
        for (std::uint32_t step = 0; step < texture.steps.count; ++step)
            claim(m.steps[texture.steps.first + step].tile, {id, step});
        if (texture.pack < m.packs.size()) ++m.packs[texture.pack].textures;
    }

    TileSource previous;
    for (TileSource& tile : m.tiles) {
        // No step names the copies that the animation map makes of a long frame; they follow their original.
        if (tile.texture == nobody) tile = previous;
        previous = tile;
        if (tile.texture >= m.textures.size()) continue;
        const std::uint32_t pack = m.textures[tile.texture].pack;
        if (pack < m.packs.size()) ++m.packs[pack].tiles;
    }
}

}  // namespace

Text ManifestBuilder::store(std::string_view text) {
    if (text.empty()) return {0, 0};
    const Text stored{u32(strings.size()), u32(text.size())};
    strings.insert(strings.end(), text.begin(), text.end());
    strings.push_back('\0');
    return stored;
}

void ManifestBuilder::finish(const std::function<void(Bytes)>& out) {
    index_names(*this);
    credit_tiles(*this);

    std::vector<TableRecord> directory;
    for_each([&](const char* tag, const auto& table) {
        directory.push_back({{tag[0], tag[1], tag[2], tag[3]}, 0, u32(table.size()), sizeof table[0]});
    });
    const std::size_t directory_size = directory.size() * sizeof(TableRecord);
    HeaderRecord header{{}, version_for(layout[0].kind), u32(sizeof header + directory_size), u32(directory.size()), 0};
    manifest_magic.copy(header.magic.data(), header.magic.size());
    for (TableRecord& entry : directory) {
        entry.offset = header.size;
        header.size += entry.count * entry.stride;
    }
    out({&header, sizeof header});
    out({directory.data(), directory_size});
    for_each([&](const char*, const auto& table) { out({table.data(), table.size() * sizeof table[0]}); });
}

}  // namespace atlasbake::detail
