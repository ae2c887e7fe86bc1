// The runtime's only system-specific code.
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "file.hpp"

#if defined(_WIN32)
#include <windows.h>

#include <filesystem>
#elif defined(__unix__) || defined(__APPLE__)
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace atlasbake::detail {
namespace {

Error unreadable(const std::string& path, const char* cause) {
    return make_error(ErrorCode::cannot_read,
                      "%s: cannot be read (%s); bake first, and keep the files of a bake together", path.c_str(),
                      cause);
}

Error no_memory(const std::string& path) {
    return make_error(ErrorCode::out_of_memory, "%s: not enough memory to read it; bake with --memory-budget",
                      path.c_str());
}

}  // namespace

#if defined(_WIN32)

static std::wstring widened(const std::string& path) {
    std::wstring wide(path.size() + 1, L'\0');
    MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
    return wide;
}

std::uint64_t file_version(const std::string& path) {
    WIN32_FILE_ATTRIBUTE_DATA file{};
    GetFileAttributesExW(widened(path).c_str(), GetFileExInfoStandard, &file);
    return std::uint64_t{file.ftLastWriteTime.dwHighDateTime} << 32 | file.ftLastWriteTime.dwLowDateTime;
}

std::string full_path(const std::string& path) {
    std::error_code error;
    const auto resolved = std::filesystem::weakly_canonical(widened(path).c_str(), error).u8string();
    return error ? path : std::string(resolved.begin(), resolved.end());
}

Result<File> map_file(const std::string& path) {
    const HANDLE file = CreateFileW(widened(path).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return unreadable(path, "missing, not a file, or held by another program");
    LARGE_INTEGER size{};
    GetFileSizeEx(file, &size);
    const HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
    void* const view = mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
    if (mapping != nullptr) CloseHandle(mapping);
    CloseHandle(file);
    if (size.QuadPart == 0) return File{path, {}, nullptr};
    if (view == nullptr) return no_memory(path);
    return File{
        path, {view, static_cast<std::size_t>(size.QuadPart)}, {view, [](void* bytes) { UnmapViewOfFile(bytes); }}};
}

Result<File> read_file(const std::string& path) {
    const auto mapped = map_file(path);
    if (!mapped) return mapped.error();
    return copy_of(*mapped);
}

#elif defined(__unix__) || defined(__APPLE__)

namespace {

#ifdef MAP_POPULATE
constexpr int map_flags = MAP_PRIVATE | MAP_POPULATE;  // one call, in place of a fault every few pages
#else
constexpr int map_flags = MAP_PRIVATE;
#endif

void unmap(void* mapping) {
    const std::unique_ptr<Bytes> bytes(static_cast<Bytes*>(mapping));
    munmap(const_cast<void*>(bytes->data), bytes->size);
}

Result<File> open_file(const std::string& path, bool copy) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return unreadable(path, std::strerror(errno));
    const std::unique_ptr<const int, void (*)(const int*)> closer(&file, [](const int* open) { close(*open); });
    struct stat status {};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return unreadable(path, "not a file");
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return File{path, {}, nullptr};
    void* const view = copy ? mmap(nullptr, size, PROT_READ | PROT_WRITE, map_flags | MAP_ANON, -1, 0)
                            : mmap(nullptr, size, PROT_READ, map_flags, file, 0);
    if (view == MAP_FAILED) return errno == ENOMEM ? no_memory(path) : unreadable(path, std::strerror(errno));
    File result{path, {view, copy ? 0 : size}, own(new Bytes{view, size}, unmap)};
    for (ssize_t got = 1; got != 0 && result.bytes.size < size;) {
        got = read(file, static_cast<char*>(view) + result.bytes.size, size - result.bytes.size);
        if (got < 0 && errno != EINTR) return unreadable(path, std::strerror(errno));
        if (got > 0) result.bytes.size += static_cast<std::size_t>(got);
    }
    return result;
}

}  // namespace

std::uint64_t file_version(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return 0;
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return (static_cast<std::uint64_t>(changed.tv_sec) << 30) + static_cast<std::uint64_t>(changed.tv_nsec) +
           status.st_ino;
}

std::string full_path(const std::string& path) {
    char resolved[PATH_MAX];
    return string_of(realpath(path.c_str(), resolved) != nullptr ? resolved : path.c_str());
}

Result<File> map_file(const std::string& path) {
    return open_file(path, false);
}

Result<File> read_file(const std::string& path) {
    return open_file(path, true);
}

#else

std::string full_path(const std::string& path) {
    return path;
}

std::uint64_t file_version(const std::string&) {
    return 0;
}

Result<File> map_file(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    const long length = file && std::fseek(file.get(), 0, SEEK_END) == 0 ? std::ftell(file.get()) : -1;
    if (length < 0) return unreadable(path, std::strerror(errno));
    const auto size = static_cast<std::size_t>(length);
    const std::shared_ptr<void> bytes(std::malloc(size + 1), std::free);
    if (!bytes) return no_memory(path);
    std::rewind(file.get());
    return File{path, {bytes.get(), std::fread(bytes.get(), 1, size, file.get())}, bytes};
}

Result<File> read_file(const std::string& path) {
    return map_file(path);
}

#endif

}  // namespace atlasbake::detail
