// Stage 6: from a tile size and a number of tiles to pages, gutters and levels (pixel rule 5).
#pragma once

#include "bake/options.hpp"
#include "formats/image_writer.hpp"

namespace atlasbake::bake {

inline constexpr std::uint64_t max_output_bytes = 16ULL << 30;

/// The longest side of a tile with its gutter.
std::uint32_t cell_side(image::Size tile, const Options& options);

/// Throws if --levels, --gutter or the encoding cannot hold.
Layout lay_out(image::Size tile, std::uint64_t tiles, const Options& options);

/// With every map.
std::uint64_t gpu_bytes(const Layout& layout, const Options& options);

std::vector<formats::ImageSpec> image_specs(const Layout& layout, const Options& options);

/// Reports what a device or a container could not take.
void check_layout(const Layout& layout, const Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
