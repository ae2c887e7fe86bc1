#include "image/png_encoder.hpp"

#include <libdeflate.h>

#include <cstdlib>

#include "base/inflate.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"

namespace atlasbake::image {
namespace {

[[maybe_unused]] unsigned char* deflate_for_stb(unsigned char* data, int size, int* packed_size, int /*quality*/) {
    // Even libdeflate's fast levels beat stb's own compressor, so only small images get a slower one.
    const int level = size < (4 << 20) ? 6 : 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), base::u32(size));
    void* const packed = base::allocate_large(room);
    if (packed != nullptr)
        *packed_size =
            static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, base::u32(size), packed, room));
    return static_cast<unsigned char*>(packed);
}

}  // namespace
}  // namespace atlasbake::image

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) atlasbake::base::allocate_large(static_cast<std::size_t>(size))
#define STBIW_REALLOC std::realloc
#define STBIW_FREE std::free
#define STBIW_ZLIB_COMPRESS atlasbake::image::deflate_for_stb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, static_cast<std::size_t>(size))
#include <stb_image_write.h>

namespace atlasbake::image {
namespace {

constexpr std::size_t header_end = 33;
constexpr int filter_up = 2;

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

struct Output {
    std::string text_chunk, png;
    bool failed = false;
};

void receive(void* context, void* data, int size) noexcept {
    auto& output = *static_cast<Output*>(context);
    const std::string_view plain(static_cast<const char*>(data), base::u32(size));
    try {
        output.png.reserve(plain.size() + output.text_chunk.size());
        output.png.append(plain.substr(0, header_end)).append(output.text_chunk).append(plain.substr(header_end));
    } catch (const std::bad_alloc&) {
        output.failed = true;
    }
}

}  // namespace

std::string encode_png(Size size, const Texel* texels, std::string_view software) {
    // Left alone, stb tries all five filters on each row, which takes longer than the compression.
    [[maybe_unused]] static const int chosen = stbi_write_force_png_filter = filter_up;

    Output output;
    if (!software.empty()) {
        const std::string body = base::cat("tEXtSoftware", '\0', software);
        output.text_chunk = big_endian(body.size() - 4) + body + big_endian(base::crc32(base::as_bytes(body)));
    }
    const auto width = static_cast<int>(size.width);
    if (stbi_write_png_to_func(receive, &output, width, static_cast<int>(size.height), 4, texels, 4 * width) == 0 ||
        output.failed)
        throw std::bad_alloc();
    return std::move(output.png);
}

}  // namespace atlasbake::image
