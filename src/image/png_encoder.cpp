#include "image/png_encoder.hpp"

#include <libdeflate.h>

#include "base/inflate.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "image/png_decoder.hpp"

namespace atlasbake::image {
namespace {

using base::cat;

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string chunk(std::string_view type, std::string_view data) {
    const std::string body = cat(type, data);
    return big_endian(data.size()) + body + big_endian(base::crc32(base::as_bytes(body)));
}

std::string chunks_before_pixels(Size size, std::string_view software) {
    constexpr std::string_view rgba8_not_interlaced("\x08\x06\0\0\0", 5);
    return cat(png_signature, chunk("IHDR", cat(big_endian(size.width), big_endian(size.height), rgba8_not_interlaced)),
               software.empty() ? "" : chunk("tEXt", cat("Software", '\0', software)));
}

}  // namespace

PngEncoder::PngEncoder(Size size)
    : size_(size), stride_(1 + size.width * sizeof(Texel)), rows_(base::allocate_pages(stride_ * size.height)) {}

// Each row less the one above it. Trying all five filters on each row would take longer than the compression.
void PngEncoder::filter_rows() {
    constexpr std::uint8_t filter_up = 2;
    const std::size_t size = stride_ - 1;
    for (std::size_t y = size_.height; y-- > 0;) {
        std::uint8_t* const bytes = row(y);
        bytes[-1] = filter_up;
        if (y == 0) break;
        const std::uint8_t* const above = row(y - 1);
        for (std::size_t at = 0; at < size; ++at) bytes[at] = base::u8(bytes[at] - above[at]);
    }
}

base::ByteView PngEncoder::finish(std::string_view software) {
    filter_rows();
    const std::size_t raw_size = stride_ * size_.height;
    const int level = raw_size < (4 << 20) ? 6 : 1;  // a large page cannot afford to search
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();

    // The pixels' chunk is compressed where it belongs, and the rest of the file is written around it.
    const std::string head = chunks_before_pixels(size_, software);
    const std::string last = chunk("IEND", "");
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), raw_size);
    file_ = base::allocate_pages(head.size() + png_chunk_overhead + room + last.size());
    auto* const file = static_cast<std::uint8_t*>(file_.get());
    std::uint8_t* const data = file + head.size() + 8;
    const std::size_t packed = libdeflate_zlib_compress(compressor.get(), rows_.get(), raw_size, data, room);
    rows_.reset();
    const auto put = [](const std::string& text, std::uint8_t* at) { return std::copy(text.begin(), text.end(), at); };
    put(cat(head, big_endian(packed), "IDAT"), file);
    return {file, put(big_endian(base::crc32({data - 4, packed + 4})) + last, data + packed)};
}

std::string encode_png(Size size, const Texel* texels, std::string_view software) {
    PngEncoder encoder(size);
    for (std::size_t y = 0; y < size.height; ++y)
        std::memcpy(encoder.row(y), texels + y * size.width, size.width * sizeof(Texel));
    return std::string(base::as_text(encoder.finish(software)));
}

}  // namespace atlasbake::image
