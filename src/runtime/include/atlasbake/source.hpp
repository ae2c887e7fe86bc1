// Says where an atlas is read from, and with which optional decoders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "atlasbake/result.hpp"

namespace atlasbake {

/// Points to bytes that someone else owns. They need no alignment.
struct Bytes {
    const void* data = nullptr;
    std::size_t size = 0;
};

/// Holds one file of a bake, under the name that the manifest knows it by, such as "blocks.ktx2".
struct MemoryFile {
    std::string_view name;
    Bytes bytes;
};

/// Locates a manifest and the images that it names.
class Source {
public:
    /// Takes the manifest's path, in UTF-8. Its images are looked for beside it.
    Source(const char* path) : path_(path != nullptr ? path : "") {}
    Source(std::string path) : path_(std::move(path)) {}

    /// Takes files in memory, with the manifest first. The names and bytes are borrowed, not copied.
    explicit Source(std::vector<MemoryFile> files) : files_(std::move(files)) {}

    /// Takes a path whose images are always read and never mapped, not even while gl::load uploads them.
    static Source copied(std::string path) {
        Source source(std::move(path));
        source.copies_ = true;
        return source;
    }

    bool copies() const { return copies_; }
    const std::string& path() const { return path_; }
    const std::vector<MemoryFile>& files() const { return files_; }

private:
    std::string path_;
    std::vector<MemoryFile> files_;
    bool copies_ = false;
};

/// These decode what the standard library cannot. atlasbake::extras::decoders() fills in all three; an engine may also
/// set `png` or `zstd` to a decoder that it already has.
struct Decoders {
    /// Turns a JSON manifest into a binary one.
    Result<std::vector<std::uint8_t>> (*json)(Bytes text) = nullptr;
    /// Writes exactly width x height RGBA8 texels, top row first, or returns false.
    bool (*png)(Bytes file, std::uint32_t width, std::uint32_t height, std::uint8_t* out) = nullptr;
    /// Inflates one or more zstd frames to exactly `size` bytes, or returns false.
    bool (*zstd)(Bytes frames, std::uint8_t* out, std::size_t size) = nullptr;
};

}  // namespace atlasbake
