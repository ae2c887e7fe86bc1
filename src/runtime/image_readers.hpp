// One reader per container. Each checks a file against the manifest and yields its levels as GL wants them.
#pragma once

#include <array>
#include <memory>

#include "atlasbake/atlas.hpp"
#include "file.hpp"

namespace atlasbake::detail {

struct Levels {
    std::optional<Atlas> owner;  ///< of a packed layout's rectangles
    Layout layout;
    Encoding encoding = Encoding::rgba8;
    std::array<Bytes, 16> bytes;
    std::array<std::shared_ptr<const void>, 16> owners;

    std::uint64_t size_of(std::uint32_t level) const { return layout.page_bytes(encoding, level) * layout.pages; }
    /// Null when memory runs out.
    std::uint8_t* allocate(std::uint32_t level);
};

struct ImageRequest {
    const File& file;
    std::string_view stamp;
    const Decoders& decoders;
};

Result<void> read_ktx2(const ImageRequest& request, Levels& levels);
Result<void> read_dds(const ImageRequest& request, Levels& levels);
Result<void> read_png(const ImageRequest& request, std::uint32_t level, Levels& levels);

}  // namespace atlasbake::detail
