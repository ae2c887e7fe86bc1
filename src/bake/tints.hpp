// Gives each mesh's tints their final colours, which may depend on the packs' pixels.
#pragma once

#include <map>

#include "catalog/catalog.hpp"
#include "image/image.hpp"
#include "textures/evaluate.hpp"

namespace atlasbake::bake {

inline constexpr std::uint32_t color_map_side = 256;

struct Tints {
    std::vector<std::vector<content::Tint>> of_meshes{};
    /// The colour maps that the packs have and that a tint uses. Each is color_map_side texels square, top row first.
    std::map<content::TintKind, image::Image> maps{};
};

Tints settle_tints(const catalog::Catalog& catalog, const packs::Stack& stack, const textures::Evaluated& evaluated);

}  // namespace atlasbake::bake
