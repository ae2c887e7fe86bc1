// Converts whole images to rows of 4x4 blocks and back.
#pragma once

#include <memory>
#include <vector>

#include "image/astc.hpp"
#include "image/block.hpp"

namespace atlasbake::image {

enum class BlockFormat { bc7, bc3, astc };

/// Keeps its working memory between images, so give each worker its own.
class BlockCodec {
public:
    explicit BlockCodec(BlockFormat format, Effort effort = Effort::fast) : format_(format), effort_(effort) {}

    /// Rows of blocks are `stride` bytes apart. `threshold` is the least alpha that a cutout draws, and otherwise 0.
    void encode(const Image& image, std::uint32_t threshold, std::uint8_t* out, std::size_t stride);
    /// Fills `out`, which has its size already.
    void decode(const std::uint8_t* blocks, std::size_t stride, Image& out);

private:
    astc::Codec& astc_codec();

    BlockFormat format_;
    Effort effort_;
    std::unique_ptr<astc::Codec> astc_;
    std::vector<BlockTexels> texels_;
    std::vector<BlockBytes> bytes_;
};

/// Sums the squared differences of all four channels.
std::uint64_t squared_error(const Image& a, const Image& b);
/// Returns decibels, or infinity if there is no error.
double psnr(std::uint64_t squared_error, std::uint64_t texels);

}  // namespace atlasbake::image
