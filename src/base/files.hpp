// In these functions a path is UTF-8, and the empty path means the current folder.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/bytes.hpp"
#include "base/catalogue.hpp"

namespace atlasbake::base {

/// No input file may have more bytes. This is ample: a strip of 512 x 32,768 texels takes 64 MiB uncompressed.
inline constexpr std::uint64_t max_file_size = 256 << 20;

std::string_view file_name(std::string_view path);
std::string parent_of(std::string_view path);
/// Returns the extension in lower case and with its dot, such as ".png", or "" if there is none.
std::string extension_of(std::string_view path);
/// Returns `folder/path`, or `path` alone if it is absolute.
std::string join_path(std::string_view folder, std::string_view path);
/// Turns backslashes into slashes on Windows. Elsewhere a backslash can be part of a name, so it stays.
std::string with_forward_slashes(std::string_view path);
/// Returns the absolute path, with symbolic links resolved in the part of it that exists.
std::string real_path(const std::string& path);
/// Returns the path that a symbolic link leads to, even if nothing is there yet. Any other path is returned as it is.
std::string through_links(std::string path);
/// Returns a folder's own name, even if the path is written as "." or "pack/".
std::string folder_name(const std::string& path);

bool is_folder(const std::string& path);
bool is_link(const std::string& path);
bool exists(const std::string& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;  ///< also true for a link to a folder
    bool is_link = false;
};

/// Returns the entries sorted by the bytes of their names. Throws std::system_error if the folder cannot be read.
std::vector<FolderEntry> list_folder(const std::string& path);

/// Throws a Failure with the code `unreadable` if the file cannot be read or is too large.
ByteBuffer read_file(const std::string& path, Code unreadable);

}  // namespace atlasbake::base
