#include "image_readers.hpp"

#include <algorithm>
#include <cstdlib>

#include "containers.hpp"

namespace atlasbake::detail {
namespace {

// No deflate or zstd stream grows by more than this, so a smaller file is refused before its level is allocated.
constexpr std::uint64_t deflate_max_ratio = 1032;
constexpr std::uint64_t zstd_max_ratio = 32768;

bool stamped(const ImageRequest& request, std::uint64_t offset, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(byte_at(request.file.bytes, offset)), size);
    return text.find(request.stamp) != std::string_view::npos;
}

bool either(const std::array<std::uint32_t, 2>& formats, std::uint32_t format) {
    return format == formats[0] || format == formats[1];
}

template <class Header>
bool same_shape(const Header& header, const Layout& layout) {
    return header.width == layout.page_width() && header.height == layout.page_height() &&
           std::max(1U, header.layers) == layout.pages && std::max(1U, header.levels) == layout.levels;
}

}  // namespace

std::uint8_t* Levels::allocate(std::uint32_t level) {
    const auto size = static_cast<std::size_t>(size_of(level));
    void* const memory = size == size_of(level) ? std::malloc(size) : nullptr;
    owners[level] = own(memory, std::free);
    bytes[level] = {memory, size};
    return static_cast<std::uint8_t*>(memory);
}

ImageFault read_ktx2(const ImageRequest& request, Levels& levels) {
    const Bytes file = request.file.bytes;
    const auto header = read_at<Ktx2Header>(file, 0);
    const bool zstd = header.supercompression == ktx2_zstd;
    if (!starts_with(file, ktx2_magic) || header.faces != 1 || header.depth != 0 ||
        !holds(file, header.keys_offset, header.keys_size))
        return ImageFault::broken;
    if (!stamped(request, header.keys_offset, header.keys_size) || !same_shape(header, levels.layout) ||
        !either(codes_of(levels.encoding).vulkan, header.format) || (header.supercompression != 0 && !zstd))
        return ImageFault::mismatched;
    if (zstd && request.decoders.zstd == nullptr) return ImageFault::needs_extras;

    for (std::uint32_t level = 0; level < levels.layout.levels; ++level) {
        const auto entry = read_at<Ktx2Level>(file, sizeof header + level * sizeof(Ktx2Level));
        if (!holds(file, entry.offset, entry.size) || entry.inflated_size != levels.size_of(level) ||
            (zstd ? entry.inflated_size / zstd_max_ratio > entry.size : entry.inflated_size != entry.size))
            return ImageFault::broken;
        const Bytes stored{byte_at(file, entry.offset), static_cast<std::size_t>(entry.size)};
        if (!zstd) {
            levels.bytes[level] = stored;
            levels.owners[level] = request.file.owner;
            continue;
        }
        std::uint8_t* const out = levels.allocate(level);
        if (out == nullptr) return ImageFault::no_memory;
        if (!request.decoders.zstd(stored, out, levels.bytes[level].size)) return ImageFault::broken;
    }
    return ImageFault::none;
}

ImageFault read_dds(const ImageRequest& request, Levels& levels) {
    const Bytes file = request.file.bytes;
    const Layout& layout = levels.layout;
    const auto header = read_at<DdsHeader>(file, 0);
    if (!starts_with(file, dds_magic) || file.size < sizeof header) return ImageFault::broken;
    if (!stamped(request, 0, sizeof header) || !same_shape(header, layout) ||
        !either(codes_of(levels.encoding).dxgi, header.format))
        return ImageFault::mismatched;
    if (!holds(file, sizeof header, layout.bytes(levels.encoding))) return ImageFault::broken;

    // DDS keeps a page's levels together, and GL wants a level's pages together.
    const std::uint64_t page_stride = layout.bytes(levels.encoding) / layout.pages;
    std::uint64_t offset = sizeof header;
    for (std::uint32_t level = 0; level < layout.levels; ++level) {
        std::uint8_t* const out = levels.allocate(level);
        if (out == nullptr) return ImageFault::no_memory;
        const std::size_t size = levels.bytes[level].size / layout.pages;
        for (std::size_t page = 0; page < layout.pages; ++page) {
            std::memcpy(out + page * size, byte_at(file, offset + page * page_stride), size);
        }
        offset += size;
    }
    return ImageFault::none;
}

ImageFault read_png(const ImageRequest& request, std::uint32_t level, Levels& levels) {
    constexpr std::size_t stamp_reach = 96;  // the text chunk directly follows the header
    const Bytes file = request.file.bytes;
    const Layout& layout = levels.layout;
    if (request.decoders.png == nullptr) return ImageFault::needs_extras;
    if (!starts_with(file, "\x89PNG") || file.size < stamp_reach) return ImageFault::broken;
    if (!stamped(request, 0, stamp_reach) || levels.encoding != Encoding::rgba8) return ImageFault::mismatched;

    const std::uint32_t height = layout.page_height(level);
    const std::uint64_t all_rows = std::uint64_t{height} * layout.pages;
    if (levels.size_of(level) / deflate_max_ratio > file.size || all_rows > UINT32_MAX) return ImageFault::broken;
    std::uint8_t* const out = levels.allocate(level);
    if (out == nullptr) return ImageFault::no_memory;
    if (!request.decoders.png(file, layout.page_width(level), static_cast<std::uint32_t>(all_rows), out))
        return ImageFault::broken;

    // PNG pages are always upright.
    const std::size_t stride = std::size_t{layout.page_width(level)} * 4;
    for (std::size_t page = 0; page < layout.pages && layout.origin == Origin::bottom_left; ++page) {
        std::uint8_t* top = out + page * height * stride;
        for (std::uint8_t* bottom = top + (height - 1) * stride; top < bottom; top += stride, bottom -= stride) {
            std::swap_ranges(top, top + stride, bottom);
        }
    }
    return ImageFault::none;
}

Error image_error(ImageFault fault, Container container, const char* file) {
    const char* const kind = container == Container::ktx2 ? "KTX2" : container == Container::dds ? "DDS" : "PNG";
    switch (fault) {
    case ImageFault::mismatched:
        return make_error(
            ErrorCode::mismatched,
            "%s: comes from another bake than the manifest; bake again, and copy all of its files together", file);
    case ImageFault::needs_extras:
        return make_error(ErrorCode::needs_extras,
                          "%s: %s needs atlasbake::extras::decoders(); pass them, or bake a plain KTX2", file,
                          container == Container::ktx2 ? "zstd" : kind);
    case ImageFault::no_memory:
        return make_error(ErrorCode::out_of_memory, "%s: not enough memory to unpack it; bake with --memory-budget",
                          file);
    default:
        return make_error(ErrorCode::malformed, "%s: is cut off, damaged or not a %s file; bake or copy it again", file,
                          kind);
    }
}

}  // namespace atlasbake::detail
