// Pictures that will not look as their use needs.
#include "base/strings.hpp"
#include "checks/checks.hpp"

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
        const std::string& pack = resolution.stack.packs[texture.color()->main_file().pack].name;
        diagnostics.emplace_back(
            Code::see_through_cube, resolution.catalog.definitions.place(entry.cube_mention),
            base::format("{} from the pack {} is {}, so the cube {} will have holes; alias it to an opaque texture, or "
                         "change the model",
                         quote(entry.name), pack, alpha == Alpha::cutout ? "a cutout" : "translucent",
                         quote(entry.first_cube->name)),
            entry.name);
    }
}

void check_shapes(const Resolution& resolution, base::Size tile, Diagnostics& diagnostics) {
    for (const textures::Resolved& texture : resolution.textures) {
        for (const auto& picture : texture.pictures) {
            if (!picture || picture->size.has_shape_of(tile)) continue;
            diagnostics.emplace_back(
                Code::stretched_frame, resolution.stack.place(picture->main_file()),
                base::format(
                    "this {0} frame is stretched to the {1} tile; crop it, exclude it, or bake with --tile-size {0}",
                    base::dimensions(picture->size), base::dimensions(tile)),
                resolution.stack.file(picture->main_file()).name);
        }
    }
}

}  // namespace atlasbake::checks
