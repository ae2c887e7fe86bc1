#include "image/raster.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace atlasbake::image {
namespace {

/// Corners snap to about this many steps across the picture, which also hides the last bits of a platform's sines.
constexpr std::int64_t grid_steps = 1 << 22;
/// A quad that reaches further out is not drawn, which keeps the products of grid steps within 64 bits.
constexpr double farthest_corner = 64;
/// Depths that differ by less are one plane. It is above the error of snapping, and below a thousandth of a texel.
constexpr float same_depth = 1.0F / (1 << 16);
constexpr std::uint32_t least_drawn_alpha = 26;

/// Each channel is a factor in units of 1/65536.
using Factors = std::array<std::uint32_t, 4>;

Factors factors_of(const RasterQuad& quad, const Lighting& lighting, bool from_behind) {
    double shares = 0;
    for (const RasterPoint& lamp : lighting.toward_lamps) {
        const double share = quad.normal[0] * lamp[0] + quad.normal[1] * lamp[1] + quad.normal[2] * lamp[2];
        shares += std::max(0.0, from_behind ? -share : share);
    }
    const double light = lighting.exposure * std::min(1.0, lighting.ambient + lighting.diffuse * shares);
    Factors factors{};
    for (std::size_t index = 0; index < factors.size(); ++index)
        factors[index] = base::u32(std::lround(channel(quad.tint, index) / 255.0 * (index < 3 ? light : 1) * 65536));
    return factors;
}

Texel scaled_by(Texel value, const Factors& factors) {
    const auto scaled = [&](std::size_t index) { return (channel(value, index) * factors[index] + 32768) >> 16; };
    return texel(scaled(0), scaled(1), scaled(2), scaled(3));
}

Texel laid_over(Texel top, Texel bottom) {
    const std::uint32_t over = 255 * alpha_of(top), under = alpha_of(bottom) * (255 - alpha_of(top));
    const auto mixed = [&](std::size_t index) {
        return (channel(top, index) * over + channel(bottom, index) * under + (over + under) / 2) / (over + under);
    };
    return texel(mixed(0), mixed(1), mixed(2), (over + under + 127) / 255);
}

}  // namespace

struct Rasteriser::Corner {
    std::int64_t x = 0, y = 0;       ///< with y running down
    std::array<double, 3> values{};  ///< the depth, and the texel's column and row

    /// Returns twice the area of the triangle that the edge to `next` makes with a point. It is positive on the inner
    /// side.
    std::int64_t inside_by(const Corner& next, std::int64_t point_x, std::int64_t point_y) const {
        return (next.y - y) * (point_x - x) - (next.x - x) * (point_y - y);
    }
    /// True if a pixel whose centre lies on this edge belongs to this triangle. It goes to the one below or to the
    /// right, so that none is blended twice.
    bool owns_edge_to(const Corner& next) const { return next.y > y || (next.y == y && next.x < x); }
};

struct Rasteriser::Triangle {
    std::array<Corner, 3> corners;
    std::int64_t area;
    RasterTexture texture;
    Factors factors;
    std::uint32_t quad;
};

bool Rasteriser::fill(const Triangle& triangle, Pass pass) {
    const auto& corners = triangle.corners;
    const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    const std::int64_t last = picture_.width() - 1;
    const double last_column = triangle.texture.size.width - 1, last_row = triangle.texture.size.height - 1;
    bool has_blended = false;
    for (std::int64_t y = std::max<std::int64_t>(0, top / pixel_); y <= std::min(last, bottom / pixel_); ++y) {
        std::int64_t left = 0, right = last;
        std::array<double, 3> starts{}, steps{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Corner &from = corners[(corner + 1) % 3], &to = corners[(corner + 2) % 3];
            const std::int64_t start = from.inside_by(to, pixel_ / 2, y * pixel_ + pixel_ / 2),
                               step = (to.y - from.y) * pixel_, spare = start - (from.owns_edge_to(to) ? 0 : 1);
            if (spare < 0 && step > 0) left = std::max(left, base::divide_up(-spare, step));
            if (spare < 0 && step <= 0) right = -1;
            if (spare >= 0 && step < 0) right = std::min(right, spare / -step);
            for (std::size_t value = 0; value < 3; ++value) {
                const double weight = corners[corner].values[value] / static_cast<double>(triangle.area);
                starts[value] += weight * static_cast<double>(start);
                steps[value] += weight * static_cast<double>(step);
            }
        }
        for (std::int64_t x = left; x <= right; ++x) {
            const auto at = [&](std::size_t value) { return starts[value] + steps[value] * static_cast<double>(x); };
            const auto pixel = static_cast<std::size_t>(y * (last + 1) + x);
            const auto depth = static_cast<float>(at(0));
            Nearest& nearest = nearest_[pixel];
            if (depth < nearest.depth + (triangle.quad > nearest.quad ? -same_depth : same_depth)) continue;
            const std::size_t column = base::u32(std::clamp(at(1), 0.0, last_column)),
                              row = base::u32(std::clamp(at(2), 0.0, last_row));
            const Texel color =
                scaled_by(triangle.texture.texels[row * triangle.texture.size.width + column], triangle.factors);
            if (alpha_of(color) < least_drawn_alpha) continue;
            const Pass its_pass = alpha_of(color) == 255 ? Pass::opaque : Pass::blended;
            has_blended |= its_pass == Pass::blended;
            if (its_pass != pass) continue;
            Texel& shown = picture_.data()[pixel];
            shown = pass == Pass::opaque ? color : laid_over(color, shown);
            if (pass == Pass::opaque) nearest = {depth, triangle.quad};
        }
    }
    return has_blended;
}

bool Rasteriser::draw_quad(const RasterQuad& quad, std::uint32_t index, const Lighting& lighting, Pass pass) {
    const auto steps_across = static_cast<double>(pixel_ * picture_.width());
    std::array<Corner, 4> corners;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const RasterPoint& point = quad.corners[corner];
        if (!std::ranges::all_of(point, [](double value) { return std::abs(value) < farthest_corner; })) return false;
        corners[corner] = {
            std::llround((0.5 + point[0]) * steps_across),
            std::llround((0.5 - point[1]) * steps_across),
            {std::round(point[2] * grid_steps) / grid_steps, quad.uvs[corner][0] * quad.texture.size.width,
             quad.uvs[corner][1] * quad.texture.size.height}};
    }
    bool has_blended = false;
    for (std::size_t second = 1; second <= 2; ++second) {
        const std::int64_t area = corners[0].inside_by(corners[second], corners[second + 1].x, corners[second + 1].y);
        if (area == 0 || (area < 0 && !quad.two_sided)) continue;
        Triangle triangle{{corners[0], corners[second], corners[second + 1]},
                          std::abs(area),
                          quad.texture,
                          factors_of(quad, lighting, area < 0),
                          index};
        if (area < 0) std::swap(triangle.corners[1], triangle.corners[2]);
        has_blended |= fill(triangle, pass);
    }
    return has_blended;
}

Image& Rasteriser::draw(std::span<const RasterQuad> quads, const Lighting& lighting, std::uint32_t side) {
    picture_.resize({side, side});
    std::ranges::fill(picture_.texels(), 0);
    nearest_.assign(picture_.size().area(), {std::numeric_limits<float>::lowest(), 0});
    pixel_ = grid_steps / side / 2 * 2;

    // What blends needs all that lies behind it, so it comes last, and the farthest first.
    std::vector<std::pair<std::int64_t, std::uint32_t>> blended;
    for (std::uint32_t index = 0; index < quads.size(); ++index) {
        if (!draw_quad(quads[index], index, lighting, Pass::opaque)) continue;
        const auto& corners = quads[index].corners;
        blended.emplace_back(std::llround((corners[0][2] + corners[2][2]) / same_depth), index);
    }
    std::ranges::sort(blended);
    for (const auto& [depth, index] : blended) draw_quad(quads[index], index, lighting, Pass::blended);
    return picture_;
}

}  // namespace atlasbake::image
