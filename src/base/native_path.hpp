// Converts between our UTF-8 paths and std::filesystem, which on Windows reads a std::string in the local code page.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace atlasbake::base {

inline std::filesystem::path native_path(std::string_view path) {
    return path.empty() ? std::filesystem::path(".") : std::filesystem::path(std::u8string(path.begin(), path.end()));
}

inline std::string utf8_path(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace atlasbake::base
