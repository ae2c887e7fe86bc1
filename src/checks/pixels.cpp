// Pictures that will not look as their use needs.
#include "base/strings.hpp"
#include "checks/checks.hpp"
#include "image/cells.hpp"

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

void check_shapes(const Resolution& resolution, base::Size tile, Diagnostics& diagnostics) {
    for (std::size_t index = 0; index < resolution.textures.size(); ++index) {
        const textures::Resolved& texture = resolution.textures[index];
        for (const auto& picture : texture.pictures) {
            if (!picture || picture->size.has_shape_of(tile)) continue;
            const auto file = texture.formula.text ? std::nullopt : picture->main_file();
            diagnostics.emplace_back(
                Code::stretched_frame, file ? resolution.stack.place(*file) : texture.formula.place(),
                base::format(
                    "this {0} frame is stretched to the {1} tile; crop it, exclude it, or bake with --tile-size {0}",
                    base::dimensions(picture->size), base::dimensions(tile)),
                file ? resolution.stack.file(*file).name : resolution.catalog.textures[index].name);
        }
    }
}

std::vector<LikelySheet> check_sheets(const Resolution& resolution, const textures::Evaluated& evaluated,
                                      Diagnostics& diagnostics) {
    std::vector<LikelySheet> sheets;
    for (std::size_t index = 0; index < resolution.textures.size(); ++index) {
        const textures::Resolved& texture = resolution.textures[index];
        if (texture.pack() == no_pack || resolution.stack.packs[texture.pack()].images.size() != 1) continue;
        const textures::Frame& frame = *evaluated.textures[index].steps[0].frames[0];
        const auto grid = frame.size == texture.color()->parts[0].size && !texture.formula.text && !frame.texels.empty()
                              ? image::guess_grid(frame.size, frame.texels)
                              : std::nullopt;
        if (!grid) continue;
        const std::string& name = resolution.catalog.textures[index].name;
        const bool keyed =
            base::u32(std::ranges::count(frame.texels, image::texel(255, 0, 255, 255))) > frame.size.area() / 64;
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
