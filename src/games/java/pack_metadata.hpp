// What a Minecraft pack.mcmeta says about which files count: overlays and filters.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "games/java/filters.hpp"
#include "games/java/version.hpp"

namespace atlasbake::games::java {

struct PackMetadata {
    std::vector<std::string> overlays;  ///< the folders of the active ones. A later one wins.
    std::vector<Filter> filters;
    std::optional<PackFormat> format;  ///< the highest format that the pack declares
};

/// Returns the highest format that a pack.mcmeta declares. An open-ended range stops at the newest known format.
std::optional<PackFormat> declared_format(const base::Json& root);

/// What cannot be understood is left out with a warning, since the textures are of use without it.
PackMetadata parse_pack_metadata(const base::Text& text, PackFormat format, base::Diagnostics& diagnostics);

}  // namespace atlasbake::games::java
