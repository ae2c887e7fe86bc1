// How textures are named in definitions, packs and configs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/globs.hpp"

namespace atlasbake::content {

/// The placeholder, and the ids that a lock file keeps vacant, have names with this prefix.
inline constexpr std::string_view reserved_prefix = "atlasbake:";
inline constexpr std::string_view placeholder_texture = "atlasbake:missing";

/// Where a pack has one name in several formats, the earlier wins.
inline constexpr std::array<std::string_view, 5> image_extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp"};

/// Returns the index in image_extensions of the path's ending, whatever its case.
std::optional<std::size_t> image_extension_of(std::string_view path);

/// Returns our name for a Minecraft texture, given its namespace and its path below textures/.
std::string minecraft_name(std::string_view space, std::string_view path);
/// Returns `ns:path`, where the namespace is `minecraft` if none is written.
std::string with_namespace(std::string_view location);

/// Returns the one spelling of a name: `stone` for both `stone.png` and `minecraft:block/stone`. No pack has a say in
/// it, so that ids do not depend on the packs.
std::string canonical_name(std::string_view written);

/// Replaces each character with `_`, unless it is a digit, a small ASCII letter or one of `allowed`.
std::string with_only_letters(std::string name, std::string_view allowed);

/// True if the text looks like a texture expression. A file may still have such a name.
bool is_expression(std::string_view written);
/// Returns an expression unchanged, and any other name in its canonical spelling.
std::string name_or_expression(std::string_view written);

/// Globs over texture names, as users write them. `minecraft:block/*` is `*`, but only for the game's block textures.
class TextureGlobs {
public:
    explicit TextureGlobs(const std::vector<std::string>& written = {});
    /// Returns the indices of the globs that match, in rising order.
    std::vector<std::uint32_t> matches(std::string_view name, bool is_block) const;

private:
    struct Scope {
        bool game_only = false, blocks_only = false;
    };

    base::GlobSet canonical_;
    std::vector<Scope> scopes_;
};

}  // namespace atlasbake::content
