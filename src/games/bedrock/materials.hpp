// A block's material instances, which give each face its texture and its lighting.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "games/bedrock/references.hpp"

namespace atlasbake::games::bedrock {

struct Material {
    KeyUse texture{};
    bool two_sided = false;
    std::optional<content::Tint> tint{};
    std::optional<bool> shade{}, occlusion{};  ///< if absent, each is on unless the block emits light
};

struct Materials {
    std::map<std::string, Material, std::less<>> by_name{};
    base::TextPosition position{};

    /// Tries the instance that a face asks for, its side's name, `side` and `*`. Returns null if there is none of them.
    const Material* for_face(std::string_view instance, std::uint32_t side) const;
};

/// Reads a `minecraft:material_instances` component.
Materials read_materials(const base::Document& file, const base::Json& instances, base::Diagnostics& diagnostics);
/// Reads the `textures` or `carried_textures` of an entry in blocks.json.
Materials read_face_keys(const base::Document& file, const base::Json& textures);

}  // namespace atlasbake::games::bedrock
