// One model file, before it inherits anything.
#pragma once

#include "base/document.hpp"
#include "base/strings.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {

inline constexpr std::size_t max_boxes = 4096, max_variables = 256;
/// No real coordinate or angle is larger than this.
inline constexpr double far_away = 1e6;
/// The colours that a loader's face data gives have tint indices from this one on, which is beyond any in use.
inline constexpr std::int32_t first_color_index = 1 << 16;

/// A location with its namespace, or a variable with its #.
struct Reference {
    std::string target;
    base::TextPosition position{};
    bool translucent = false;
    std::optional<Atlas> atlas{};  ///< set for a texture once it has been found
};

using Displays = decltype(content::Item::display);

struct ModelFile;

/// What a mod loader is to make of a model, instead of reading its elements.
struct Loader {
    /// `code` is any loader whose shape only a mod's code knows.
    enum class Kind { code, empty, composite, obj, layers, separate_transforms };

    Kind kind = Kind::code;
    Reference name{};
    /// The inline models: a composite's children, or the "base" and "gui" of separate transforms.
    std::vector<std::pair<std::string, std::shared_ptr<const ModelFile>>> children{};
    Reference obj{};
    std::string materials{};  ///< if set, this replaces the library that the OBJ file names
    bool flip_v = false, culls = true, shades = true;
};

/// A model that an item shows instead of its own, before 1.21.4.
struct Override {
    Reference model;
    bool is_default = false;  ///< it applies to a fresh item
};

struct ModelFile {
    /// The two models that the game makes in code.
    enum class Builtin { none, generated, entity };

    std::optional<Reference> parent{};
    std::map<std::string, Reference, std::less<>> textures{};
    std::shared_ptr<const content::Shape> shape{};  ///< null if the file has no elements
    std::vector<content::Tint> colors{};            ///< those that a loader's face data gives to quads of the shape
    std::vector<base::TextPosition> first_faces{};  ///< for each slot of the shape, the first face that shows it
    std::optional<bool> occlusion{}, front_lit{};
    std::optional<content::AlphaRequest> alpha{};
    std::shared_ptr<const Displays> display{};
    std::vector<Override> overrides{};
    Builtin builtin = Builtin::none;

    std::shared_ptr<const Loader> loader{};
    std::map<std::string, bool> visibility{};  ///< whether each of a loader's children or objects is shown
    std::optional<content::Transform> transform{};
    base::TextPosition position{};
};

/// A model or blockstate file, and how to judge it.
struct JavaFile : base::Document {
    PackFormat format;
    base::Diagnostics& diagnostics;
    bool thorough = false;       ///< whether to report what does not change a bake
    PackFormat oldest = format;  ///< the oldest format that must take the file too
    bool is_the_games = false;

    bool has(Rule rule) const { return has_rule(format, rule); }
    /// Reports what the game loads but gets wrong, if that is asked for.
    void flag(base::Code kind, std::size_t offset, const std::string& message) const {
        if (thorough) diagnostics.add(kind, text->place(offset), message);
    }
    /// Reports what the game refuses although its meaning is clear. The caller goes on with that meaning.
    void tolerate(const base::Json& at, const std::string& message) const {
        diagnostics.add(code, position(at).place(), message);
    }
};

/// These four throw at what they cannot understand.
ModelFile parse_model(const JavaFile& file, const base::Json& root);
Reference parse_location(const JavaFile& file, const base::Json& json);
/// Reads a model's "display". A left hand's pose is returned ready to apply, with the game's mirroring done.
Displays parse_displays(const JavaFile& file, const base::Json& json);
/// Reads a matrix, or a translation, scale and rotations. Without an "origin", they apply around `default_origin`.
content::Transform parse_transform(const JavaFile& file, const base::Json& json, const content::Vector& default_origin);

/// Reads a list of exactly `count` numbers.
template <std::size_t count>
std::array<double, count> numbers_in(const JavaFile& file, const base::Json& list) {
    if (file.list(&list).size() != count)
        file.refuse(list, base::format("{} has {}; give {}", base::quote(list.key),
                                       base::counted(list.items.size(), "number"), count));
    std::array<double, count> numbers{};
    for (std::size_t index = 0; index < count; ++index)
        numbers[index] = file.number(list.items[index], -far_away, far_away);
    return numbers;
}

/// Returns a stand-in for one of the commonest parents that only the game ships, or null for any other location.
const ModelFile* builtin_parent(const std::string& location);

}  // namespace atlasbake::games::java
