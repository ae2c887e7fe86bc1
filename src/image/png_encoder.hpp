// RGBA8 to PNG, through libdeflate.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace atlasbake::image {

/// The most that common readers open. It also keeps the pixel data within one chunk.
inline constexpr std::uint64_t max_png_texels = 1 << 28;
inline constexpr std::uint32_t max_png_side = 1 << 24;

/// It holds the rows as the compressor reads them, so that a page of a hundred megabytes is never copied.
class PngEncoder {
public:
    explicit PngEncoder(Size size);

    /// Where row `y` goes, counted from the top. Threads may fill different rows at once.
    std::uint8_t* row(std::size_t y) { return static_cast<std::uint8_t*>(rows_.get()) + y * stride_ + 1; }

    /// Uses up the rows. The result lasts as long as the encoder. Any `software` goes into a text chunk directly after
    /// the header.
    base::ByteView finish(std::string_view software);

private:
    void filter_rows();

    Size size_;
    std::size_t stride_;  ///< with the byte that names a row's filter
    std::shared_ptr<void> rows_, file_;
};

std::string encode_png(Size size, const Texel* texels, std::string_view software = {});

}  // namespace atlasbake::image
