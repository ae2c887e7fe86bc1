// Pictures that will not look as their use needs.
#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "image/cells.hpp"
#include "textures/frame_maker.hpp"

namespace atlasbake::checks {

using base::Code;
using base::quote;

void check_cubes(const ResolvedCatalog& resolved, const textures::Evaluated& evaluated, Diagnostics& diagnostics) {
    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        const catalog::CatalogTexture& entry = resolved.catalog.textures[index];
        const textures::Resolved& texture = resolved.textures[index];
        const Alpha alpha = evaluated.textures[index].alpha;
        // A rule that sets the class or turns the fill off shows that the author knows.
        if (entry.first_cube == nullptr || alpha == Alpha::opaque || texture.settings.alpha || !texture.settings.fill)
            continue;
        const std::string pack =
            texture.pack() != no_pack ? " from the pack " + resolved.stack.packs[texture.pack()].name : "";
        diagnostics.add(Code::see_through_cube, resolved.catalog.content.place(entry.cube_use),
                        base::format("{}{} is {}, so the cube {} will have holes; alias it to an opaque texture, or "
                                     "change the model",
                                     quote(entry.name), pack, alpha == Alpha::cutout ? "a cutout" : "translucent",
                                     quote(entry.first_cube->name)),
                        entry.name);
    }
}

void check_shapes(const ResolvedCatalog& resolved, base::Size tile, Diagnostics& diagnostics) {
    std::vector<std::pair<std::size_t, const textures::Picture*>> stretched;
    std::uint64_t own_texels = 0;
    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        for (const auto& picture : resolved.textures[index].pictures) {
            if (!picture || picture->size.has_shape_of(tile)) continue;
            stretched.emplace_back(index, picture.get());
            own_texels += picture->size.area();
        }
    }
    const std::string in_sum = base::format(
        "frames are stretched out of shape to the {} tile, from {} of pixels to {}; --layout packed keeps each at its "
        "own size",
        base::dimensions(tile), base::byte_size(4 * own_texels), base::byte_size(4 * stretched.size() * tile.area()));
    for (const auto& [index, picture] : stretched) {
        const textures::Resolved& texture = resolved.textures[index];
        const auto file = texture.formula.text ? std::nullopt : picture->main_file();
        const bool lacks_mcmeta = file && !picture->parts[0].metadata &&
                                  resolved.stack.packs[file->pack].conventions.reads_mcmeta &&
                                  content::looks_like_strip(picture->size.width, picture->size.height);
        const std::string cure = lacks_mcmeta
                                     ? base::format(R"(if it is an animation, put {{"animation": {{}}}} in {}.mcmeta)",
                                                    base::file_name(resolved.stack.file(*file).path))
                                     : "keep its shape with --layout packed, or exclude it";
        base::Diagnostic warning(Code::stretched_frame, file ? resolved.stack.place(*file) : texture.formula.place(),
                                 base::format("this {} frame is stretched to the {} tile; {}",
                                              base::dimensions(picture->size), base::dimensions(tile), cure),
                                 file ? resolved.stack.file(*file).name : resolved.catalog.textures[index].name);
        warning.in_sum = in_sum;
        diagnostics.add(std::move(warning));
    }
}

void check_shrinking(const ResolvedCatalog& resolved, base::Size requested, const layout::LimitedSize& limited,
                     std::string_view cause, Diagnostics& diagnostics) {
    constexpr std::size_t most_named = 8;
    const base::Size tile = limited.size;
    std::vector<std::string> names;

    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        const textures::Picture* const color = resolved.textures[index].color();
        if (color == nullptr || (color->size.width <= tile.width && color->size.height <= tile.height)) continue;
        names.push_back(
            base::format("{} ({})", quote(resolved.catalog.textures[index].name), base::dimensions(color->size)));
    }
    const std::string list = base::first_few(names, most_named);
    if (tile != requested) {
        diagnostics.add(Code::tile_size_reduced, base::Place{},
                        base::format("tiles are {} instead of {} to meet {}{}; raise that, or set --tile-size",
                                     base::dimensions(tile), base::dimensions(requested), limited.limit,
                                     names.empty() ? "" : ", which shrinks " + list));
    } else if (!names.empty()) {
        diagnostics.add(
            Code::textures_shrunk, base::Place{},
            base::format("with {}, every tile is {}, which shrinks {}; leave that out to keep each at its own size",
                         cause, base::dimensions(tile), list));
    }
}

std::vector<LikelySheet> check_sheets(const ResolvedCatalog& resolved, Diagnostics& diagnostics) {
    std::vector<LikelySheet> sheets;
    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        const textures::Resolved& texture = resolved.textures[index];
        if (texture.pack() == no_pack || resolved.stack.packs[texture.pack()].images.size() != 1) continue;
        if (texture.formula.text || texture.color()->size != texture.color()->parts[0].size ||
            texture.color()->size.width < 32)
            continue;
        textures::FrameMaker maker(resolved.stack);
        const image::Image& frame = maker.make(*texture.color(), 0);
        const auto grid = image::guess_grid(frame.size(), frame.texels());
        if (!grid) continue;
        const std::string& name = resolved.catalog.textures[index].name;
        const bool keyed =
            base::u32(std::ranges::count(frame.texels(), image::texel(255, 0, 255, 255))) > frame.size().area() / 64;
        diagnostics.add(Code::likely_sheet, texture.place(resolved.stack),
                        base::format("this looks like a sheet, and is baked as one tile; cut it with --sheet {}={}{}",
                                     name, base::dimensions(*grid), keyed ? " --color-key ff00ff" : ""),
                        name);
        sheets.push_back({{name, *grid}, keyed});
    }
    return sheets;
}

}  // namespace atlasbake::checks
