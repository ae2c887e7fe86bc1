#include "base/files.hpp"

#include "base/diagnostics.hpp"
#include "base/native_path.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view separators = fs::path::preferred_separator == '/' ? "/" : "/\\";

std::size_t last_separator(std::string_view path) {
    return separators.size() == 1 ? path.rfind(separators[0]) : path.find_last_of(separators);
}

}  // namespace

std::string_view file_name(std::string_view path) {
    return path.substr(last_separator(path) + 1);
}

std::string parent_of(std::string_view path) {
    const std::size_t end = last_separator(path);
    return std::string(end == std::string_view::npos ? "" : path.substr(0, std::max<std::size_t>(end, 1)));
}

std::string extension_of(std::string_view path) {
    const std::string_view tail = path.substr(std::min(path.rfind('.'), path.size()));
    return ascii_lower(last_separator(tail) == std::string_view::npos ? tail : "");
}

std::string join_path(std::string_view folder, std::string_view path) {
    const bool has_drive = separators.size() > 1 && path.find(':') == 1;
    if (folder.empty() || last_separator(path.substr(0, 1)) == 0 || has_drive) return std::string(path);
    std::string joined;
    joined.reserve(folder.size() + 1 + path.size());
    joined.append(folder).append(path.empty() || file_name(folder).empty() ? "" : "/").append(path);
    return joined;
}

std::string with_forward_slashes(std::string_view path) {
    return replace_all(path, separators.substr(separators.size() - 1), "/");
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(native_path(path), error), error);
    if (error) return path;
    return utf8_path(resolved.has_filename() ? resolved : resolved.parent_path());
}

std::string through_links(std::string path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links && !path.empty() && is_link(path); ++links)
        path = join_path(parent_of(path), utf8_path(fs::read_symlink(native_path(path), error)));
    return path;
}

std::string folder_name(const std::string& path) {
    std::error_code error;
    const fs::path full = fs::absolute(native_path(path), error).lexically_normal();
    return utf8_path((full.has_filename() ? full : full.parent_path()).filename());
}

bool is_folder(const std::string& path) {
    std::error_code error;
    return fs::is_directory(native_path(path), error);
}

bool is_link(const std::string& path) {
    std::error_code error;
    return fs::is_symlink(native_path(path), error);
}

bool exists(const std::string& path) {
    std::error_code error;
    return fs::exists(native_path(path), error);
}

std::vector<FolderEntry> list_folder(const std::string& path) {
    std::vector<FolderEntry> entries;
    std::error_code dangling;
    for (const fs::directory_entry& entry : fs::directory_iterator(native_path(path))) {
        const std::u8string name = entry.path().filename().u8string();
        entries.push_back({{name.begin(), name.end()}, entry.is_directory(dangling), entry.is_symlink(dangling)});
    }
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

ByteBuffer read_file(const std::string& path, Code unreadable) {
    try {
        const File file = File::open(path);
        if (file.size() > max_file_size) {
            fail(unreadable, place_of_file(path),
                 base::format("this file has {} and the limit is {}; check that it is the right one",
                              byte_size(file.size()), byte_size(max_file_size)));
        }
        ByteBuffer bytes(file.size());
        bytes.resize(file.read_at(0, bytes));
        return bytes;
    } catch (const std::system_error& error) {
        fail(unreadable, place_of_file(path),
             base::format("cannot read this file ({}); check the path and its permissions", error.code().message()));
    }
}

}  // namespace atlasbake::base
