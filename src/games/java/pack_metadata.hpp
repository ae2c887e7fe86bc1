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
    std::optional<PackFormat> oldest;  ///< the start of its range of formats, unless overlays may serve that end
};

/// Returns the highest format that a pack.mcmeta declares. An open-ended range stops at the newest known format.
std::optional<PackFormat> declared_format(const base::Json& root);

/// Returns the text of the shortest pack.mcmeta that this format's game takes.
std::string example_metadata(PackFormat format);

/// Leaves out what it cannot understand, with a warning, since the textures are of use without it. With
/// `checks_formats`, it also warns of formats that are written as the game refuses them.
PackMetadata parse_pack_metadata(const std::shared_ptr<const base::Text>& text, PackFormat format,
                                 base::Diagnostics& diagnostics, bool checks_formats = false);

}  // namespace atlasbake::games::java
