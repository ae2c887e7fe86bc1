#include "content/names.hpp"

#include "base/files.hpp"
#include "base/strings.hpp"

namespace atlasbake::content {

std::optional<std::size_t> image_extension_of(std::string_view path) {
    const auto* const found = std::find(image_extensions.begin(), image_extensions.end(), base::extension_of(path));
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

std::string canonical_name(std::string_view written) {
    if (const auto extension = image_extension_of(written)) written.remove_suffix(image_extensions[*extension].size());
    std::string name = base::replace_all(written, "\\", "/");
    const std::size_t colon = name.find(':');
    if (colon == std::string::npos) return name;
    return minecraft_name(std::string_view(name).substr(0, colon), std::string_view(name).substr(colon + 1));
}

std::string with_only_letters(std::string name, std::string_view allowed) {
    std::ranges::replace_if(
        name,
        [&](char c) {
            return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && allowed.find(c) == std::string_view::npos;
        },
        '_');
    return name;
}

bool is_expression(std::string_view written) {
    return written.starts_with('[') || written.starts_with('(') || written.find('^') != std::string_view::npos;
}

std::string name_or_expression(std::string_view written) {
    return is_expression(written) ? std::string(written) : canonical_name(written);
}

TextureGlobs::TextureGlobs(const std::vector<std::string>& written) {
    std::vector<std::string> globs;
    for (const std::string& glob : written) {
        const std::string path =
            glob.find(':') != std::string::npos ? base::replace_all(glob.substr(glob.find(':')), "\\", "/") : "";
        scopes_.push_back(
            {glob.starts_with("minecraft:"), path.starts_with(":block/") || path.starts_with(":blocks/")});
        globs.push_back(canonical_name(glob));
    }
    canonical_ = base::GlobSet(std::move(globs));
}

std::vector<std::uint32_t> TextureGlobs::matches(std::string_view name, bool is_block) const {
    std::vector<std::uint32_t> found = canonical_.matches(name);
    std::erase_if(found, [&](std::uint32_t index) {
        return (scopes_[index].blocks_only && !is_block) ||
               (scopes_[index].game_only && name.find(':') != std::string_view::npos);
    });
    return found;
}

}  // namespace atlasbake::content
