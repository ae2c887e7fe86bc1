// States the result as a binary manifest, from which every other description is made.
#pragma once

#include "bake/render.hpp"
#include "catalog/catalog.hpp"
#include "runtime/manifest_builder.hpp"

namespace atlasbake::bake {

/// The results of the earlier stages.
struct Results {
    const catalog::Catalog& catalog;
    const packs::Stack& stack;
    const std::vector<textures::Resolved>& resolved;
    const textures::Evaluated& evaluated;
    const textures::Tiling& tiling;
    const layout::Placement& placement;
    base::Size requested_tile_size;
    const base::Diagnostics& diagnostics;
};

/// The other files of the bake, which the manifest names.
struct Companions {
    std::string stem;  ///< without its folder
    std::vector<formats::ImageSpec> images;
    bool animation_map = false;
};

void describe(const Results& results, const Rendered& rendered, const Companions& companions,
              const base::ByteSink& out);

/// Adds the blocks, the items and their meshes. The manifest must have its textures already.
void describe_blocks(const Results& results, detail::ManifestBuilder& manifest);

}  // namespace atlasbake::bake
