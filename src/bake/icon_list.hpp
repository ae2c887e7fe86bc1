// Decides which icons there are, and what each shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "image/image.hpp"
#include "textures/evaluate.hpp"

namespace atlasbake::bake {

struct Icon {
    std::string key;
    std::vector<std::uint32_t> meshes{};
    content::Display pose = content::block_in_gui;
    bool front_lit = false;
    bool is_item = false;       ///< A block has no pose of its own, so it is shrunk if it would not fit.
    bool is_invisible = false;  ///< It is meant to be clear, like air.
};

/// Returns an icon for every item, and for every block that has no item, in the order of their keys. If there are
/// `wanted` keys, globs or states, it returns only those. An icon that cannot be drawn is reported and left out.
std::vector<Icon> list_icons(const catalog::Catalog& catalog, const textures::Evaluated& evaluated,
                             const std::vector<std::string>& wanted, base::Diagnostics& diagnostics);

/// Returns a note if an icon's picture came out wholly clear, although it is not meant to be.
std::optional<base::Diagnostic> check_picture(const Icon& icon, const image::Image& picture);

}  // namespace atlasbake::bake
