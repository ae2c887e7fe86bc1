// Poses and lights an icon's quads as Minecraft's inventory does, and has the rasteriser draw them.
#pragma once

#include <map>

#include "bake/icon_list.hpp"
#include "bake/tints.hpp"
#include "image/raster.hpp"
#include "textures/tile_reader.hpp"

namespace atlasbake::bake {

/// All that icons are drawn from.
struct IconScene {
    const catalog::Catalog& catalog;
    const packs::Stack& stack;
    const textures::Evaluated& evaluated;
    Tints tints = settle_tints(catalog, stack, evaluated);
};

/// Keeps its working memory, so give each worker its own.
class IconPainter {
public:
    IconPainter(const IconScene& scene, std::uint32_t side) : scene_(scene), side_(side), reader_(scene.stack) {}

    /// The result lasts until the next call.
    const image::Image& paint(const Icon& icon);

private:
    image::RasterTexture first_frame(const content::TextureRef& texture);

    const IconScene& scene_;
    std::uint32_t side_;
    textures::TileReader reader_;
    std::map<const textures::Frame*, image::Image> remade_;  ///< this icon's frames that the pool does not hold
    std::vector<image::RasterQuad> quads_;
    image::Rasteriser rasteriser_;
};

}  // namespace atlasbake::bake
