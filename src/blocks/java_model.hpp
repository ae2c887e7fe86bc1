// One of Minecraft Java's model files, before it inherits anything.
#pragma once

#include <map>

#include "base/document.hpp"
#include "base/recipe.hpp"
#include "blocks/geometry.hpp"
#include "packs/java_version.hpp"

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

/// A model or blockstate file, and how to judge it.
struct JavaFile : base::Document {
    packs::PackFormat format;
    base::Diagnostics& diagnostics;

    bool has(packs::Rule rule) const { return packs::has_rule(format, rule); }
    /// Reports what the game refuses although its meaning is clear. The caller goes on with that meaning.
    void tolerate(const base::Json& at, const std::string& message) const { diagnostics.push_back(fault(at, message)); }
};

/// These throw at what cannot be understood.
ModelFile parse_model(const JavaFile& file);
Reference parse_location(const JavaFile& file, const base::Json& json);

/// The parents that only the game ships, as far as most mods need them. Null for any other location.
const ModelFile* builtin_parent(const std::string& location);
/// The shape that a definition's model has, if we know it. Its variables are the names of sides.
const Boxes* known_shape(std::string_view model);

}  // namespace atlasbake::blocks
