#include "base/texture_names.hpp"

#include "base/files.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {

std::optional<std::size_t> image_extension_of(std::string_view path) {
    const auto* const found = std::find(image_extensions.begin(), image_extensions.end(), extension_of(path));
    if (found == image_extensions.end()) return std::nullopt;
    return static_cast<std::size_t>(found - image_extensions.begin());
}

std::string minecraft_name(std::string_view space, std::string_view path) {
    if (path.starts_with("block/") || path.starts_with("blocks/")) path.remove_prefix(path.find('/') + 1);
    return space == "minecraft" ? std::string(path) : base::format("{}:{}", space, path);
}

std::string with_namespace(std::string_view location) {
    const std::size_t colon = location.find(':');
    return std::string(colon == std::string_view::npos ? "minecraft:" : colon == 0 ? "minecraft" : "").append(location);
}

bool is_game_location(std::string_view location) {
    const auto is_allowed = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '-' && c <= ':') || c == '_'; };
    return std::ranges::all_of(location, is_allowed) && location.find(':') == location.rfind(':');
}

std::string canonical_name(std::string_view written) {
    if (const auto extension = image_extension_of(written)) written.remove_suffix(image_extensions[*extension].size());
    std::string name = replace_all(written, "\\", "/");
    const std::size_t colon = name.find(':');
    if (colon == std::string::npos) return name;
    return minecraft_name(std::string_view(name).substr(0, colon), std::string_view(name).substr(colon + 1));
}

bool is_expression(std::string_view written) {
    return written.starts_with('[') || written.starts_with('(') || written.find('^') != std::string_view::npos;
}

std::string name_or_expression(std::string_view written) {
    return is_expression(written) ? std::string(written) : canonical_name(written);
}

}  // namespace atlasbake::base
