// stb_dxt encodes the colour. The alpha is ours, because stb's may carry a texel across the cutoff.
#include "image/bc3.hpp"

#ifndef __clang_analyzer__
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#endif
#include <stb_dxt.h>

namespace atlasbake::image::bc3 {
namespace {

/// GPUs round the alphas between the two ends differently, by up to this much.
constexpr std::uint32_t rounding_margin = 2;

std::array<std::uint32_t, 8> alpha_palette(std::uint32_t first, std::uint32_t second) {
    std::array<std::uint32_t, 8> palette{first, second, 0, 0, 0, 0, 0, 255};
    const std::uint32_t parts = first > second ? 7 : 5;
    for (std::uint32_t part = 1; part < parts; ++part)
        palette[part + 1] = ((parts - part) * first + part * second + parts / 2) / parts;
    return palette;
}

struct AlphaBlock {
    std::uint64_t bits = 0;
    std::uint64_t error = 0;
};

AlphaBlock encode_alpha(const BlockTexels& texels, std::uint32_t threshold, std::uint32_t first, std::uint32_t second) {
    const auto palette = alpha_palette(first, second);
    AlphaBlock block{first | second << 8, 0};
    for (std::size_t at = 0; at < texels.size(); ++at) {
        const std::uint32_t alpha = alpha_of(texels[at]);
        const AlphaRange range(alpha, threshold);
        std::uint64_t best = std::uint64_t{UINT32_MAX} << 3;  // the error, and the code in the low bits
        for (std::uint32_t code = 0; code < palette.size(); ++code) {
            const bool exact = code < 2 || (first <= second && code >= 6);
            const std::uint32_t value = palette[code];
            const std::uint32_t margin = exact ? 0 : rounding_margin;
            if (value - std::min(value, margin) < range.least || std::min(255U, value + margin) > range.most) continue;
            best = std::min<std::uint64_t>(best, (value - alpha) * (value - alpha) << 3 | code);
        }
        block.bits |= (best & 7) << (16 + 3 * at);
        block.error += best >> 3;
    }
    return block;
}

}  // namespace

BlockBytes encode(const BlockTexels& texels, std::uint32_t threshold, Effort effort) {
    // The block's own extremes as ends keep every AlphaRange. The other palette has 0 and 255 for free.
    std::uint32_t least = 255;
    std::uint32_t most = 0;
    std::uint32_t least_soft = 255;
    std::uint32_t most_soft = 0;
    BlockTexels colors;
    for (std::size_t at = 0; at < texels.size(); ++at) {
        const std::uint32_t alpha = alpha_of(texels[at]);
        least = std::min(least, alpha);
        most = std::max(most, alpha);
        if (alpha != 0) least_soft = std::min(least_soft, alpha);
        if (alpha != 255) most_soft = std::max(most_soft, alpha);
        colors[at] = texels[at] | alpha_mask;
    }
    AlphaBlock alpha = least == most ? AlphaBlock{most | least << 8, 0} : encode_alpha(texels, threshold, most, least);
    if (alpha.error != 0) {
        const AlphaBlock other = encode_alpha(texels, threshold, least_soft, most_soft);
        if (other.error < alpha.error) alpha = other;
    }

    BlockBytes block;
    std::memcpy(block.data(), &alpha.bits, sizeof alpha.bits);
    stb_compress_dxt_block(&block[8], base::bytes_of(&colors).data(), 0,
                           effort == Effort::best ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
    return block;
}

BlockTexels decode(const BlockBytes& block) {
    const auto alphas = alpha_palette(block[0], block[1]);
    BlockBits in(block);
    in.take(16);
    BlockTexels texels;
    for (Texel& value : texels) value = alphas[in.take(3)] << 24;

    std::array<Texel, 4> colors{};
    for (std::size_t end = 0; end < 2; ++end) {
        const std::uint32_t blue = in.take(5);
        const std::uint32_t green = in.take(6);
        const std::uint32_t red = in.take(5);
        colors[end] = texel(red * 8 + red / 4, green * 4 + green / 16, blue * 8 + blue / 4, 0);
    }
    for (std::size_t near = 0; near < 2; ++near) {
        const auto third = [&](std::size_t c) {
            return (2 * channel(colors[near], c) + channel(colors[1 - near], c)) / 3;
        };
        colors[2 + near] = texel(third(0), third(1), third(2), 0);
    }
    for (Texel& value : texels) value |= colors[in.take(2)];
    return texels;
}

}  // namespace atlasbake::image::bc3
