#include <array>
#include <bit>

#include "base/strings.hpp"
#include "image/legacy_formats.hpp"

namespace atlasbake::image {
namespace {

using base::u16_at;
using base::u32_at;

constexpr std::uint32_t bmp_core_header = 12;

/// Returns one channel of a 16 or 32 bit texel, widened to 8 bits by repeating its bits.
std::uint32_t masked_channel(std::uint32_t value, std::uint32_t mask) {
    if (mask == 0) return 0;
    std::uint32_t bits = (value & mask) << std::countl_zero(mask);
    for (int filled = std::popcount(mask); filled < 8; filled *= 2) bits |= bits >> filled;
    return bits >> 24;
}

struct Bmp {
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};
    std::vector<Texel> palette;
};

void read_masks(base::ByteView file, std::uint32_t header, std::uint32_t compression, Bmp& bmp) {
    bmp.masks = bmp.bits == 16 ? std::array{0x7C00U, 0x3E0U, 0x1FU, 0U}
                               : std::array{0xFF0000U, 0xFF00U, 0xFFU, bmp.bits == 32 ? alpha_mask : 0};
    if (compression == 0) return;
    for (std::size_t c = 0; c < 4; ++c)
        bmp.masks[c] = c < 3 || header >= 56 || compression == 6 ? u32_at(file, 54 + 4 * c) : 0;
    const auto broken = [](std::uint32_t mask) { return mask != 0 && ((mask + (mask & (0 - mask))) & mask) != 0; };
    if (bmp.bits < 16 || (bmp.masks[0] | bmp.masks[1] | bmp.masks[2]) == 0 || std::ranges::any_of(bmp.masks, broken))
        throw not_read(Format::bmp, "has channel masks that make no sense");
}

Bmp read_bmp_header(base::ByteView file) {
    const std::uint32_t header = u32_at(file, 14);
    const bool core = header == bmp_core_header;
    const bool os2 = header == 16 || header == 64;
    if (!core && !os2 && header != 40 && header != 52 && header != 56 && header != 108 && header != 124)
        throw not_read(Format::bmp, base::format("has a header of {} bytes", header));
    const std::uint32_t compression = header < 40 ? 0 : u32_at(file, 30);
    if (compression == 1 || compression == 2 || (os2 && compression != 0))
        throw not_read(Format::bmp, "is run-length encoded");
    if (compression != 0 && compression != 3 && compression != 6)
        throw not_read(Format::bmp, "holds a JPEG, a PNG or CMYK");

    Bmp bmp{u16_at(file, core ? 24 : 28), {}, {}};
    if (bmp.bits != 24 && (!std::has_single_bit(bmp.bits) || bmp.bits > 32))
        throw not_read(Format::bmp, base::format("has {} bits a pixel", bmp.bits));
    if (u32_at(file, 10) < 14 + header) throw not_read(Format::bmp, "has its pixels inside its header");
    read_masks(file, header, compression, bmp);
    if (bmp.bits > 8) return bmp;

    const std::uint32_t stated = header < 40 ? 0 : u32_at(file, 46);
    const std::uint32_t entry = core ? 3 : 4;
    const std::uint32_t colors =
        std::min({stated != 0 ? stated : 256, 1U << bmp.bits, (u32_at(file, 10) - 14 - header) / entry});
    for (std::uint32_t index = 0; index < colors; ++index) {
        const Texel bgr = u32_at(file, 14 + header + index * entry);
        bmp.palette.push_back(texel(channel(bgr, 2), channel(bgr, 1), channel(bgr, 0), 255));
    }
    return bmp;
}

}  // namespace

Size bmp_size(base::ByteView file) {
    if (file.size() < 26) throw cut_off(Format::bmp);
    if (u32_at(file, 14) == bmp_core_header) return {u16_at(file, 18), u16_at(file, 20)};
    const std::uint32_t height = u32_at(file, 22);  // negative for rows from the top
    return {u32_at(file, 18), std::min(height, 0 - height)};
}

void decode_bmp(base::ByteView file, Size size, Image& out, std::vector<Flaw>& flaws) {
    const Bmp bmp = read_bmp_header(file);
    const std::uint64_t row_bytes = (std::uint64_t{size.width} * bmp.bits + 7) / 8;
    const std::uint64_t stride = (row_bytes + 3) / 4 * 4;
    const std::uint64_t start = u32_at(file, 10);
    if (start + stride * (size.height - 1) + row_bytes > file.size()) throw cut_off(Format::bmp);
    const bool from_top = u32_at(file, 14) != bmp_core_header && u32_at(file, 22) != size.height;

    out.resize(size);
    bool past = false;
    for (std::uint32_t y = 0; y < size.height; ++y) {
        const std::uint8_t* const row = &file[start + stride * (from_top ? y : size.height - 1 - y)];
        for (std::size_t x = 0, bit = 0; x < size.width; ++x, bit += bmp.bits) {
            std::uint32_t value = 0;
            std::memcpy(&value, row + bit / 8, (bmp.bits + 7) / 8);
            if (bmp.bits <= 8) {
                value = value >> (8 - bmp.bits - bit % 8) & ((1U << bmp.bits) - 1);
                past = past || value >= bmp.palette.size();
                out.row(y)[x] = value < bmp.palette.size() ? bmp.palette[value] : alpha_mask;
            } else {
                const auto part = [&](std::size_t c) { return masked_channel(value, bmp.masks[c]); };
                out.row(y)[x] = texel(part(0), part(1), part(2), bmp.masks[3] != 0 ? part(3) : 255);
            }
        }
    }
    if (past) flaws.push_back(past_palette(Format::bmp, bmp.palette.size()));
    if (u32_at(file, 14) < 40 || u32_at(file, 30) == 0) make_opaque_if_all_hidden(out);  // no mask declared its alpha
}

}  // namespace atlasbake::image
