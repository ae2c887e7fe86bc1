// Writes each icon as a PNG file as soon as it is drawn, so that a worker never holds more than one.
#pragma once

#include "bake/bake.hpp"
#include "bake/icon_painter.hpp"

namespace atlasbake::bake {

/// `options.output` is the folder. Throws would-overwrite, before writing anything, if a file is in the way.
IconFiles write_icon_files(const std::vector<Icon>& icons, const IconScene& scene, const config::Options& options,
                           const base::Workers& workers, base::Diagnostics& found);

}  // namespace atlasbake::bake
