// Opens the files of a Source, and reads their bytes within bounds.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "atlasbake/source.hpp"

namespace atlasbake::detail {

/// Formats the message as printf does, which keeps the many error paths small.
#ifdef __GNUC__
[[gnu::format(printf, 2, 3)]]
#endif
Error make_error(ErrorCode code, const char* format, ...);

/// Every string of the runtime is made this way, since each of the constructors would bring its own code.
std::string string_of(std::string_view text);

/// Every shared block of the runtime is held this way, since each other way would bring its own code.
using Owner = std::shared_ptr<const void>;
Owner own(void* memory, void (*release)(void*));

template <class T>
std::shared_ptr<T> share(T* object) {
    return {own(object, [](void* memory) { delete static_cast<T*>(memory); }), object};
}

struct File {
    std::string label;  ///< Messages call the file by this name.
    Bytes bytes;
    Owner owner;  ///< This is null when the caller owns the bytes.
};

/// Returns a copy of the bytes, since they are checked once and then trusted, whatever becomes of the original.
Result<File> open_manifest_file(const Source& source);
/// `name` comes from a manifest, so anything that could lead out of its folder is refused.
Result<File> open_image_file(const Source& source, std::string_view name, bool mapped);

// These differ by system. Mapping spares an uncompressed image any copy on its way to GL.
Result<File> map_file(const std::string& path);
Result<File> read_file(const std::string& path);
/// Returns the same path for "a/b.atlas", "./a/b.atlas" and a link to it.
std::string full_path(const std::string& path);
/// Returns a number that changes when the file is replaced, or 0 if there is no file or the system cannot tell.
std::uint64_t file_version(const std::string& path);

File owning(std::string label, std::vector<std::uint8_t> bytes);
File copy_of(const File& file);

inline bool holds(Bytes bytes, std::uint64_t offset, std::uint64_t size) {
    return offset <= bytes.size && size <= bytes.size - offset;
}

inline const std::uint8_t* byte_at(Bytes bytes, std::uint64_t offset) {
    return static_cast<const std::uint8_t*>(bytes.data) + offset;
}

inline bool starts_with(Bytes bytes, std::string_view magic) {
    return bytes.size >= magic.size() && std::memcmp(bytes.data, magic.data(), magic.size()) == 0;
}

/// Returns zeroes if the value does not lie within the bytes.
template <class T>
T read_at(Bytes bytes, std::uint64_t offset) {
    T value{};
    if (holds(bytes, offset, sizeof value)) std::memcpy(&value, byte_at(bytes, offset), sizeof value);
    return value;
}

}  // namespace atlasbake::detail
