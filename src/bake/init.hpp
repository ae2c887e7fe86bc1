#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace atlasbake::bake {

struct Initialized {
    std::string path;
    std::string config;
    base::Diagnostics diagnostics;  ///< what a bake with it will say
};

/// Looks at a game or pack folder, and writes an atlasbake.json there. Throws rather than replace one.
Initialized initialize(const std::string& folder);

}  // namespace atlasbake::bake
