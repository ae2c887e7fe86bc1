// What a Minecraft pack.mcmeta says about which files count: overlays and filters.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/pack_format.hpp"
#include "base/text.hpp"
#include "packs/java_filters.hpp"

namespace atlasbake::packs {

using base::PackFormat;

struct PackMetadata {
    std::vector<std::string> overlays;  ///< the active ones; a later one wins
    std::vector<Filter> filters;
    std::optional<PackFormat> format;  ///< the newest that it is made for
};

/// What cannot be understood is left out with a warning, since the textures are of use without it.
PackMetadata parse_pack_metadata(const base::Text& text, std::optional<PackFormat> format,
                                 base::Diagnostics& diagnostics);

}  // namespace atlasbake::packs
