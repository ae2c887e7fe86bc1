#include "formats/generated.hpp"
#include "image/png_encoder.hpp"
#include "runtime/containers.hpp"
#include "runtime/shader_tables.hpp"

namespace atlasbake::formats {

std::string animation_map_png(const Atlas& atlas) {
    const Layout& layout = atlas.layout();
    std::vector<image::Texel> texels;
    for (const Color cell : detail::animation_map_texels(atlas, Origin::top_left))
        texels.push_back(image::texel(cell.r, cell.g, cell.b, cell.a));
    return image::encode_png({layout.columns, layout.rows * layout.pages}, texels.data(),
                             detail::stamp_of(atlas.content_id(), Map::color));
}

}  // namespace atlasbake::formats
