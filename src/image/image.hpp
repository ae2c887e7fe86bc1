#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/bytes.hpp"
#include "base/size.hpp"

namespace atlasbake::image {

/// A texel is RGBA8 with red in the lowest byte, so that its bytes in memory are R, G, B, A.
using Texel = std::uint32_t;

inline constexpr Texel alpha_mask = 0xFF000000;

constexpr Texel texel(std::uint32_t r, std::uint32_t g, std::uint32_t b, std::uint32_t a) {
    return r | g << 8 | b << 16 | a << 24;
}

constexpr std::uint32_t channel(Texel value, std::size_t index) {
    return value >> (8 * index) & 255;
}

constexpr std::uint32_t alpha_of(Texel value) {
    return value >> 24;
}

constexpr Texel with_alpha(Texel value, std::uint32_t alpha) {
    return (value & ~alpha_mask) | alpha << 24;
}

using base::Size;

/// Kernels read and write whole vectors, so the buffers that they work on have this many elements to spare.
inline constexpr std::size_t vector_slack = 64;

/// Stores rows from the top, without gaps. It keeps its memory when resized, so a worker can use one for every job.
class Image {
public:
    Image() = default;
    explicit Image(Size size) { resize(size); }

    /// Leaves the texels unspecified.
    void resize(Size size) {
        size_ = size;
        if (texels_.size() < size.area() + vector_slack) texels_ = base::Buffer<Texel>(size.area() + vector_slack);
        std::fill_n(data() + size.area(), vector_slack, 0);
    }

    void assign(Size size, const Texel* texels) {
        resize(size);
        std::copy_n(texels, size.area(), data());
    }

    Size size() const { return size_; }
    std::uint32_t width() const { return size_.width; }
    std::uint32_t height() const { return size_.height; }
    Texel* data() { return texels_.data(); }
    const Texel* data() const { return texels_.data(); }
    Texel* row(std::size_t y) { return data() + y * size_.width; }
    const Texel* row(std::size_t y) const { return data() + y * size_.width; }
    std::span<Texel> texels() { return {data(), size_.area()}; }
    std::span<const Texel> texels() const { return {data(), size_.area()}; }
    base::ByteView bytes() const { return base::bytes_of(data(), size_.area()); }

private:
    Size size_;
    base::Buffer<Texel> texels_;
};

}  // namespace atlasbake::image
