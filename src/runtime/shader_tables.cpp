#include "shader_tables.hpp"

namespace atlasbake::detail {

std::vector<std::array<std::uint32_t, 4>> lookup_texels(const Atlas& atlas) {
    const Layout& layout = atlas.layout();
    constexpr std::uint32_t header_texels = 2;
    std::uint32_t next_step = header_texels + atlas.texture_count();
    std::uint32_t variant_index = next_step, variants = 0;
    for (std::uint32_t id = 0; id < atlas.texture_count(); ++id) {
        const Texture texture = atlas.texture(id);
        variant_index += texture.step_count;
        variants += texture.variant_count;
    }
    std::uint32_t next_variant = variant_index + (variants != 0 ? atlas.texture_count() : 0);
    const std::size_t count = std::size_t{next_variant} + variants;

    std::vector<std::array<std::uint32_t, 4>> texels((count + lookup_width - 1) / lookup_width * lookup_width);
    texels[0] = {layout.columns, layout.rows, layout.tile_width, layout.tile_height};
    texels[1] = {layout.gutter, layout.origin == Origin::bottom_left ? 1U : 0U, atlas.texture_count(),
                 variants != 0 ? variant_index : 0};
    for (std::uint32_t id = 0; id < atlas.texture_count(); ++id) {
        const Texture texture = atlas.texture(id);
        const std::uint32_t first_step = next_step;
        std::uint32_t start = 0;
        for (std::uint32_t index = 0; index < texture.step_count; ++index) {
            const Step step = atlas.step(id, index);
            texels[next_step++] = {step.tile, atlas.step(id, index + 1).tile, start,
                                   texture.interpolate ? step.ticks : 0};
            start += step.ticks;
        }
        texels[header_texels + id] = {texture.tile, first_step, texture.step_count, start};
        if (texture.variant_count == 0) continue;
        std::uint32_t total = 0;
        for (std::uint32_t index = 0; index < texture.variant_count; ++index) {
            const Variant variant = atlas.variant_at(id, index);
            texels[next_variant + index] = {variant.texture, total += variant.weight, 0, 0};
        }
        texels[variant_index + id] = {next_variant, total, 0, 0};
        next_variant += texture.variant_count;
    }
    return texels;
}

std::vector<Color> animation_map_texels(const Atlas& atlas, Origin origin) {
    // The map is the atlas's own grid with cells of one texel.
    Layout cells = atlas.layout();
    cells.tile_width = cells.tile_height = 1;
    cells.gutter = 0;
    cells.origin = origin;
    std::vector<Color> texels(std::size_t{cells.columns} * cells.rows * cells.pages);
    for (std::uint32_t id = 0; id < atlas.texture_count(); ++id) {
        const Texture texture = atlas.texture(id);
        if (texture.animation_map_texel.r == 0) continue;
        const TexelRect cell = cells.cell_rect(texture.tile);
        texels[(std::size_t{cell.page} * cells.rows + cell.y) * cells.columns + cell.x] = texture.animation_map_texel;
    }
    return texels;
}

}  // namespace atlasbake::detail
