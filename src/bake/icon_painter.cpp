#include "bake/icon_painter.hpp"

#include <algorithm>
#include <cmath>

namespace atlasbake::bake {
namespace {

using content::Vector;

// The game's two lamps, as the eye sees them. From the side they give a cube 1 on top, 0.65 on the left and 0.4 on the
// right. From the front they give a flat item 1. The game's blocks come out a hundredth darker than that. A flat item
// keeps its texture's own colours.
constexpr image::Lighting side_lighting{0.4, 0.6, {{{-0.9334, 0.2627, -0.2443}, {-0.1036, 0.9766, 0.1884}}}, 0.99};
constexpr image::Lighting front_lighting{0.4, 0.6, {{{-0.2225, 0.1715, 0.9597}, {-0.2150, 0.9718, 0.0966}}}};

/// Returns the normal to light a quad by. The game lights a tilted quad as if it still faced straight toward its side.
Vector posed_normal(std::uint32_t facing, const content::Transform& pose) {
    Vector axis{};
    axis[facing / 2] = facing % 2 == 0 ? 1 : -1;
    const Vector turned = pose.direction(axis);
    const double length = std::sqrt(content::dot(turned, turned));
    return length > 0 ? content::sum({}, turned, 1 / length) : axis;
}

/// Pulls the UVs 1/256 of the way to their quad's centre, as the game does. A large icon pulls less, so that its texels
/// stay even.
std::array<content::Uv, 4> pulled_in(std::array<content::Uv, 4> uvs, std::uint32_t side) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double centre = (uvs[0][axis] + uvs[1][axis] + uvs[2][axis] + uvs[3][axis]) / 4;
        for (content::Uv& uv : uvs) uv[axis] += (centre - uv[axis]) / std::max(256U, 2 * side);
    }
    return uvs;
}

image::Texel tint_color(const std::vector<content::Tint>& tints, std::int32_t index) {
    const auto tint = std::ranges::find(tints, index, &content::Tint::index);
    const content::Rgba color = tint != tints.end() ? tint->color : content::rgb(0xFFFFFF);
    return image::texel(color[0], color[1], color[2], color[3]);
}

/// If the quads reach out of the picture, moves them to its middle and shrinks them as far as they need.
void fit_into_picture(std::vector<image::RasterQuad>& quads) {
    Vector least{HUGE_VAL, HUGE_VAL}, most{-HUGE_VAL, -HUGE_VAL};
    for (const image::RasterQuad& quad : quads) {
        for (const Vector& corner : quad.corners) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                least[axis] = std::min(least[axis], corner[axis]);
                most[axis] = std::max(most[axis], corner[axis]);
            }
        }
    }
    if (std::max({-least[0], -least[1], most[0], most[1]}) <= 0.5) return;
    const double scale = 1 / std::max({1.0, most[0] - least[0], most[1] - least[1]});
    const content::Transform fit = content::translation(content::sum({}, content::sum(least, most), -0.5))
                                       .then(content::scaling({scale, scale, scale}));
    for (image::RasterQuad& quad : quads) {
        for (Vector& corner : quad.corners) corner = fit.point(corner);
    }
}

}  // namespace

image::RasterTexture IconPainter::first_frame(const content::TextureRef& texture) {
    const textures::TileContent& first = scene_.evaluated.textures[scene_.catalog.index_of(texture)].steps[0];
    const textures::Frame* const frame = first.frames[0];
    if (frame != nullptr && !frame->texels.empty()) return {frame->size, frame->texels.data()};
    const base::Size size = frame != nullptr ? frame->size : base::Size{16, 16};
    const auto [remade, is_new] = remade_.try_emplace(frame);
    if (is_new) remade->second.assign(size, reader_.read(first, Map::color, size).data());
    return {size, remade->second.data()};
}

const image::Image& IconPainter::paint(const Icon& icon) {
    const content::Meshes& meshes = scene_.catalog.content.meshes;
    const content::Transform pose = icon.pose.transform();
    quads_.clear();
    remade_.clear();
    for (const std::uint32_t index : icon.meshes) {
        const content::Mesh& mesh = meshes.meshes[index];
        std::vector<image::RasterTexture> textures;
        for (const content::TextureRef& texture : mesh.textures) textures.push_back(first_frame(texture));
        for (const content::Quad& quad : meshes.shapes[mesh.shape]) {
            const content::Quad posed = content::transformed(quad, pose);
            // As in the world, a block's unshaded quad is as bright as its top. The game shades all of an item's.
            const std::uint32_t facing = quad.shade || icon.is_item ? quad.facing : content::side_named("up");
            quads_.push_back({posed.positions, pulled_in(posed.uvs, side_), textures[quad.slot],
                              tint_color(scene_.tints.of_meshes[index], quad.tint), posed_normal(facing, pose),
                              quad.two_sided});
        }
    }
    if (!icon.is_item) fit_into_picture(quads_);
    return rasteriser_.draw(quads_, icon.front_lit ? front_lighting : side_lighting, side_);
}

}  // namespace atlasbake::bake
