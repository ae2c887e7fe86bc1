// Makes every tile's levels, encodes them, and hands them to the image writers.
#pragma once

#include "formats/image_writer.hpp"
#include "image/block.hpp"
#include "layout/placement.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::bake {

struct Rendering {
    std::vector<formats::ImageSpec> images;  ///< those of one map are together
    image::Effort effort = image::Effort::fast;
    MipFilter filter{};
    bool measure_errors = false;
    std::function<std::unique_ptr<formats::ImageWriter>(const formats::ImageSpec&, std::uint64_t content_id)> open{};
    textures::Cache* cache = nullptr;
};

struct Rendered {
    std::uint64_t content_id = 0, method_id = 0;  ///< method_id is the same hash without the tiles
    MipFilter filter{};
    std::vector<image::Texel> mean_colors;      ///< one for each tile
    std::vector<std::uint64_t> squared_errors;  ///< each tile's encoding error at level 0, if that was measured
};

Rendered render(const std::vector<textures::Tile>& tiles, const layout::Placement& placement, const packs::Stack& stack,
                const Rendering& rendering, const base::Workers& workers);

}  // namespace atlasbake::bake
