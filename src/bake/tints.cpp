#include "bake/tints.hpp"

#include <algorithm>
#include <set>

#include "textures/tile_reader.hpp"

namespace atlasbake::bake {
namespace {

using content::TintKind;

/// Returns nothing if no pack has a sound image of that name. `check` reports a broken one.
std::optional<image::Image> read_color_map(const packs::Stack& stack, const std::string& name) {
    const auto file = stack.image(name);
    if (!file) return std::nullopt;
    image::Image stored, map({color_map_side, color_map_side});
    try {
        base::ByteBuffer bytes;

        stack.read(*file, bytes, base::Code::bad_image);
        stored = image::decode(bytes);
    } catch (const image::BadImage&) {
        return std::nullopt;
    }
    for (std::uint32_t at = 0; at < map.size().area(); ++at)
        map.data()[at] = stored.row(at / color_map_side * stored.height() /
                                    color_map_side)[at % color_map_side * stored.width() / color_map_side];
    return map;
}

content::Rgba color_at(const image::Image& map, const content::Tint& tint) {
    const double temperature = std::clamp<double>(tint.temperature, 0, 1),
                 downfall = std::clamp<double>(tint.downfall, 0, 1);
    const image::Texel texel =
        map.row(base::u32((1 - temperature * downfall) * 255))[base::u32((1 - temperature) * 255)];
    return {base::u8(texel), base::u8(texel >> 8), base::u8(texel >> 16), 255};
}

bool is_grey(std::span<const image::Texel> texels) {
    constexpr std::uint64_t most_spread = 32;
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t weight = 0;
    for (const image::Texel texel : texels) {
        for (std::size_t channel = 0; channel < 3; ++channel)
            sums[channel] += std::uint64_t{base::u8(texel >> 8 * channel)} * (texel >> 24);
        weight += texel >> 24;
    }
    return std::ranges::max(sums) - std::ranges::min(sums) <= most_spread * weight;
}

}  // namespace

Tints settle_tints(const catalog::Catalog& catalog, const packs::Stack& stack, const textures::Evaluated& evaluated) {
    const content::Meshes& meshes = catalog.content.meshes;
    textures::TileReader reader(stack);
    const auto shows_grey = [&](const content::Mesh& mesh, std::int32_t index) {
        const auto quad = std::ranges::find(meshes.shapes[mesh.shape], index, &content::Quad::tint);
        if (quad == meshes.shapes[mesh.shape].end()) return false;
        const textures::TileContent& first = evaluated.textures[catalog.index_of(mesh.textures[quad->slot])].steps[0];
        return first.frames[0] != nullptr && is_grey(reader.read(first, Map::color, first.frames[0]->size));
    };
    Tints tints;
    std::set<TintKind> tried;
    for (const content::Mesh& mesh : meshes.meshes) {
        for (content::Tint& tint : tints.of_meshes.emplace_back(mesh.tints)) {
            if (tint.is_guess != 0 && !shows_grey(mesh, tint.index)) tint = {tint.index};
            const auto name = catalog.content.color_maps.find(tint.kind);
            if (name != catalog.content.color_maps.end() && tried.insert(tint.kind).second) {
                if (auto map = read_color_map(stack, name->second)) tints.maps.emplace(tint.kind, std::move(*map));
            }
            if (tints.maps.contains(tint.kind)) tint.color = color_at(tints.maps.at(tint.kind), tint);
        }
    }
    return tints;
}

}  // namespace atlasbake::bake
