#include <new>
#include <numeric>

#include "base/strings.hpp"
#include "image/legacy_formats.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
// Zeroed, so that a damaged file cannot leave old memory in its pixels.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#include <stb_image.h>

namespace atlasbake::image {
namespace {

using base::big_endian;
using base::ByteView;
using base::u8_at;

BadImage damaged_jpeg() {
    return BadImage{"this JPEG is damaged; save or download it again"};
}

/// Holds what the segments say, before any pixel is decoded.
struct Jpeg {
    Size size;
    std::uint32_t components = 0;
    std::uint32_t orientation = 1;
    bool from_adobe = false, progressive = false;
    // A bit for each: the Huffman tables, the quantisers that exist and that are used, and the components scanned.
    std::uint32_t huffman = 0, quantisers = 0, quantisers_used = 0, scanned = 0;
    ByteView frame{};
};

/// Checks the Huffman tables, since stb_image 2.27 writes past its own if a file claims over 256 codes.
void read_huffman_tables(ByteView tables, Jpeg& jpeg) {
    constexpr std::size_t head = 17;  // an id, and the number of codes of each length
    while (!tables.empty()) {
        const std::size_t codes = tables.size() < head ? 0 : std::accumulate(&tables[1], tables.data() + head, 0U);
        if (codes > 256 || head + codes > tables.size()) throw damaged_jpeg();
        // A difference of over 15 bits would be shifted out of range.
        if (tables[0] < 16 && std::ranges::any_of(tables.subspan(head, codes), [](int bits) { return bits > 15; }))
            throw damaged_jpeg();
        jpeg.huffman |= 1U << (tables[0] & 0x13);
        tables = tables.subspan(head + codes);
    }
}

void read_frame(std::uint32_t marker, ByteView frame, Jpeg& jpeg) {
    if (marker > 0xC8) throw not_read(Format::jpeg, "is arithmetic-coded");
    if (marker > 0xC2) throw not_read(Format::jpeg, "is lossless or hierarchical");
    if (u8_at(frame, 0) != 8) throw not_read(Format::jpeg, base::format("has {} bits a sample", u8_at(frame, 0)));
    if (jpeg.components != 0) throw damaged_jpeg();
    jpeg.size = {big_endian(frame, 3, 2), big_endian(frame, 1, 2)};
    jpeg.components = u8_at(frame, 5);
    jpeg.progressive = marker == 0xC2;
    jpeg.frame = frame;
    if (jpeg.size.height == 0) throw not_read(Format::jpeg, "gives its height only after its pixels");
    if (jpeg.components != 1 && jpeg.components != 3 && jpeg.components != 4)
        throw not_read(Format::jpeg, base::format("has {} channels", jpeg.components));
    for (const int shift : {0, 4}) {
        std::vector<std::uint32_t> factors;
        for (std::size_t c = 0; c < jpeg.components; ++c) factors.push_back(u8_at(frame, 7 + 3 * c) >> shift & 15);
        if (std::ranges::any_of(factors,
                                [&](std::uint32_t one) { return one == 0 || std::ranges::max(factors) % one != 0; }))
            throw not_read(Format::jpeg, "samples its channels at uneven rates");
    }
    for (std::size_t c = 0; c < jpeg.components; ++c) jpeg.quantisers_used |= 1U << (u8_at(frame, 8 + 3 * c) & 3);
}

void read_scan(ByteView scan, Jpeg& jpeg) {
    const std::size_t count = u8_at(scan, 0);
    const bool has_dc = u8_at(scan, 1 + 2 * count) == 0 && u8_at(scan, 3 + 2 * count) < 16;
    const bool has_ac = !jpeg.progressive || u8_at(scan, 2 + 2 * count) != 0;
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint32_t tables = u8_at(scan, 2 + 2 * index);
        const std::uint32_t needed = (has_dc ? 1U << (tables >> 4 & 3) : 0) | (has_ac ? 1U << (16 + (tables & 3)) : 0);
        if ((needed & ~jpeg.huffman) != 0)
            throw not_read(Format::jpeg, "lacks its Huffman tables, as a frame of a video does");
        for (std::size_t c = 0; c < jpeg.components; ++c)
            jpeg.scanned |= has_dc && u8_at(jpeg.frame, 6 + 3 * c) == u8_at(scan, 1 + 2 * index) ? 1U << c : 0;
    }
}

std::uint32_t exif_orientation(ByteView tiff) {
    const auto number = [&](std::size_t at, std::size_t size) {
        return u8_at(tiff, 0) == 'M' ? big_endian(tiff, at, size)
               : size == 2           ? base::u16_at(tiff, at)
                                     : base::u32_at(tiff, at);
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
        if (number(directory + 2 + 12 * entry, 2) == 0x112) return number(directory + 10 + 12 * entry, 2);
    }
    return 1;
}

void read_segment(std::uint32_t marker, ByteView data, Jpeg& jpeg) {
    if (marker == 0xC4) return read_huffman_tables(data, jpeg);
    if (marker >= 0xC0 && marker <= 0xCF) return read_frame(marker, data, jpeg);
    if (marker == 0xDA) return read_scan(data, jpeg);
    for (std::size_t at = 0; marker == 0xDB && at < data.size(); at += data[at] < 16 ? 65 : 129)
        jpeg.quantisers |= 1U << (data[at] & 3);
    if (marker == 0xE1 && base::as_text(data).starts_with("Exif") && data.size() > 6)
        jpeg.orientation = exif_orientation(data.subspan(6));
    if (marker == 0xEE && base::as_text(data).starts_with("Adobe")) jpeg.from_adobe = true;
}

/// Walks the segments to the end marker.
Jpeg read_segments(ByteView file) {
    Jpeg jpeg;
    for (std::size_t at = 0; (at = base::as_text(file).find('\xFF', at)) != std::string_view::npos;) {
        const std::uint32_t marker = u8_at(file, ++at);
        if (marker == 0xD9) {
            if (jpeg.components == 0 || (jpeg.quantisers_used & ~jpeg.quantisers) != 0) throw damaged_jpeg();
            if (jpeg.scanned != (1U << jpeg.components) - 1) break;
            if (jpeg.components == 4 && !jpeg.from_adobe)
                throw not_read(Format::jpeg, "has four channels and does not say what they are");
            return jpeg;
        }
        const bool has_length = marker > 1 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
        if (!has_length) continue;
        const std::size_t length = big_endian(file, at + 1, 2);
        if (at + 1 + length > file.size()) break;
        if (length < 2) throw damaged_jpeg();
        read_segment(marker, file.subspan(at + 3, length - 2), jpeg);
        at += 1 + length;
    }
    throw cut_off(Format::jpeg);
}

}  // namespace

Size jpeg_size(ByteView file) {
    return read_segments(file).size;
}

void decode_jpeg(ByteView file, Size size, Image& out, std::vector<Flaw>& flaws) {
    if (file.size() * 8 < size.area() / 256) throw cut_off(Format::jpeg);  // a bit for each block
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, &channels, 4),
        stbi_image_free);
    if (!pixels && stbi_failure_reason() != nullptr && stbi_failure_reason() == std::string_view("outofmem"))
        throw std::bad_alloc();
    if (!pixels || size != Size{base::u32(width), base::u32(height)}) throw damaged_jpeg();
    out.resize(size);
    std::memcpy(out.data(), pixels.get(), out.bytes().size());
    if (const std::uint32_t orientation = read_segments(file).orientation; orientation >= 2 && orientation <= 8) {
        flaws.push_back({base::Code::turned_image,
                         base::format("viewers turn or mirror this JPEG by its EXIF orientation {}, but games do not, "
                                      "so it is baked as stored; if that looks wrong, save it upright as PNG",
                                      orientation)});
    }
}

}  // namespace atlasbake::image
