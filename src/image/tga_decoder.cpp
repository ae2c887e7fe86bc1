#include "base/strings.hpp"
#include "image/legacy_formats.hpp"

namespace atlasbake::image {
namespace {

using base::u16_at;
using base::u8_at;

enum TgaType : std::uint32_t { tga_mapped = 1, tga_color = 2, tga_grey = 3, tga_run_length = 8 };

std::uint32_t tga_value(base::ByteView file, std::size_t at, std::uint32_t bits) {
    std::uint32_t value = 0;
    std::memcpy(&value, &file[at], (bits + 7) / 8);
    return value;
}

Texel tga_texel(std::uint32_t value, std::uint32_t bits, bool is_grey, bool has_alpha_bit) {
    if (is_grey || bits == 8) return (value & 255) * 0x010101 | (bits == 16 ? value >> 8 : 255) << 24;
    if (bits > 16)
        return texel(channel(value, 2), channel(value, 1), channel(value, 0), bits == 32 ? value >> 24 : 255);
    const auto five = [&](int shift) { return (value >> shift & 31) * 255 / 31; };
    return texel(five(10), five(5), five(0), bits == 16 && has_alpha_bit && value >> 15 == 0 ? 0 : 255);
}

/// Calls `visit(offset, times)` for each stored value. Throws before the first call that the file could not serve.
template <class Visit>
void each_tga_value(base::ByteView file, std::size_t at, std::size_t area, const Visit& visit) {
    const std::size_t bytes = (u8_at(file, 16) + 7) / 8;
    const bool packets = (u8_at(file, 2) & tga_run_length) != 0;
    while (area > 0) {
        const std::uint32_t head = packets ? u8_at(file, at++) : 0;
        const std::size_t count = std::min<std::size_t>(packets ? (head & 127) + 1 : area, area);
        const std::size_t stored = head >= 128 ? 1 : count;
        if (at + stored * bytes > file.size()) throw cut_off(Format::tga);
        for (std::size_t index = 0; index < stored; ++index, at += bytes) visit(at, count / stored);
        area -= count;
    }
}

/// True if the extension area of a version 2 file says that its colours are premultiplied.
bool is_premultiplied(base::ByteView file) {
    constexpr std::size_t footer = 26;
    constexpr std::size_t attributes_type = 494;
    if (file.size() < footer || !base::as_text(file.last(18)).starts_with("TRUEVISION-XFILE")) return false;
    const std::size_t extension = base::u32_at(file, file.size() - footer);
    return extension != 0 && u8_at(file, extension + attributes_type) == 4;
}

void unmultiply(Image& image) {
    for (Texel& value : image.texels()) {
        const std::uint32_t alpha = alpha_of(value);
        const auto part = [&](std::size_t c) { return std::min(255U, (channel(value, c) * 255 + alpha / 2) / alpha); };
        if (alpha != 0) value = texel(part(0), part(1), part(2), alpha);
    }
}

}  // namespace

// TGA has no signature, so its header has to make sense.
bool is_tga(base::ByteView file) {
    const std::uint32_t type = u8_at(file, 2) & ~tga_run_length;
    const std::uint32_t bits = u8_at(file, 16);
    return file.size() >= 18 && u8_at(file, 1) <= 1 && type >= tga_mapped && type <= tga_grey &&
           (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

void decode_tga(base::ByteView file, Size size, Image& out, std::vector<Flaw>& flaws) {
    const std::uint32_t type = u8_at(file, 2) & ~tga_run_length;
    const std::uint32_t bits = u8_at(file, 16);
    const std::uint32_t descriptor = u8_at(file, 17);
    const bool declares_alpha = (descriptor & 15) != 0;
    const std::uint32_t colors = u8_at(file, 1) * u16_at(file, 5);
    const std::uint32_t color_bits = u8_at(file, 7);
    if (descriptor >> 6 != 0) throw not_read(Format::tga, "has interleaved rows");
    if (type != tga_color && bits > 16)
        throw not_read(Format::tga, base::format("has grey or indices of {} bits", bits));
    if (type == tga_mapped &&
        (colors == 0 || color_bits > 32 || color_bits == 0 || (color_bits != 15 && color_bits % 8 != 0)))
        throw not_read(Format::tga, "has no usable palette");

    const std::size_t palette_start = 18 + u8_at(file, 0);
    const std::size_t color_bytes = (color_bits + 7) / 8;
    const std::size_t start = palette_start + colors * color_bytes;
    each_tga_value(file, start, size.area(), [](std::size_t, std::size_t) {});  // before the memory is taken

    out.resize(size);
    Texel* next = out.data();
    bool past = false;
    each_tga_value(file, start, size.area(), [&](std::size_t at, std::size_t times) {
        const std::uint32_t value = tga_value(file, at, bits);
        const std::uint32_t index = value - u16_at(file, 3);
        Texel color = alpha_mask;
        if (type != tga_mapped) {
            color = tga_texel(value, bits, type == tga_grey, declares_alpha);
        } else if (index < colors) {
            color = tga_texel(tga_value(file, palette_start + index * color_bytes, color_bits), color_bits, false,
                              declares_alpha);
        } else {
            past = true;
        }
        next = std::fill_n(next, times, color);
    });
    if (past) flaws.push_back(past_palette(Format::tga, colors));

    for (std::uint32_t y = 0; (descriptor & 32) == 0 && y < size.height / 2; ++y)
        std::swap_ranges(out.row(y), out.row(y + 1), out.row(size.height - 1 - y));
    for (std::uint32_t y = 0; (descriptor & 16) != 0 && y < size.height; ++y) std::reverse(out.row(y), out.row(y + 1));
    // Old programs declare the one bit of a 16-bit texel, and never set it.
    if (!declares_alpha || (type == tga_mapped ? color_bits : type == tga_color ? bits : 0) == 16)
        make_opaque_if_all_hidden(out);
    if (is_premultiplied(file)) unmultiply(out);
}

}  // namespace atlasbake::image
