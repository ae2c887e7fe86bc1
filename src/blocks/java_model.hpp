// One of Minecraft Java's model files, before it inherits anything.
#pragma once

#include <map>

#include "base/document.hpp"
#include "base/pack_format.hpp"
#include "base/recipe.hpp"
#include "blocks/geometry.hpp"

namespace atlasbake::blocks {

inline constexpr std::size_t max_boxes = 4096, max_variables = 256;

/// A location with its namespace, or a variable with its #.
struct Reference {
    std::string target;
    base::Spot spot{};
    bool translucent = false;
};

struct ModelFile {
    std::optional<Reference> parent{};
    std::map<std::string, Reference, std::less<>> textures{};
    std::shared_ptr<const Boxes> boxes{};
    std::optional<bool> occlusion{};
    std::optional<base::AlphaWish> alpha{};
    std::optional<Reference> loader{};      ///< if a mod's code makes its shape
    std::vector<Reference> other_models{};  ///< which an item shows instead
    base::Spot spot{};
};

/// Without a format, all that any version takes is taken, with the older versions' meaning.
using Format = std::optional<base::PackFormat>;

/// Whether it is 1.21.11 or later.
inline bool is_newer(const Format& format) {
    return format && format->major >= 75;
}

/// These throw at whatever makes the game drop the file.
ModelFile parse_model(const base::Document& file, const Format& format);
Reference parse_location(const base::Document& file, const base::Json& json);

/// The parents that only the game ships, as far as most mods need them. Null for any other location.
const ModelFile* builtin_parent(const std::string& location);
/// The shape that a definition's model has, if we know it. Its variables are the names of sides.
const Boxes* known_shape(std::string_view model);

}  // namespace atlasbake::blocks
