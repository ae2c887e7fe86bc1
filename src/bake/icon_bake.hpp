// Turns icons into the textures of a second bake, which then takes the same stages as any other from dedupe on.
#pragma once

#include "bake/describe.hpp"
#include "bake/icon_painter.hpp"
#include "bake/steps.hpp"

namespace atlasbake::bake {

/// Returns the options of the icons' bake. It shares those that an engine's loader depends on.
Options icon_bake_options(const Options& options);

struct IconBake {
    Options options;
    packs::Stack no_packs{};
    base::Diagnostics no_diagnostics{};
    catalog::Catalog catalog{};
    std::vector<textures::Resolved> resolved{};
    textures::Evaluated evaluated{};
    Placed placed{};

    Results results() const {
        return {catalog,       no_packs,         resolved,         evaluated,
                placed.tiling, placed.placement, placed.requested, no_diagnostics};
    }
};

/// Draws and places the icons. Throws if they are too many to hold.
IconBake make_icon_bake(const std::vector<Icon>& icons, const IconScene& scene, const Options& options,
                        const base::Workers& workers, base::Diagnostics& found);

}  // namespace atlasbake::bake
