// Each container has a reader, which checks a file against the manifest and yields its levels as GL wants them.
#pragma once

#include <array>
#include <memory>

#include "atlasbake/atlas.hpp"
#include "file.hpp"

namespace atlasbake::detail {

struct Levels {
    std::optional<Atlas> owner;  ///< This keeps a packed layout's rectangles alive.
    Layout layout;
    Encoding encoding = Encoding::rgba8;
    std::array<Bytes, 16> bytes;
    std::array<std::shared_ptr<const void>, 16> owners;

    std::uint64_t size_of(std::uint32_t level) const { return layout.page_bytes(encoding, level) * layout.pages; }
    /// Returns null when memory runs out.
    std::uint8_t* allocate(std::uint32_t level);
};

struct ImageRequest {
    const File& file;
    std::string_view stamp;
    const Decoders& decoders;
};

enum class ImageFault { none, broken, mismatched, needs_extras, no_memory };

ImageFault read_ktx2(const ImageRequest& request, Levels& levels);
ImageFault read_dds(const ImageRequest& request, Levels& levels);
ImageFault read_png(const ImageRequest& request, std::uint32_t level, Levels& levels);
Error image_error(ImageFault fault, Container container, const char* file);

}  // namespace atlasbake::detail
