// What definitions, packs and configs agree on about names.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace atlasbake::base {

/// Of the placeholder, and of ids that a lock file keeps vacant.
inline constexpr std::string_view reserved_prefix = "atlasbake:";

/// Where a pack has one name in several formats, the earlier wins.
inline constexpr std::array<std::string_view, 5> image_extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp"};

/// The index in image_extensions of the path's ending, in any case.
std::optional<std::size_t> image_extension_of(std::string_view path);

/// A Minecraft texture's name, from its namespace and its path below textures/.
std::string minecraft_name(std::string_view space, std::string_view path);

/// `ns:path`, with the game's namespace if none is written.
std::string with_namespace(std::string_view location);
/// Whether Minecraft Java takes these characters in a namespace and a path.
bool is_game_location(std::string_view location);

/// The one spelling of a name: `stone` for `stone.png` and `minecraft:block/stone`. No pack has a say in it, so that
/// ids do not depend on the packs.
std::string canonical_name(std::string_view written);

/// Whether it has the marks of an expression. A file may still have such a name.
bool is_expression(std::string_view written);
/// An expression as it is written, and any other name in its one spelling.
std::string name_or_expression(std::string_view written);

}  // namespace atlasbake::base
