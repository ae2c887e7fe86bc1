#include <algorithm>
#include <array>
#include <vector>

#include "image/raster.hpp"
#include "support.hpp"

namespace atlasbake::test {
namespace {

using image::RasterQuad;
using image::Texel;

constexpr Texel raster_white = 0xFFFFFFFF, raster_red = 0xFF0000FF, raster_blue = 0xFFFF0000;

/// Returns a white quad that faces the eye, and reaches `half` from the picture's middle.
RasterQuad facing_square(Texel tint, double depth = 0, double half = 0.5) {
    return {{{{-half, half, depth}, {-half, -half, depth}, {half, -half, depth}, {half, half, depth}}},
            {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}},
            {{1, 1}, &raster_white},
            tint};
}

std::vector<Texel> rastered(const std::vector<RasterQuad>& quads, std::uint32_t side = 1,
                            const image::Lighting& lighting = {}) {
    image::Rasteriser rasteriser;
    const auto texels = rasteriser.draw(quads, lighting, side).texels();
    return {texels.begin(), texels.end()};
}

TEST_CASE("the rasteriser takes the texel under each pixel's centre, upright") {
    const std::array<Texel, 4> texels{raster_red, raster_blue, raster_white, 0};
    RasterQuad quad = facing_square(raster_white);
    quad.texture = {{2, 2}, texels.data()};
    for (const std::uint32_t side : {2U, 6U, 1024U}) {
        std::vector<Texel> expected;
        for (std::uint32_t at = 0; at < side * side; ++at)
            expected.push_back(texels[at / side * 2 / side * 2 + at % side * 2 / side]);
        CHECK(rastered({quad}, side) == expected);
    }
}

TEST_CASE("the rasteriser draws a back only if the quad is two-sided, and lights it as a front") {
    RasterQuad quad = facing_square(raster_white);
    std::ranges::reverse(quad.corners);
    quad.normal = {0, 0, -1};
    const image::Lighting lamp{0.2, 0.4, {{{0, 0, 1}, {0, 1, 0}}}};
    CHECK(rastered({quad}, 1, lamp)[0] == 0);
    quad.two_sided = true;
    CHECK(rastered({quad}, 1, lamp)[0] == image::texel(153, 153, 153, 255));
}

TEST_CASE("the rasteriser shows the nearer quad, and in one plane the later") {
    CHECK(rastered({facing_square(raster_red, 0.0001), facing_square(raster_blue)})[0] == raster_red);
    CHECK(rastered({facing_square(raster_blue), facing_square(raster_red, 0.0001)})[0] == raster_red);
    CHECK(rastered({facing_square(0x800000FF), facing_square(raster_blue)})[0] == raster_blue);

    std::vector<RasterQuad> tilted{facing_square(raster_red, 0, 0.9), facing_square(raster_blue, 0, 0.7)};
    for (RasterQuad& quad : tilted) {
        for (image::RasterPoint& corner : quad.corners) corner[2] = corner[0] * 1.7 - corner[1] / 3;
    }
    CHECK(rastered(tilted, 31) == std::vector(31 * 31, raster_blue));
}

TEST_CASE("the rasteriser blends from the back, whatever the order, and leaves faint texels out") {
    const RasterQuad front = facing_square(0x800000FF, 0.2), back = facing_square(0x80FF0000, 0.1);
    CHECK(rastered({front, back})[0] == image::texel(170, 0, 85, 192));
    CHECK(rastered({back, front})[0] == image::texel(170, 0, 85, 192));
    CHECK(rastered({front, facing_square(raster_blue)})[0] == image::texel(128, 0, 127, 255));
    CHECK(rastered({facing_square(image::with_alpha(raster_red, 25))})[0] == 0);
}

TEST_CASE("the rasteriser gives a pixel on a shared edge to one quad") {
    std::vector<RasterQuad> quarters;
    for (const double x : {-0.25, 0.25}) {
        for (const double y : {-0.25, 0.25}) {
            for (auto& corner : quarters.emplace_back(facing_square(0x800000FF, 0, 0.25)).corners)
                corner = {corner[0] + x, corner[1] + y, 0};
        }
    }
    CHECK(rastered(quarters, 5) == std::vector<Texel>(25, 0x800000FF));
}

TEST_CASE("the rasteriser clips to the picture and the texture, and skips what is absurdly far") {
    RasterQuad quad = facing_square(raster_red, 0, 60);
    quad.uvs = {{{-9, -9}, {-9, 9}, {9, 9}, {9, -9}}};
    CHECK(rastered({quad, facing_square(raster_blue, 1, 1e30)}, 3) == std::vector(9, raster_red));
}

}  // namespace
}  // namespace atlasbake::test
