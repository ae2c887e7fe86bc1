// Pictures that will not look as their use needs.
#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "image/cells.hpp"
#include "packs/kind.hpp"
#include "textures/frame_maker.hpp"

namespace atlasbake::checks {

using base::Code;
using base::quote;

void check_cubes(const Resolution& resolution, const textures::Evaluated& evaluated, Diagnostics& diagnostics) {
    for (std::size_t index = 0; index < resolution.textures.size(); ++index) {
        const blocks::CatalogTexture& entry = resolution.catalog.textures[index];
        const textures::Resolved& texture = resolution.textures[index];
        const Alpha alpha = evaluated.textures[index].alpha;
        // A rule that sets the class or turns the fill off shows that the author knows.
        if (entry.first_cube == nullptr || alpha == Alpha::opaque || texture.treatment.alpha || !texture.treatment.fill)
            continue;
        const std::string pack =
            texture.pack() != no_pack ? " from the pack " + resolution.stack.packs[texture.pack()].name : "";
        diagnostics.emplace_back(
            Code::see_through_cube, resolution.catalog.definitions.place(entry.cube_mention),
            base::format("{}{} is {}, so the cube {} will have holes; alias it to an opaque texture, or "
                         "change the model",
                         quote(entry.name), pack, alpha == Alpha::cutout ? "a cutout" : "translucent",
                         quote(entry.first_cube->name)),
            entry.name);
    }
}

void check_shapes(const Resolution& resolution, std::optional<base::Size> tile, Diagnostics& diagnostics) {
    const std::size_t first = diagnostics.size();
    std::uint64_t own_texels = 0, tile_texels = 0;
    for (std::size_t index = 0; index < resolution.textures.size(); ++index) {
        const textures::Resolved& texture = resolution.textures[index];
        for (const auto& picture : texture.pictures) {
            if (!picture || picture->size.has_shape_of(tile.value_or(base::Size{1, 1}))) continue;
            const auto file = texture.formula.text ? std::nullopt : picture->main_file();
            const bool is_strip = file && !picture->parts[0].metadata &&
                                  base::looks_like_strip(picture->size.width, picture->size.height);
            if (!tile && !(is_strip && resolution.stack.packs[file->pack].kind == &packs::java_kind)) continue;
            own_texels += picture->size.area();
            tile_texels += tile.value_or(picture->size).area();
            diagnostics.emplace_back(
                Code::stretched_frame, file ? resolution.stack.place(*file) : texture.formula.place(),
                base::format("this {} frame is stretched to {}; {}", base::dimensions(picture->size),
                             tile ? base::format("the {} tile", base::dimensions(*tile)) : "a square",
                             is_strip && resolution.stack.packs[file->pack].conventions.reads_mcmeta
                                 ? base::format(R"(if it is an animation, put {{"animation": {{}}}} in {}.mcmeta)",
                                                base::file_name(resolution.stack.file(*file).path))
                                 : "keep its shape with --layout packed, or exclude it"),
                file ? resolution.stack.file(*file).name : resolution.catalog.textures[index].name);
        }
    }
    for (base::Diagnostic& one : std::span(diagnostics).subspan(tile ? first : diagnostics.size())) {
        one.in_sum = base::format(
            "frames are stretched out of shape to the {} tile, from {} of pixels to {}; --layout packed keeps each at "
            "its own size",
            base::dimensions(*tile), base::byte_size(4 * own_texels), base::byte_size(4 * tile_texels));
    }
}

void check_shrinking(const Resolution& resolution, base::Size requested, const layout::LimitedSize& limited,
                     std::string_view cause, Diagnostics& diagnostics) {
    constexpr std::size_t most_named = 8;
    const base::Size tile = limited.size;
    std::vector<std::string> names;
    std::size_t shrunk = 0;
    for (std::size_t index = 0; index < resolution.textures.size(); ++index) {
        const textures::Picture* const color = resolution.textures[index].color();
        if (color == nullptr || (color->size.width <= tile.width && color->size.height <= tile.height) ||
            ++shrunk > most_named)
            continue;
        names.push_back(
            base::format("{} ({})", quote(resolution.catalog.textures[index].name), base::dimensions(color->size)));
    }
    const std::string list =
        base::join(names) + (shrunk > most_named ? base::format(" and {} more", shrunk - most_named) : "");
    if (tile != requested) {
        diagnostics.emplace_back(Code::tile_size_reduced, base::Place{},
                                 base::format("tiles are {} instead of {} to meet {}{}; raise that, or set --tile-size",
                                              base::dimensions(tile), base::dimensions(requested), limited.limit,
                                              shrunk != 0 ? ", which shrinks " + list : ""));
    } else if (shrunk != 0) {
        diagnostics.emplace_back(
            Code::textures_shrunk, base::Place{},
            base::format("with {}, every tile is {}, which shrinks {}; leave that out to keep each at its own size",
                         cause, base::dimensions(tile), list));
    }
}

std::vector<LikelySheet> check_sheets(const Resolution& resolution, Diagnostics& diagnostics) {
    std::vector<LikelySheet> sheets;
    for (std::size_t index = 0; index < resolution.textures.size(); ++index) {
        const textures::Resolved& texture = resolution.textures[index];
        if (texture.pack() == no_pack || resolution.stack.packs[texture.pack()].images.size() != 1) continue;
        if (texture.formula.text || texture.color()->size != texture.color()->parts[0].size ||
            texture.color()->size.width < 32)
            continue;
        textures::FrameMaker maker(resolution.stack);
        const image::Image& frame = maker.make(*texture.color(), 0);
        const auto grid = image::guess_grid(frame.size(), frame.texels());
        if (!grid) continue;
        const std::string& name = resolution.catalog.textures[index].name;
        const bool keyed =
            base::u32(std::ranges::count(frame.texels(), image::texel(255, 0, 255, 255))) > frame.size().area() / 64;
        diagnostics.emplace_back(
            Code::likely_sheet, texture.place(resolution.stack),
            base::format("this looks like a sheet, and is baked as one tile; cut it with --sheet {}={}{}", name,
                         base::dimensions(*grid), keyed ? " --color-key ff00ff" : ""),
            name);
        sheets.push_back({{name, *grid}, keyed});
    }
    return sheets;
}

}  // namespace atlasbake::checks
