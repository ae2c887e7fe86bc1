#include "shader_tables.hpp"

#include "manifest_layout.hpp"

namespace atlasbake {

using namespace detail;

std::vector<std::array<std::uint32_t, 4>> Atlas::lookup_table() const {
    const Manifest& manifest = this->manifest();
    const Layout& layout = manifest.geometry;
    const bool is_packed = layout.kind == LayoutKind::packed;
    const std::uint32_t textures = manifest.textures.count;
    // The first three parts stay where the first release's shaders look for them.
    const std::uint32_t steps = 2 + textures, more = steps + manifest.steps.count, rects = more + 1;
    const std::uint32_t lists = rects + (is_packed ? layout.tiles : 0);
    std::uint32_t next_variant = lists + (manifest.variants.count != 0 ? textures : 0);

    std::vector<std::array<std::uint32_t, 4>> texels(
        (std::size_t{next_variant} + manifest.variants.count + lookup_width - 1) / lookup_width * lookup_width);
    texels[0] = {layout.columns, layout.rows, layout.tile_width, layout.tile_height};
    texels[1] = {layout.gutter, layout.origin == Origin::bottom_left ? 1U : 0U, textures, more};
    texels[more] = {layout.page_width() | layout.page_height() << 16,
                    layout.kind != LayoutKind::layers && layout.gutter == 0 ? layout.levels : 0, is_packed ? rects : 0,
                    manifest.variants.count != 0 ? lists : 0};
    for (std::uint32_t tile = 0; rects + tile < lists; ++tile) {
        const TexelRect rect = layout.tile_rect(tile);
        texels[rects + tile] = {rect.x, rect.y, rect.page, rect.width | rect.height << 16};
    }
    for (std::uint32_t id = 0; id < textures; ++id) {
        const TextureRecord texture = manifest.textures[id];
        std::uint32_t start = 0, total = 0;
        for (std::uint32_t index = 0; index < texture.steps.count; ++index) {
            const Step current = step(id, index);
            texels[steps + texture.steps.first + index] = {current.tile, step(id, index + 1).tile, start,
                                                           texture.interpolate != Flag::no ? current.ticks : 0};
            start += current.ticks;
        }
        texels[2 + id] = {texture.tile, steps + texture.steps.first, texture.steps.count, start};
        for (std::uint32_t index = 0; index < texture.variants.count; ++index) {
            const Variant one = manifest.variants[texture.variants.first + index];
            texels[next_variant++] = {one.texture, total += one.weight, 0, 0};
            texels[lists + id] = {next_variant - 1 - index, total, 0, 0};
        }
    }
    return texels;
}

std::vector<Color> detail::animation_map_texels(const Atlas& atlas, Origin origin) {
    // The map is the atlas's own grid with cells of one texel.
    Layout cells = atlas.layout();
    cells.tile_width = cells.tile_height = 1;
    cells.gutter = 0;
    cells.kind = LayoutKind::grid;
    cells.origin = origin;
    std::vector<Color> texels(std::size_t{cells.columns} * cells.rows * cells.pages);
    for (std::uint32_t id = 0; id < atlas.texture_count(); ++id) {
        const Texture texture = atlas.texture(id);
        if (texture.animation_map_texel.r == 0 || atlas.layout().kind == LayoutKind::packed) continue;
        const TexelRect cell = cells.cell_rect(texture.tile);
        texels[(std::size_t{cell.page} * cells.rows + cell.y) * cells.columns + cell.x] = texture.animation_map_texel;
    }
    return texels;
}

}  // namespace atlasbake
