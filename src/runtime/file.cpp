#include "file.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>

namespace atlasbake::detail {
namespace {

#ifdef _WIN32
constexpr const char* folder_marks = "/\\:";
#else
constexpr const char* folder_marks = "/";
#endif

File borrow(const MemoryFile& file) {
    return {string_of(file.name), file.bytes.data != nullptr ? file.bytes : Bytes{}, nullptr};
}

}  // namespace

std::string string_of(std::string_view text) {
    std::string copy;
    copy.append(text);
    return copy;
}

Error make_error(ErrorCode code, const char* format, ...) {
    std::array<char, 8192> message;  // room for the longest path
    std::va_list values;
    va_start(values, format);
    std::vsnprintf(message.data(), message.size(), format, values);
    va_end(values);
    return {code, string_of(message.data())};
}

Owner own(void* memory, void (*release)(void*)) {
    return {memory, [release](void* held) { release(held); }};
}

File owning(std::string label, std::vector<std::uint8_t> bytes) {
    const auto owner = share(new std::vector<std::uint8_t>(std::move(bytes)));
    return {std::move(label), {owner->data(), owner->size()}, owner};
}

File copy_of(const File& file) {
    return owning(file.label, {byte_at(file.bytes, 0), byte_at(file.bytes, file.bytes.size)});
}

Result<File> open_manifest_file(const Source& source) {
    if (!source.files().empty()) return copy_of(borrow(source.files().front()));
    return read_file(source.path());
}

Result<File> open_image_file(const Source& source, std::string_view name, bool mapped) {
    const auto has = [&](std::string_view marks) { return name.find_first_of(marks) != std::string_view::npos; };
    if (name.empty() || has(folder_marks) || has({"\\\0", 2})) {
        return make_error(ErrorCode::malformed,
                          "the manifest names an image outside its own folder, '%s'; bake it again", name.data());
    }
    for (const MemoryFile& file : source.files()) {
        if (file.name == name) return borrow(file);
    }
    if (!source.files().empty()) {
        return make_error(ErrorCode::cannot_read, "%s: not among the files in memory; add it under this name",
                          name.data());
    }
    const std::string_view manifest = source.path();
    std::string path = string_of({manifest.data(), manifest.find_last_of(folder_marks) + 1});
    path.append(name);
    return mapped && !source.copies() ? map_file(path) : read_file(path);
}

}  // namespace atlasbake::detail
