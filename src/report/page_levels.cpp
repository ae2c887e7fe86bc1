#include "report/preview.hpp"

#include <map>

#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "base/workers.hpp"
#include "image/png_encoder.hpp"

namespace atlasbake::report {
namespace {

using image::Texel;

/// A sheet of this side is small enough for any browser's canvas, and for several to decode at once.
constexpr std::uint32_t sheet_side = 1024;

/// One picture that the page shows of a map. A canvas multiplies colour by alpha, which would ruin a material map, so
/// such a map's alpha is a plane of its own.
struct Plane {
    std::string_view name;
    Map map;
    Texel (*convert)(Texel);
};

constexpr Texel unchanged(Texel value) {
    return value;
}

constexpr Texel without_alpha(Texel value) {
    return value | image::alpha_mask;
}

constexpr Texel alpha_as_grey(Texel value) {
    return image::alpha_of(value) * 0x010101 | image::alpha_mask;
}

std::vector<Plane> planes_of(const Atlas& atlas) {
    std::vector<Plane> planes{{"color", Map::color, unchanged},
                              {"normal", Map::normal, without_alpha},
                              {"normal alpha", Map::normal, alpha_as_grey},
                              {"specular", Map::specular, without_alpha},
                              {"specular alpha", Map::specular, alpha_as_grey}};
    std::erase_if(planes, [&](const Plane& plane) { return !atlas.has_map(plane.map); });
    return planes;
}

/// Describes one mip level as the page holds it.
struct Level {
    std::uint32_t index = 0;
    image::Size tile;
    std::uint32_t gutter = 0;

    image::Size cell() const { return {tile.width + 2 * gutter, tile.height + 2 * gutter}; }
    std::uint32_t columns() const { return std::max(1U, sheet_side / cell().width); }
    std::uint32_t cells_per_sheet() const { return columns() * std::max(1U, sheet_side / cell().height); }
};

/// Lists the tiles of one size, which share their sheets.
struct Family {
    image::Size tile;
    std::vector<std::uint32_t> tiles;
};

/// Groups the tiles by size, with the smallest first.
std::vector<Family> families_of(const Layout& layout) {
    std::map<std::pair<std::uint64_t, std::uint32_t>, Family> by_size;
    for (std::uint32_t tile = 0; tile < layout.tiles; ++tile) {
        const TexelRect rect = layout.tile_rect(tile);
        const image::Size size{rect.width, rect.height};
        by_size.try_emplace({size.area(), size.width}, Family{size, {}}).first->second.tiles.push_back(tile);
    }
    std::vector<Family> families;
    for (auto& [order, family] : by_size) families.push_back(std::move(family));
    return families;
}

Level level_of(const Layout& layout, const Family& family, std::uint32_t index) {
    const TexelRect rect = layout.tile_rect(family.tiles[0], index);
    return {index, {rect.width, rect.height}, layout.gutter >> index};
}

std::vector<Level> levels_within(const Layout& layout, const Family& family, std::uint64_t texels_per_cell) {
    const auto fits = [&](const Level& level) { return level.cell().area() <= texels_per_cell; };
    std::vector<Level> levels;
    for (std::uint32_t index = 0; index < layout.levels; ++index) {
        Level level = level_of(layout, family, index);
        // A chain that ends while it is still too large has its last level thinned out.
        while (index + 1 == layout.levels && !fits(level)) level = {index, level.tile.at_level(1), level.gutter / 2};
        if (fits(level)) levels.push_back(level);
    }
    return levels;
}

std::string sheet_png(Baked& baked, const Plane& plane, const Family& family, const Level& level, std::uint32_t first) {
    const image::Size cell = level.cell(), stored = level_of(baked.atlas().layout(), family, level.index).cell();
    const std::uint32_t columns = level.columns();
    const std::uint32_t count = std::min(level.cells_per_sheet(), base::u32(family.tiles.size()) - first);
    image::Image sheet({std::min(count, columns) * cell.width, base::divide_up(count, columns) * cell.height});
    std::ranges::fill(sheet.texels(), 0);
    for (std::uint32_t index = 0; index < count; ++index) {
        const image::Image source = baked.cell(plane.map, family.tiles[first + index], level.index);
        const std::size_t left = std::size_t{index % columns} * cell.width;
        const std::size_t top = std::size_t{index / columns} * cell.height;
        for (std::size_t y = 0; y < cell.height; ++y) {
            const Texel* const from = source.row(y * stored.height / cell.height);
            Texel* const to = sheet.row(top + y) + left;
            for (std::size_t x = 0; x < cell.width; ++x) to[x] = plane.convert(from[x * stored.width / cell.width]);
        }
    }
    return image::encode_png(sheet.size(), sheet.data());
}

base::JsonValue level_json(Baked& baked, const Family& family, const Level& level) {
    base::JsonValue json{{"index", level.index},        {"width", level.tile.width},
                         {"height", level.tile.height}, {"gutter", level.gutter},
                         {"columns", level.columns()},  {"cellsPerSheet", level.cells_per_sheet()}};
    for (const Plane& plane : planes_of(baked.atlas())) {
        for (std::uint32_t first = 0; first < family.tiles.size(); first += level.cells_per_sheet()) {
            base::stop_if_interrupted();
            json["sheets"][std::string(plane.name)].push_back(
                base::to_base64(sheet_png(baked, plane, family, level, first)));
        }
    }
    return json;
}

}  // namespace

std::string families_json(Baked& baked, std::uint64_t texel_budget) {
    const Layout& layout = baked.atlas().layout();
    std::uint64_t texels_left = texel_budget / std::max<std::size_t>(1, planes_of(baked.atlas()).size());
    std::uint64_t tiles_left = layout.tiles;
    base::JsonValue json;
    // Small tiles come whole, and leave the rest of their share to the large ones.
    for (const Family& family : families_of(layout)) {
        const auto levels = levels_within(layout, family, std::max<std::uint64_t>(1, texels_left / tiles_left));
        texels_left -= std::min(texels_left, levels[0].cell().area() * family.tiles.size());
        tiles_left -= family.tiles.size();
        json.push_back({{"width", family.tile.width}, {"height", family.tile.height}, {"tiles", family.tiles}});
        for (const Level& level : levels) json.back()["levels"].push_back(level_json(baked, family, level));
    }
    return base::json_line(json);
}

}  // namespace atlasbake::report
