// One model file, before it inherits anything.
#pragma once

#include "base/document.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {

inline constexpr std::size_t max_boxes = 4096, max_variables = 256;

/// A location with its namespace, or a variable with its #.
struct Reference {
    std::string target;
    base::TextPosition position{};
    bool translucent = false;
};

struct ModelFile {
    std::optional<Reference> parent{};
    std::map<std::string, Reference, std::less<>> textures{};
    std::shared_ptr<const content::Shape> shape{};  ///< null if the file has no elements
    std::optional<bool> occlusion{};
    std::optional<content::AlphaRequest> alpha{};
    std::optional<Reference> loader{};      ///< set if a mod's code makes its shape
    std::vector<Reference> other_models{};  ///< the models that an item may show instead
    base::TextPosition position{};
};

/// A model or blockstate file, and how to judge it.
struct JavaFile : base::Document {
    PackFormat format;
    base::Diagnostics& diagnostics;

    bool has(Rule rule) const { return has_rule(format, rule); }
    /// Reports what the game refuses although its meaning is clear. The caller goes on with that meaning.
    void tolerate(const base::Json& at, const std::string& message) const {
        diagnostics.add(code, position(at).place(), message);
    }
};

/// These throw at what cannot be understood.
ModelFile parse_model(const JavaFile& file);
Reference parse_location(const JavaFile& file, const base::Json& json);

/// Returns a stand-in for one of the commonest parents that only the game ships, or null for any other location.
const ModelFile* builtin_parent(const std::string& location);

}  // namespace atlasbake::games::java
