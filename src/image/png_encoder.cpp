#include "image/png_encoder.hpp"

#include <libdeflate.h>

#include <cstdlib>
#include <new>

#include "base/inflate.hpp"
#include "base/strings.hpp"

namespace {

/// Compresses with libdeflate for stb_image_write, whose own compressor is many times slower and makes larger files.
unsigned char* compress(unsigned char* rows, int size, int* packed_size, int /*quality*/) {
    const int level = size < (4 << 20) ? 6 : 1;  // a large page cannot afford to search
    libdeflate_compressor* const compressor = libdeflate_alloc_compressor(level);
    if (compressor == nullptr) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor, size);
    auto* const packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed != nullptr)
        *packed_size = static_cast<int>(libdeflate_zlib_compress(compressor, rows, size, packed, room));
    libdeflate_free_compressor(compressor);
    return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>

namespace atlasbake::image {
namespace {

// Each row less the one above it. Trying all five filters on each row would take longer than the compression.
[[maybe_unused]] const int filter_up = stbi_write_force_png_filter = 2;

std::string text_chunk(std::string_view software) {
    const auto big_endian = [](std::size_t value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    const std::string body = base::format("tEXtSoftware{}{}", '\0', software);
    return big_endian(body.size() - 4) + body + big_endian(base::crc32(base::as_bytes(body)));
}

}  // namespace

void write_png(Size size, const Texel* texels, std::string_view software, const base::ByteSink& out) {
    constexpr std::size_t first_chunk_end = 33;
    int length = 0;
    const std::unique_ptr<unsigned char, decltype(&std::free)> file(
        stbi_write_png_to_mem(base::bytes_of(texels).data(), 0, static_cast<int>(size.width),
                              static_cast<int>(size.height), 4, &length),
        std::free);
    if (!file) throw std::bad_alloc();
    out({file.get(), first_chunk_end});
    if (!software.empty()) out(base::as_bytes(text_chunk(software)));
    out({file.get() + first_chunk_end, file.get() + length});
}

std::string encode_png(Size size, const Texel* texels, std::string_view software) {
    std::string file;
    write_png(size, texels, software, [&](base::ByteView bytes) { file += base::as_text(bytes); });
    return file;
}

}  // namespace atlasbake::image
