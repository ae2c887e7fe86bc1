#include "image/decode.hpp"

#include <array>
#include <new>
#include <numeric>

#include "base/strings.hpp"
#include "image/png_decoder.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
// Zeroed, so that a damaged file cannot leave old memory in its pixels.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#include <stb_image.h>

namespace atlasbake::image {
namespace {

using base::ByteView;
using base::u16_at;
using base::u32_at;
using base::u8_at;
using namespace std::string_view_literals;

/// TGA has no signature, so its header has to make sense.
bool is_tga(ByteView file) {
    const std::uint32_t type = u8_at(file, 2) & ~8U;
    const std::uint32_t bits = u8_at(file, 16);
    return file.size() >= 18 && u8_at(file, 1) <= 1 && type >= 1 && type <= 3 &&
           (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

[[noreturn]] void refuse_other_format(std::string_view start) {
    struct Signature {
        std::size_t offset;
        std::string_view bytes, name;
    };
    constexpr std::array<Signature, 17> known{{
        {0, "GIF8", "a GIF image"},
        {8, "WEBP", "a WebP image"},
        {4, "ftypavif", "an AVIF image"},
        {4, "ftyp", "a HEIF image or a video"},
        {0, "8BPS", "a Photoshop document"},
        {0, "gimp xcf", "a GIMP document"},
        {0, "II*\0"sv, "a TIFF image"},
        {0, "MM\0*"sv, "a TIFF image"},
        {0, "DDS ", "a DDS texture"},
        {1, "KTX ", "a KTX texture"},
        {0, "qoif", "a QOI image"},
        {0, "\xFF\x0A", "a JPEG XL image"},
        {0, "\0\0\1\0"sv, "a Windows icon"},
        {0, "PK\3\4", "a zip archive"},
        {0, "%PDF", "a PDF document"},
        {0, "<svg", "an SVG drawing"},
        {0, "<", "an HTML or XML page"},
    }};
    if (start.empty()) throw BadImage("this file is empty; save or download it again");
    if (start.starts_with("version https://git-lfs"))
        throw BadImage("this is a Git LFS pointer, not the image itself; run git lfs pull");
    if (png_signature.starts_with(start)) throw cut_off(Format::png);
    if (start.find("IHDR") < 20)
        throw BadImage("this PNG's signature is damaged, as by a transfer in text mode; copy it again as binary");
    for (const Signature& signature : known) {
        if (start.size() > signature.offset && start.substr(signature.offset).starts_with(signature.bytes)) {
            throw BadImage(base::format("this is {}, which is not read; export it as PNG", signature.name));
        }
    }
    throw BadImage("this is not a PNG, JPEG, TGA or BMP image; export it as PNG");
}

BadImage refused_by_stb(Format format) {
    if (stbi_failure_reason() != nullptr && stbi_failure_reason() == "outofmem"sv) throw std::bad_alloc();
    return BadImage{base::format("this {} is damaged, cut off or of a rare kind; export it as PNG", name_of(format))};
}

/// stb_image 2.27 writes past its Huffman tables if a file claims over 256 codes, so it never sees such a file.
bool sound_huffman_tables(ByteView tables) {
    constexpr std::size_t head = 17;  // an id, and the number of codes of each length
    while (tables.size() >= head) {
        const std::size_t codes = std::accumulate(&tables[1], tables.data() + head, std::size_t{0});
        if (codes > 256 || head + codes > tables.size()) return false;
        tables = tables.subspan(head + codes);
    }
    return tables.empty();
}

/// Walks the segments to the end marker.
void check_jpeg(ByteView file) {
    constexpr std::uint32_t huffman_tables = 0xC4;
    constexpr std::uint32_t end_of_image = 0xD9;
    for (std::size_t at = 0; (at = base::as_text(file).find('\xFF', at)) != std::string_view::npos;) {
        const std::uint32_t marker = u8_at(file, ++at);
        if (marker == end_of_image) return;
        const bool has_length = marker > 1 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
        if (!has_length) continue;
        const std::size_t length = base::big_endian(file, at + 1, 2);
        if (at + 1 + length > file.size()) break;
        if (length < 2 || (marker == huffman_tables && !sound_huffman_tables(file.subspan(at + 3, length - 2)))) {
            throw BadImage("this JPEG is damaged; save or download it again");
        }
        at += 1 + length;
    }
    throw cut_off(Format::jpeg);
}

Header unchecked_header(ByteView file) {
    const std::string_view start = base::as_text(file).substr(0, 64);
    if (start.starts_with(png_signature)) return {Format::png, png_size(file)};
    if (needs_whole_file(file)) {
        check_jpeg(file);
        int width = 0;
        int height = 0;
        if (stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr) == 0)
            throw refused_by_stb(Format::jpeg);
        return {Format::jpeg, {base::u32(width), base::u32(height)}};
    }
    if (start.starts_with("BM")) {
        if (file.size() < 26) throw cut_off(Format::bmp);
        if (u32_at(file, 14) == 12) return {Format::bmp, {u16_at(file, 18), u16_at(file, 20)}};
        const std::uint32_t height = u32_at(file, 22);  // negative for rows from the top
        return {Format::bmp, {u32_at(file, 18), std::min(height, 0 - height)}};
    }
    if (is_tga(file)) return {Format::tga, {u16_at(file, 12), u16_at(file, 14)}};
    refuse_other_format(start);
}

/// stb_image makes up black pixels for the part of a file that is missing, so look before it does.
bool is_complete(ByteView file, const Header& header) {
    if (header.format == Format::jpeg) return file.size() * 8 >= header.size.area() / 256;  // a bit for each block
    if (header.format == Format::bmp) {
        const bool old_header = u32_at(file, 14) == 12;
        const std::uint64_t row =
            base::divide_up(std::uint64_t{header.size.width} * u16_at(file, old_header ? 24 : 28), std::uint64_t{8});
        const bool run_length = !old_header && (u32_at(file, 30) == 1 || u32_at(file, 30) == 2);
        if (run_length) throw BadImage("this BMP is run-length encoded, which is not read; export it as PNG");
        return u32_at(file, 10) + (row + 3) / 4 * 4 * (header.size.height - 1) + row <= file.size();
    }
    const std::size_t texel_bytes = (u8_at(file, 16) + 7) / 8;
    std::size_t at = 18 + u8_at(file, 0) + u8_at(file, 1) * u16_at(file, 5) * ((u8_at(file, 7) + 7) / 8);
    if ((u8_at(file, 2) & 8) == 0) return at + header.size.area() * texel_bytes <= file.size();
    for (std::size_t done = 0; done < header.size.area();) {
        if (at >= file.size()) return false;
        const std::size_t run = std::min<std::size_t>((file[at] & 127U) + 1, header.size.area() - done);
        at += 1 + ((file[at] & 128) != 0 ? 1 : run) * texel_bytes;
        done += run;
    }
    return at <= file.size();
}

}  // namespace

std::string_view name_of(Format format) {
    constexpr std::array<std::string_view, 4> names{"PNG", "JPEG", "TGA", "BMP"};
    return names[static_cast<std::size_t>(format)];
}

BadImage cut_off(Format format) {
    return BadImage{
        base::format("this {} is cut off before its last pixel; save or download it again", name_of(format))};
}

bool needs_whole_file(ByteView start) {
    return base::as_text(start).starts_with("\xFF\xD8\xFF");
}

Header read_header(ByteView file) {
    const Header header = unchecked_header(file);
    const Size size = header.size;
    if (size.area() == 0)
        throw BadImage(
            base::format("this image claims to be {}; save it again", base::dimensions(size.width, size.height)));
    if (std::max(size.width, size.height) > max_image_side || size.area() > max_image_texels) {
        throw BadImage(base::format("this image is {} and the limit is {} a side and {} pixels; scale it down",
                                    base::dimensions(size.width, size.height), max_image_side, max_image_texels));
    }
    return header;
}

void Decoder::decode(ByteView file, Image& out, std::vector<Flaw>& flaws) {
    const Header header = read_header(file);
    if (header.format == Format::png) return decode_png(file, memory_, out, flaws);
    if (!is_complete(file, header)) throw cut_off(header.format);

    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, &channels, 4),
        stbi_image_free);
    if (!pixels || header.size != Size{base::u32(width), base::u32(height)}) throw refused_by_stb(header.format);
    out.resize(header.size);
    std::memcpy(out.data(), pixels.get(), out.bytes().size());
}

}  // namespace atlasbake::image
