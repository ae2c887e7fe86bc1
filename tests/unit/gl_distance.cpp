// Real cutouts on a receding plane, as Mesa draws them.
#include <cmath>

#include "gl_support.hpp"
#include "image/astc.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::test {
namespace {

constexpr std::uint32_t view_side = 192;
constexpr std::uint32_t supersampling = 4;
constexpr std::uint32_t band_count = 6;

/// From level 0 at the bottom to about level 2 at the top, and turned so that texels do not line up with pixels.
constexpr Shader plane{
    "float layer", "layer = float(id);",
    "texture(atlas, vec3(mat2(0.96, 0.28, -0.28, 0.96) * vec2(uv.x - 0.5, 1.0) * 11.0 / (1.0 - 0.6 * uv.y), layer))",
    "flat"};

using Bands = std::array<double, band_count>;

Bands drawn_shares(Context& context, GLuint texture, std::uint32_t tile, gl::Filter filter, std::uint32_t pixels) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(filter));
    context.set_mesh({{0, 0, pixels, pixels, tile}});
    const Texels drawn = context.draw(plane, {pixels, pixels}, texture);
    Bands shares{};
    for (std::size_t at = 0; at < drawn.size(); ++at) {
        if (image::alpha_of(drawn[at]) >= 128)
            shares[at * band_count / drawn.size()] += static_cast<double>(band_count) / (pixels * pixels);
    }
    return shares;
}

struct Score {
    double error = 0;  ///< the mean distance from 1 of a band's share over its true share
    int thin = 0;      ///< how many cutouts have a band under half
};

Score score(Context& context, GLuint texture, gl::Filter filter, const std::map<std::uint32_t, Bands>& truths) {
    Score result;
    for (const auto& [tile, truth] : truths) {
        const Bands shares = drawn_shares(context, texture, tile, filter, view_side);
        bool thin = false;
        for (std::size_t band = 0; band < band_count; ++band) {
            result.error += std::abs(shares[band] / truth[band] - 1) / static_cast<double>(band_count * truths.size());
            thin = thin || shares[band] < truth[band] / 2;
        }
        result.thin += thin ? 1 : 0;
    }
    return result;
}

/// Of every fourth cutout, from level 0 alone.
std::map<std::uint32_t, Bands> true_shares(Context& context, const gl::LoadedAtlas& loaded) {
    std::map<std::uint32_t, Bands> truths;
    for (std::uint32_t id = 0, seen = 0; id < loaded.atlas().texture_count(); ++id) {
        const Texture texture = loaded.atlas().texture(id);
        if (texture.alpha != Alpha::cutout || texture.mean_color.a < 8 || seen++ % 4 != 0) continue;
        truths[texture.tile] =
            drawn_shares(context, loaded.texture(), texture.tile, gl::Filter::nearest, supersampling * view_side);
    }
    return truths;
}

TEST_CASE("gl: cutouts keep their coverage on screen under the filter they are baked for" *
          doctest::skip(no_shared())) {
    const Scratch scratch;
    Context context(Api::gl33);
    const auto load_for = [&](const std::string& filter, const char* encoding) {
        return load(bake(scratch, filter + encoding,
                         {{"pack", {shared("data/pixel16")}},
                          {"layout", {"layers"}},
                          {"filter", {filter}},
                          {"encoding", {encoding}}}));
    };
    const gl::LoadedAtlas generated = load_for("nearest-mipmap-nearest", "rgba8");
    const auto truths = true_shares(context, generated);
    REQUIRE(truths.size() > 60);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);

    for (const std::string filter : {"nearest-mipmap-nearest", "nearest-mipmap-linear", "linear-mipmap-linear"}) {
        std::optional<Score> plain;
        for (const char* encoding : {"rgba8", "bc7", "bc3", image::astc::available ? "astc" : "bc3"}) {
            const gl::LoadedAtlas loaded = load_for(filter, encoding);
            REQUIRE(detail::word_of(loaded.atlas().filter()) == filter);
            const gl::Filter sampled = gl::min_filter_for(loaded.atlas());
            if (!plain) plain = score(context, generated.texture(), sampled, truths);
            const Score ours = score(context, loaded.texture(), sampled, truths);
            MESSAGE(filter, " ", std::string(encoding), ", ", truths.size(), " cutouts: error ", ours.error, ", thin ",
                    ours.thin, "; glGenerateMipmap: error ", plain->error, ", thin ", plain->thin);
            CHECK(ours.thin == 0);
            // Without a blend, a level that draws too much cannot be toned down, so the gain is in `thin` alone.
            if (sampled == gl::Filter::nearest_mipmap_nearest) continue;
            CHECK(ours.error < plain->error * (loaded.atlas().image(0).encoding == Encoding::rgba8 ? 0.6 : 0.85));
        }
    }
}

}  // namespace
}  // namespace atlasbake::test
