// Draws textured quads into a square picture, without perspective. Edges are decided in integers, and the rest in
// arithmetic that IEEE 754 fixes, so every platform gives the same bytes.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "image/image.hpp"

namespace atlasbake::image {

/// x runs right, y up and z toward the eye. The picture shows x and y from -0.5 to 0.5.
using RasterPoint = std::array<double, 3>;

struct RasterTexture {
    Size size{};
    const Texel* texels = nullptr;  ///< rows from the top, without gaps
};

struct RasterQuad {
    std::array<RasterPoint, 4> corners{};        ///< counter-clockwise as seen from the front
    std::array<std::array<double, 2>, 4> uvs{};  ///< from 0 to 1, with v running down
    RasterTexture texture{};
    Texel tint = 0xFFFFFFFF;
    RasterPoint normal{0, 0, 1};  ///< It only decides the light, and has a length of 1.
    bool two_sided = false;
};

/// A quad's brightness is the ambient light and its share of each lamp's, but at most 1, times the exposure.
struct Lighting {
    double ambient = 1, diffuse = 0;
    std::array<RasterPoint, 2> toward_lamps{};
    double exposure = 1;
};

/// Keeps its working memory, so give each worker its own.
class Rasteriser {
public:
    /// Each pixel takes the texel under its centre. A texel with less than a tenth of alpha is a hole, and any other is
    /// blended. Of two quads in one plane, the later lies on top. The result lasts until the next call.
    Image& draw(std::span<const RasterQuad> quads, const Lighting& lighting, std::uint32_t side);

private:
    enum class Pass { opaque, blended };
    struct Corner;
    struct Triangle;
    /// What shows at a pixel so far.
    struct Nearest {
        float depth = 0;
        std::uint32_t quad = 0;
    };

    /// These return whether the quad has visible texels that are left for the blended pass.
    bool draw_quad(const RasterQuad& quad, std::uint32_t index, const Lighting& lighting, Pass pass);
    bool fill(const Triangle& triangle, Pass pass);

    Image picture_;
    std::vector<Nearest> nearest_;
    std::int64_t pixel_ = 0;  ///< a pixel's side on the grid that corners snap to
};

}  // namespace atlasbake::image
