#include "image/decode.hpp"

#include <array>
#include <new>

#include "base/strings.hpp"
#include "image/alpha.hpp"
#include "image/legacy_formats.hpp"
#include "image/png_decoder.hpp"

namespace atlasbake::image {
namespace {

using base::ByteView;
using base::u16_at;
using namespace std::string_view_literals;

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

Header unchecked_header(ByteView file) {
    const std::string_view start = base::as_text(file).substr(0, 64);
    if (start.starts_with(png_signature)) return {Format::png, png_size(file)};
    if (needs_whole_file(file)) return {Format::jpeg, jpeg_size(file)};
    if (start.starts_with("BM")) return {Format::bmp, bmp_size(file)};
    if (is_tga(file)) return {Format::tga, {u16_at(file, 12), u16_at(file, 14)}};
    refuse_other_format(start);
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

BadImage not_read(Format format, std::string_view kind) {
    return BadImage{base::format("this {} {}, which is not read; export it as PNG", name_of(format), kind)};
}

Flaw past_palette(Format format, std::size_t colors) {
    return {base::Code::image_flaw,
            base::format("this {} uses colours past the {} of its palette, which are baked black; save it again",
                         name_of(format), colors)};
}

void make_opaque_if_all_hidden(Image& image) {
    if (kernels().count_drawn(image.data(), image.size().area(), 1) == 0) make_opaque(image);
}

bool needs_whole_file(ByteView start) {
    return base::as_text(start).starts_with("\xFF\xD8\xFF");
}

std::uint32_t stored_channels(ByteView start) {
    constexpr std::array<std::uint32_t, 7> by_color_type{1, 0, 3, 3, 2, 0, 4};
    if (base::as_text(start).starts_with(png_signature))
        return start.size() > 25 && start[25] < by_color_type.size() ? by_color_type[start[25]] : 0;
    if (!is_tga(start)) return 0;
    const bool is_grey = start[2] % 8 == 3;
    return is_grey ? start[16] / 8U : start[16] == 32 ? 4 : 3;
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

Image decode(base::ByteView file) {
    Image image;
    std::vector<Flaw> ignored;
    Decoder().decode(file, image, ignored);
    return image;
}

void Decoder::decode(ByteView file, Image& out, std::vector<Flaw>& flaws) {
    const Header header = read_header(file);
    if (header.format == Format::png) return decode_png(file, memory_, out, flaws);
    const auto decode_other = header.format == Format::jpeg  ? decode_jpeg
                              : header.format == Format::tga ? decode_tga
                                                             : decode_bmp;
    decode_other(file, header.size, out, flaws);
}

}  // namespace atlasbake::image
