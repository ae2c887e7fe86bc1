#include "report/preview.hpp"

#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "base/json_writer.hpp"
#include "base/strings.hpp"
#include "base/workers.hpp"
#include "image/png_encoder.hpp"

namespace atlasbake::report {
namespace {

using image::Texel;

/// Small enough for any browser's canvas, and for several to decode at once.
constexpr std::uint32_t sheet_side = 1024;

/// A canvas multiplies colour by alpha, which would ruin a material map, so its alpha travels as a picture of its own.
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

/// One level as the page holds it.
struct Level {
    std::uint32_t index = 0;
    image::Size tile;
    std::uint32_t gutter = 0;

    image::Size cell() const { return {tile.width + 2 * gutter, tile.height + 2 * gutter}; }
    std::uint32_t columns() const { return std::max(1U, sheet_side / cell().width); }
    std::uint32_t cells_per_sheet() const { return columns() * std::max(1U, sheet_side / cell().height); }
};

std::vector<Level> levels_within(const Layout& layout, std::uint64_t texels_per_cell) {
    const auto fits = [&](const Level& level) { return level.cell().area() <= texels_per_cell; };
    std::vector<Level> levels;
    for (std::uint32_t index = 0; index < layout.levels; ++index) {
        Level level{index, image::Size{layout.tile_width, layout.tile_height}.at_level(index), layout.gutter >> index};
        // A chain that ends while it is still too large has its last level thinned out.
        while (index + 1 == layout.levels && !fits(level)) level = {index, level.tile.at_level(1), level.gutter / 2};
        if (fits(level)) levels.push_back(level);
    }
    return levels;
}

std::string sheet_png(Baked& baked, const Plane& plane, const Level& level, std::uint32_t first, std::uint32_t count) {
    const image::Size cell = level.cell();
    const std::uint32_t columns = level.columns();
    image::Image sheet({std::min(count, columns) * cell.width, base::divide_up(count, columns) * cell.height});
    std::ranges::fill(sheet.texels(), 0);
    for (std::uint32_t index = 0; index < count; ++index) {
        const image::Image source = baked.cell(plane.map, first + index, level.index);
        const std::size_t left = std::size_t{index % columns} * cell.width;
        const std::size_t top = std::size_t{index / columns} * cell.height;
        for (std::size_t y = 0; y < cell.height; ++y) {
            const Texel* const from = source.row(y * source.height() / cell.height);
            Texel* const to = sheet.row(top + y) + left;
            for (std::size_t x = 0; x < cell.width; ++x) to[x] = plane.convert(from[x * source.width() / cell.width]);
        }
    }
    return image::encode_png(sheet.size(), sheet.data());
}

std::vector<std::string> sheets_of(Baked& baked, const Plane& plane, const Level& level) {
    std::vector<std::string> sheets;
    const std::uint32_t tiles = baked.atlas().layout().tiles;
    for (std::uint32_t first = 0; first < tiles; first += level.cells_per_sheet()) {
        base::stop_if_interrupted();
        sheets.push_back(
            base::to_base64(sheet_png(baked, plane, level, first, std::min(level.cells_per_sheet(), tiles - first))));
    }
    return sheets;
}

}  // namespace

std::string levels_json(Baked& baked, std::uint64_t texel_budget) {
    const Layout& layout = baked.atlas().layout();
    const std::vector<Plane> planes = planes_of(baked.atlas());
    const std::uint64_t pictures = std::max<std::uint64_t>(1, planes.size() * std::uint64_t{layout.tiles});
    base::JsonValue levels;
    for (const Level& level : levels_within(layout, std::max<std::uint64_t>(1, texel_budget / pictures))) {
        levels.push_back({{"index", level.index},
                          {"width", level.tile.width},
                          {"height", level.tile.height},
                          {"gutter", level.gutter},
                          {"columns", level.columns()},
                          {"cellsPerSheet", level.cells_per_sheet()}});
        for (const Plane& plane : planes)
            levels.back()["sheets"][std::string(plane.name)] = sheets_of(baked, plane, level);
    }
    return base::json_line(levels);
}

}  // namespace atlasbake::report
