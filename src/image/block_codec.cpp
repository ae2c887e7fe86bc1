#include "image/block_codec.hpp"

#include <cmath>

#include "image/bc3.hpp"
#include "image/bc7.hpp"

namespace atlasbake::image {
namespace {

/// This many blocks keep the vector lanes full on the rare trials, and still stay in cache.
constexpr std::size_t blocks_at_once = 2048;

/// Returns a block's 16 texels. Where it reaches past the image, the edge repeats.
BlockTexels block_at(const Image& image, std::size_t column, std::size_t row) {
    BlockTexels block;
    for (std::size_t y = 0; y < 4; ++y) {
        const Texel* const line = image.row(std::min<std::size_t>(4 * row + y, image.height() - 1));
        if (4 * column + 4 <= image.width()) {
            std::memcpy(&block[4 * y], line + 4 * column, 4 * sizeof(Texel));
            continue;
        }
        for (std::size_t x = 0; x < 4; ++x)
            block[4 * y + x] = line[std::min<std::size_t>(4 * column + x, image.width() - 1)];
    }
    return block;
}

}  // namespace

astc::Codec& BlockCodec::astc_codec() {
    if (!astc_) astc_ = astc::make_codec(effort_);
    return *astc_;
}

void BlockCodec::encode(const Image& image, std::uint32_t threshold, std::uint8_t* out, std::size_t stride) {
    const std::size_t columns = base::divide_up(image.width(), 4U);
    const std::size_t rows = base::divide_up(image.height(), 4U);
    const std::size_t rows_at_once = base::divide_up(blocks_at_once, columns);
    for (std::size_t first = 0; first < rows; first += rows_at_once) {
        const std::size_t count = std::min(rows_at_once, rows - first);
        texels_.resize(count * columns);
        bytes_.resize(count * columns);
        for (std::size_t row = 0; row < count; ++row) {
            for (std::size_t column = 0; column < columns; ++column)
                texels_[row * columns + column] = block_at(image, column, first + row);
        }
        switch (format_) {
        case BlockFormat::bc7: bc7::encode(texels_, threshold, effort_, bytes_.data()); break;
        case BlockFormat::astc: astc_codec().encode(texels_, threshold, bytes_.data()); break;
        case BlockFormat::bc3:
            std::transform(texels_.begin(), texels_.end(), bytes_.begin(),
                           [&](const BlockTexels& block) { return bc3::encode(block, threshold, effort_); });
            break;
        }
        for (std::size_t row = 0; row < count; ++row)
            std::memcpy(out + (first + row) * stride, &bytes_[row * columns], columns * sizeof(BlockBytes));
    }
}

void BlockCodec::decode(const std::uint8_t* blocks, std::size_t stride, Image& out) {
    const std::size_t columns = base::divide_up(out.width(), 4U);
    texels_.resize(columns);
    bytes_.resize(columns);
    for (std::size_t top = 0; top < out.height(); top += 4, blocks += stride) {
        std::memcpy(bytes_.data(), blocks, columns * sizeof(BlockBytes));
        if (format_ == BlockFormat::astc) {
            astc_codec().decode(bytes_, texels_.data());
        } else {
            std::transform(bytes_.begin(), bytes_.end(), texels_.begin(),
                           format_ == BlockFormat::bc7 ? bc7::decode : bc3::decode);
        }
        for (std::size_t y = top; y < std::min<std::size_t>(top + 4, out.height()); ++y) {
            for (std::size_t x = 0; x < out.width(); ++x) out.row(y)[x] = texels_[x / 4][y % 4 * 4 + x % 4];
        }
    }
}

std::uint64_t squared_error(const Image& a, const Image& b) {
    const base::ByteView first = a.bytes();
    const base::ByteView second = b.bytes();
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < first.size(); ++at)
        sum += base::u32((first[at] - second[at]) * (first[at] - second[at]));
    return sum;
}

double psnr(std::uint64_t squared_error, std::uint64_t texels) {
    if (squared_error == 0) return HUGE_VAL;
    return 10 * std::log10(255.0 * 255.0 * 4 * static_cast<double>(texels) / static_cast<double>(squared_error));
}

}  // namespace atlasbake::image
