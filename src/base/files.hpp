// Paths and reading. A path is UTF-8, and the empty path is the current folder.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/bytes.hpp"
#include "base/catalogue.hpp"

namespace atlasbake::base {

/// No input file may be larger. A strip of 512 x 32,768 takes 64 MiB even when stored raw.
inline constexpr std::uint64_t max_file_size = 256 << 20;

std::string_view file_name(std::string_view path);
std::string parent_of(std::string_view path);
/// With its dot, in lower case.
std::string extension_of(std::string_view path);
/// `path` itself if it is absolute.
std::string join_path(std::string_view folder, std::string_view path);
/// Changes nothing where a backslash is an ordinary character.
std::string with_forward_slashes(std::string_view path);
/// Absolute and without links, as far as it exists.
std::string real_path(const std::string& path);
/// What a link leads to, even if that does not exist yet. Any other path as it is.
std::string through_links(std::string path);
/// The last part of the path, even for "." or "pack/".
std::string folder_name(const std::string& path);

bool is_folder(const std::string& path);
bool is_link(const std::string& path);
bool exists(const std::string& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;  ///< through links
    bool is_link = false;
};

/// In byte order. Throws std::system_error.
std::vector<FolderEntry> list_folder(const std::string& path);

/// Throws `unreadable`.
ByteBuffer read_file(const std::string& path, Code unreadable);

}  // namespace atlasbake::base
