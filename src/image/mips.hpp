// Fits a frame to the tile's size, and makes its smaller levels (rules 1 to 4 of docs/reference/pixels.md).
#pragma once

#include <array>
#include <optional>

#include "image/alpha.hpp"
#include "image/area.hpp"
#include "image/distance.hpp"

namespace atlasbake::image {

/// The meaning of a picture's channels decides how they may be averaged.
enum class Content { color, normal, specular };

struct PixelRules {
    Content content = Content::color;
    std::optional<Cutoff> coverage{};  ///< Only a cutout has this.
    bool fill = true;                  ///< If true, hidden texels take the nearest visible colour.
    Viewing viewing{};
};

/// Keeps its working memory between tiles, so give each worker its own.
class MipMaker {
public:
    /// Makes `levels` levels from a tile's texels. Each is a mean of level 0, not of the level before.
    void make(Size size, const Texel* texels, std::uint32_t levels, const PixelRules& rules);
    const Image& level(std::uint32_t index) const { return levels_[index]; }
    /// Returns the mean of the colour tile that was made last.
    Texel mean_color() const { return mean_color_; }

    /// Resizes the frame in place. It grows by nearest neighbour, and shrinks as a mip does.
    void fit(Image& frame, Size size, const PixelRules& rules);

private:
    /// Each plane's sums over 2^level squared texels fit 32 bits up to this level.
    static constexpr std::uint32_t deepest_narrow_level = 4;

    void start(const Image& base);
    void reduce_color(const Image& base, Size size, bool note_alphas, Image& out);
    void halve_narrow(const Image& base);
    void sum_wide(const Image& base, Size size);
    void reduce(const Image& base, Size size, const PixelRules& rules, Image& out);
    SumPlanes planes(std::uint32_t level);

    std::array<Image, 16> levels_;
    Texel mean_color_ = 0;

    // These are the exact sums of the smallest level so far: 32 bits wide from the vector kernels, and then 64.
    std::uint32_t narrow_level_ = 0;
    std::array<base::Buffer<std::uint32_t>, 2> narrow_;
    AreaSums wide_;
    base::Buffer<FineAlpha> mean_alphas_;
    std::uint64_t drawn_ = 0;
    base::Buffer<std::int32_t> fill_memory_;
    Image spare_;
};

}  // namespace atlasbake::image
