// Which tile size the packs ask for, and which one the limits allow.
#pragma once

#include "bake/dedupe.hpp"

namespace atlasbake::bake {

/// By pack: the commonest frame width among the textures that it supplies, or 0.
std::vector<std::uint32_t> pack_resolutions(const packs::Stack& stack, const std::vector<Recipe>& recipes);

/// --tile-size, or else the highest resolution.
image::Size requested_tile_size(const packs::Stack& stack, const std::vector<Recipe>& recipes, const Options& options,
                                base::Diagnostics& diagnostics);

/// Halves the size until --max-tile-size and --max-extent hold. Throws if decoding would take too much memory.
image::Size limit_tile_size(image::Size requested, const std::vector<Recipe>& recipes, const Options& options,
                            base::Diagnostics& diagnostics);

/// Halves the size until this many tiles fit --memory-budget. Throws if no size does.
image::Size fit_budget(image::Size tile, std::uint64_t tiles, const Options& options);

base::Diagnostic budget_warning(image::Size wanted, image::Size tile, const Roster& roster, const Tiling& tiling,
                                const Options& options);

}  // namespace atlasbake::bake
