#include "image/png_decoder.hpp"

#include "base/inflate.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "image/kernels.hpp"

namespace atlasbake::image {
namespace {

using base::big_endian;
using base::ByteBuffer;
using base::ByteView;
using base::Code;

enum ColorType : std::uint8_t { grey = 0, rgb = 2, indexed = 3, grey_alpha = 4, rgba = 6 };

constexpr std::size_t header_end = 33;

struct Png {
    Size size;
    std::uint32_t depth = 8;
    ColorType type = rgba;
    bool interlaced = false;
    ByteView palette{}, transparency{}, zlib{};

    std::uint32_t samples() const { return type == rgb ? 3 : type == grey_alpha ? 2 : type == rgba ? 4 : 1; }
    std::size_t row_bytes(std::size_t width) const { return (width * samples() * depth + 7) / 8; }
};

/// A pass holds the texels from (x, y) on, at these strides. An interlaced image has seven.
struct Pass {
    std::uint32_t x, y, step_x, step_y;

    Size size_in(Size image) const {
        return {(image.width + step_x - 1 - x) / step_x, (image.height + step_y - 1 - y) / step_y};
    }
};

std::span<const Pass> passes_of(const Png& png) {
    static constexpr std::array<Pass, 8> passes{{{0, 0, 1, 1},
                                                 {0, 0, 8, 8},
                                                 {4, 0, 8, 8},
                                                 {0, 4, 4, 8},
                                                 {2, 0, 4, 4},
                                                 {0, 2, 2, 4},
                                                 {1, 0, 2, 2},
                                                 {0, 1, 1, 2}}};
    return png.interlaced ? std::span(passes).subspan(1) : std::span(passes).first(1);
}

BadImage damaged(const std::string& what) {
    return BadImage{base::format("this PNG {}; save or download it again", what)};
}

Png read_header_chunk(ByteView file) {
    if (file.size() < header_end) throw cut_off(Format::png);
    const std::string_view first = base::as_text(file.subspan(12, 4));
    if (first == "CgBI") throw BadImage("this is Apple's own variant of PNG; export it as a standard one");
    if (first != "IHDR" || big_endian(file, 8) != 13) throw damaged("does not start with its header");
    const Png png{
        {big_endian(file, 16), big_endian(file, 20)}, file[24], static_cast<ColorType>(file[25]), file[28] == 1};
    const bool packed = png.depth == 1 || png.depth == 2 || png.depth == 4;
    const bool whole = png.depth == 8 || (png.depth == 16 && png.type != indexed);
    const bool valid = png.type == grey || png.type == indexed
                           ? packed || whole
                           : (png.type == rgb || png.type == grey_alpha || png.type == rgba) && whole;
    if (!valid)
        throw damaged(
            base::format("has colour type {} at {} bits, which does not exist", base::u32(png.type), png.depth));
    if (file[26] != 0 || file[27] != 0 || file[28] > 1)
        throw damaged("names an unknown compression, filter or interlace method");
    return png;
}

void note_flaw(std::vector<Flaw>& flaws, Code code, const std::string& what) {
    constexpr std::size_t most_reported = 4;
    const char* const cure =
        code == Code::bad_checksum ? "; look at the picture, then save it again" : "; save it again";
    if (flaws.size() < most_reported) flaws.push_back({code, what + cure});
}

/// Finds the palette, the transparency and the compressed pixels, joining those if they come in several chunks.
void read_chunks(ByteView file, Png& png, ByteBuffer& joined, std::vector<Flaw>& flaws) {
    joined.clear();
    for (ByteView rest = file.subspan(png_signature.size());;) {
        const std::size_t size = big_endian(rest, 0);
        const std::string_view type = rest.size() >= 8 ? base::as_text(rest.subspan(4, 4)) : "";
        const bool whole = rest.size() >= png_chunk_overhead && size <= rest.size() - png_chunk_overhead;
        const ByteView data = type.empty() ? ByteView() : rest.subspan(8, std::min(size, rest.size() - 8));
        if (type == "IDAT" && png.zlib.empty()) {
            png.zlib = data;
        } else if (type == "IDAT") {
            const std::size_t before = png.zlib.size();
            if (joined.empty()) {
                joined.resize(file.size());
                std::memcpy(joined.data(), png.zlib.data(), before);
            }
            std::copy(data.begin(), data.end(), &joined[before]);
            png.zlib = ByteView(joined).first(before + data.size());
        }
        if (!whole) {
            if (png.zlib.empty()) throw cut_off(Format::png);
            return note_flaw(flaws, Code::image_flaw, "this PNG ends early, though after its pixels");
        }
        if (base::crc32(rest.subspan(4, size + 4)) != big_endian(rest, size + 8)) {
            note_flaw(flaws, Code::bad_checksum,
                      base::format("the checksum of this PNG's {} chunk is wrong", base::printable(type)));
        }
        rest = rest.subspan(size + png_chunk_overhead);
        if (type == "PLTE") png.palette = data;
        if (type == "tRNS") png.transparency = data;
        if (type == "IEND") {
            if (!rest.empty()) note_flaw(flaws, Code::image_flaw, "this PNG has extra bytes after its end");
            return;
        }
        const bool known = type == "IHDR" || type == "PLTE" || type == "IDAT";
        if (!known && (type[0] & 0x20) == 0)
            note_flaw(flaws, Code::image_flaw,
                      base::format("this PNG has an unknown chunk, {}", base::printable(type)));
    }
}

void check_chunks(Png& png, std::vector<Flaw>& flaws) {
    if (png.zlib.empty()) throw damaged("has no pixel data");
    if (png.type == indexed && png.palette.size() < 3) throw damaged("has no palette");
    const std::size_t size = png.transparency.size();
    const std::size_t fitting = png.type == indexed ? std::min(size, png.palette.size() / 3)
                                : png.type == grey  ? 2
                                : png.type == rgb   ? 6
                                                    : 0;
    if (size != 0 && size != fitting) {
        note_flaw(flaws, Code::image_flaw, "this PNG's tRNS chunk does not fit its colours");
        png.transparency = png.transparency.first(png.type == indexed ? fitting : 0);
    }
}

/// Leaves `needed` bytes in `rows`, followed by room for the kernels and a row of zeroes.
void inflate_rows(const Png& png, std::size_t needed, PngMemory& memory, std::vector<Flaw>& flaws) {
    ByteBuffer& rows = memory.rows;
    if (png.zlib.size() < 3 || needed / base::max_deflate_ratio > png.zlib.size()) throw cut_off(Format::png);
    if ((png.zlib[0] & 15) != 8 || (png.zlib[1] & 32) != 0) throw damaged("has damaged pixel data");
    const std::size_t spare = png.row_bytes(png.size.width) + vector_slack;
    base::Inflated result;
    // Some writers leave surplus data, which viewers ignore. The second size allows for that.
    for (const std::size_t room : {needed, 2 * needed + (64 << 10)}) {
        if (rows.size() < room + spare) rows = ByteBuffer(room + spare);
        result = memory.inflater.inflate(png.zlib.subspan(2), std::span(rows).first(room));
        if (result.status != base::Inflated::Status::too_long) break;
    }
    if (result.status != base::Inflated::Status::done) throw damaged("is cut off or damaged in its pixel data");
    if (result.written < needed) throw cut_off(Format::png);
    if (result.written > needed) note_flaw(flaws, Code::image_flaw, "this PNG has more pixel data than its size needs");
    if (base::adler32(ByteView(rows).first(result.written)) != big_endian(png.zlib, 2 + result.read)) {
        note_flaw(flaws, Code::bad_checksum, "the checksum of this PNG's pixel data is wrong");
    }
    std::fill_n(&rows[needed], spare, 0);
}

/// Turns one unfiltered row into texels.
class RowExpander {
public:
    explicit RowExpander(const Png& png) : png_(png) {
        if (png.type == indexed) {
            colors_.fill(alpha_mask);
            for (std::size_t index = 0; index < std::min(colors_.size(), png.palette.size() / 3); ++index) {
                const std::uint8_t* const color = &png.palette[3 * index];
                colors_[index] = texel(color[0], color[1], color[2],
                                       index < png.transparency.size() ? png.transparency[index] : 255);
            }
        } else if (png.type == grey && png.depth <= 8) {
            const std::uint32_t most = (1U << png.depth) - 1;
            for (std::uint32_t value = 0; value <= most; ++value) {
                const std::uint32_t shade = value * (255 / most);
                colors_[value] = texel(shade, shade, shade, is_key({value}) ? 0 : 255);
            }
        }
    }

    /// Returns the highest palette index in a row.
    std::uint32_t highest_index(const std::uint8_t* row, std::size_t count) const {
        if (png_.depth == 8) return *std::max_element(row, row + count);
        std::uint32_t highest = 0;
        for (std::size_t bit = 0; bit < count * png_.depth; bit += png_.depth)
            highest = std::max(highest, row[bit / 8] >> (8 - png_.depth - bit % 8) & ((1U << png_.depth) - 1));
        return highest;
    }

    void expand(const std::uint8_t* row, std::size_t count, Texel* out) const {
        if (png_.samples() == 1 && png_.depth <= 8) {
            if (png_.depth == 1) look_up<1>(row, count, out);
            if (png_.depth == 2) look_up<2>(row, count, out);
            if (png_.depth == 4) look_up<4>(row, count, out);
            if (png_.depth == 8) look_up<8>(row, count, out);
        } else if (png_.type == rgba && png_.depth == 8) {
            std::memcpy(out, row, count * sizeof(Texel));
        } else if (png_.type == rgb && png_.depth == 8 && png_.transparency.empty()) {
            kernels().rgb_to_rgba(row, out, count);
        } else {
            for (std::size_t x = 0; x < count; ++x) out[x] = any_texel(row + png_.row_bytes(x));
        }
    }

private:
    /// Turns a row of palette indices into texels. It converts all of the last byte, so it may spill into the next row
    /// or the image's slack.
    template <std::uint32_t depth>
    void look_up(const std::uint8_t* row, std::size_t count, Texel* out) const {
        for (const Texel* const end = out + count; out < end; ++row) {
            const std::uint32_t byte = *row;
            for (std::uint32_t used = depth; used <= 8; used += depth)
                *out++ = colors_[byte >> (8 - used) & ((1U << depth) - 1)];
        }
    }

    bool is_key(std::array<std::uint32_t, 4> samples) const {
        bool equal = !png_.transparency.empty();
        for (std::size_t c = 0; equal && c < png_.samples(); ++c) {
            equal = samples[c] == (big_endian(png_.transparency, 2 * c, 2) & ((1U << png_.depth) - 1));
        }
        return equal;
    }

    Texel any_texel(const std::uint8_t* bytes) const {
        const std::size_t size = png_.depth / 8;
        std::array<std::uint32_t, 4> samples{};
        for (std::size_t c = 0; c < png_.samples(); ++c) samples[c] = big_endian({bytes + c * size, size}, 0, size);
        const auto top = [&](std::size_t c) { return samples[c] >> (png_.depth - 8); };
        const std::uint32_t alpha = png_.samples() % 2 == 0 ? top(png_.samples() - 1) : is_key(samples) ? 0 : 255;
        return png_.samples() < 3 ? texel(top(0), top(0), top(0), alpha) : texel(top(0), top(1), top(2), alpha);
    }

    const Png& png_;
    std::array<Texel, 256> colors_{};
};

}  // namespace

Size png_size(ByteView file) {
    return read_header_chunk(file).size;
}

void decode_png(ByteView file, PngMemory& memory, Image& out, std::vector<Flaw>& flaws) {
    Png png = read_header_chunk(file);
    read_chunks(file, png, memory.joined, flaws);
    check_chunks(png, flaws);
    std::size_t needed = 0;
    for (const Pass& pass : passes_of(png)) {
        const Size size = pass.size_in(png.size);
        if (size.width != 0) needed += (1 + png.row_bytes(size.width)) * size.height;
    }
    inflate_rows(png, needed, memory, flaws);

    out.resize(png.size);
    const RowExpander expander(png);
    const auto unfilter = kernels().unfilter;
    Image scattered;
    if (png.interlaced) scattered.resize({png.size.width, 1});
    std::uint8_t* next = memory.rows.data();
    const std::size_t colors = png.palette.size() / 3;
    const bool short_palette = png.type == indexed && colors < 1U << png.depth;
    bool past = false;
    for (const Pass& pass : passes_of(png)) {
        const Size size = pass.size_in(png.size);
        const std::size_t row_bytes = png.row_bytes(size.width);
        const std::uint8_t* above = &memory.rows[needed];
        for (std::uint32_t y = 0; size.width != 0 && y < size.height; ++y) {
            std::uint8_t* const row = next + 1;
            if (*next > 4) throw damaged(base::format("has an unknown filter on row {}", y + 1));
            if (*next != 0) unfilter(*next, row, above, row_bytes, png.row_bytes(1));
            Texel* const line = out.row(pass.y + y * pass.step_y);
            expander.expand(row, size.width, png.interlaced ? scattered.data() : line);
            // Such a texel comes out black, so other rows need no look.
            const std::span<const Texel> made(png.interlaced ? scattered.data() : line, short_palette ? size.width : 0);
            past = past ||
                   (std::ranges::count(made, alpha_mask) != 0 && expander.highest_index(row, size.width) >= colors);
            for (std::size_t x = 0; png.interlaced && x < size.width; ++x)
                line[pass.x + x * pass.step_x] = scattered.data()[x];
            above = row;
            next = row + row_bytes;
        }
    }
    if (past) flaws.push_back(past_palette(Format::png, colors));
}

}  // namespace atlasbake::image
