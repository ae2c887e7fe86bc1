// The block encodings, with Mesa as the independent decoder.
#include <random>

#include "gl_support.hpp"
#include "image/astc.hpp"
#include "report/baked.hpp"

namespace atlasbake::test {
namespace {

std::vector<std::string> encodings() {
    std::vector<std::string> names{"bc7", "bc3"};
    if (image::astc::available) names.emplace_back("astc");
    return names;
}

/// The PNG beside the blocks holds what they were made from.
std::string bake_encoded(const Scratch& scratch, const std::string& pack, const std::string& encoding,
                         Flags flags = {}) {
    flags.insert({{"pack", {pack}}, {"encoding", {encoding}}, {"image", {"ktx2", "png"}}});
    return bake(scratch, encoding, flags);
}

/// Upright and with its gutter.
Texels cell_of(const Texels& level_texels, const Layout& layout, std::uint32_t tile, std::uint32_t level) {
    const TexelRect rect = layout.cell_rect(tile, level);
    Texels cell;
    for (std::size_t y = 0; y < rect.height; ++y) {
        const std::size_t row = rect.page * layout.page_height(level) + rect.y +
                                (layout.origin == Origin::top_left ? y : rect.height - 1 - y);
        const image::Texel* const first = &level_texels[row * layout.page_width(level) + rect.x];
        cell.insert(cell.end(), first, first + rect.width);
    }
    return cell;
}

/// Only BC7 fixes every bit; the others leave the rounding to the decoder. Mesa's sampler truncates BC3's sevenths of
/// alpha where we round, and may then be 2 away: the margin that the encoder keeps from a cutoff.
void check_same_decoding(Texels mesa, const image::Image& picture, const std::string& encoding) {
    Texels ours(picture.data(), picture.data() + picture.size().area());
    CHECK(difference(mesa, ours) <= (encoding == "bc7" ? 0 : encoding == "bc3" ? 2 : 1));
    for (Texels* texels : {&mesa, &ours}) {
        for (image::Texel& texel : *texels) texel |= image::alpha_mask;
    }
    CHECK(difference(mesa, ours) <= 1);
}

/// Opaque texels decode to 255 and a cutout's stay on their side of the cutoff, whether or not sampled as sRGB.
void check_alpha_promises(Context& context, const std::string& path, std::size_t least_cutout_tiles) {
    const Pixels plain = plain_pixels(path);
    for (const bool srgb : {false, true}) {
        gl::Options options;
        options.srgb = srgb;
        const gl::LoadedAtlas loaded = load(path, options);
        const Atlas& atlas = loaded.atlas();
        for (std::uint32_t level = 0; level < atlas.layout().levels; ++level) {
            const Texels decoded = context.read_level(loaded, level);
            const Texels source = texels_of(plain.level(level));
            std::size_t cutout_tiles = 0, no_longer_opaque = 0, crossed = 0;
            for (std::uint32_t tile = 0; tile < atlas.layout().tiles; ++tile) {
                const Texture texture = atlas.texture(atlas.tile_source(tile).texture);
                const auto drawn = [&](image::Texel texel) {
                    return image::alpha_of(texel) / 255.0 >= texture.alpha_cutoff;
                };
                const Texels before = cell_of(source, atlas.layout(), tile, level);
                const Texels after = cell_of(decoded, atlas.layout(), tile, level);
                cutout_tiles += texture.alpha == Alpha::cutout;
                for (std::size_t at = 0; at < before.size(); ++at) {
                    no_longer_opaque += image::alpha_of(before[at]) == 255 && image::alpha_of(after[at]) != 255;
                    crossed += texture.alpha == Alpha::cutout && drawn(before[at]) != drawn(after[at]);
                }
            }
            INFO(path, " level ", level, " srgb ", srgb);
            CHECK(cutout_tiles >= least_cutout_tiles);
            CHECK(no_longer_opaque == 0);
            CHECK(crossed == 0);
        }
    }
}

TEST_CASE("gl: Mesa decodes each encoding as we do, and close to the source") {
    const Scratch scratch;
    image::Image ramp({32, 32});
    for (std::uint32_t at = 0; at < 1024; ++at) {
        const std::uint32_t along = at % 32 + at / 32 * 2;
        ramp.data()[at] = image::texel(60 + along, 200 - along, 90, 255);
    }
    scratch.write_png("pack/ramp.png", ramp);
    scratch.write_png("pack/noise.png", noise({32, 32}, 1));
    scratch.write_png("pack/opaque.png", opaque_noise({32, 32}, 2));
    for (const Api api : apis) {
        Context context(api);
        for (const std::string& encoding : encodings()) {
            std::vector variants{Flags{}, Flags{{"quality", {"best"}}, {"zstd", {"3"}}},
                                 Flags{{"tile-size", {"30x18"}}}, Flags{{"layout", {"grid"}}},
                                 Flags{{"layout", {"grid"}}, {"levels", {"4"}}, {"max-extent", {"128"}}}};
            if (encoding != "astc") variants.push_back({{"image", {"dds", "png"}}, {"origin", {"top-left"}}});
            for (const Flags& flags : variants) {
                const std::string path = bake_encoded(scratch, scratch.path("pack"), encoding, flags);
                const gl::LoadedAtlas loaded = load(path);
                const Layout& layout = loaded.atlas().layout();
                const Pixels plain = plain_pixels(path);
                report::Baked ours(path);
                for (std::uint32_t level = 0; level < layout.levels; ++level) {
                    INFO(encoding, " ", api, " variant ", &flags - variants.data(), " level ", level);
                    const Texels decoded = context.read_level(loaded, level);
                    for (std::uint32_t tile = 0; tile < layout.tiles; ++tile) {
                        check_same_decoding(cell_of(decoded, layout, tile, level), ours.cell(Map::color, tile, level),
                                            encoding);
                    }
                    // BC3 has four colours to a block, so it can miss by a sixth of the ramp's 93.
                    const std::uint32_t tile = loaded.atlas().tile("ramp");
                    CHECK(difference(cell_of(decoded, layout, tile, level),
                                     cell_of(texels_of(plain.level(level)), layout, tile, level)) <=
                          (encoding == "bc3" ? 16 : 6));
                }
            }
        }
    }
}

TEST_CASE("gl: flat blocks are exact where the format allows") {
    const Scratch scratch;
    const image::Image colors = noise({16, 16}, 3);
    const auto write_blocks = [&](const char* name, auto adjust) {
        image::Image picture({64, 64});
        for (std::uint32_t at = 0; at < 4096; ++at) picture.data()[at] = adjust(colors.row(at / 256)[at % 64 / 4]);
        scratch.write_png(name, picture);
    };
    write_blocks("pack/any.png", [](image::Texel color) { return color; });
    write_blocks("pack/opaque.png", [](image::Texel color) { return color | image::alpha_mask; });
    write_blocks("pack/rgb565.png", [](image::Texel color) {
        return (color & 0xFFF8FCF8) | (color >> 5 & 0x070007) | (color >> 6 & 0x0300);
    });
    for (const Api api : apis) {
        Context context(api);
        for (const std::string& encoding : encodings()) {
            const std::string path = bake_encoded(scratch, scratch.path("pack"), encoding);
            const gl::LoadedAtlas loaded = load(path);
            const Layout& layout = loaded.atlas().layout();
            for (const std::uint32_t level : {0U, layout.levels - 1}) {
                const Texels decoded = context.read_level(loaded, level);
                const Texels source = texels_of(plain_pixels(path).level(level));
                for (const std::string name : {"any", "opaque", "rgb565"}) {
                    INFO(encoding, " ", api, " ", name, " level ", level);
                    const std::uint32_t tile = loaded.atlas().tile(name);
                    const bool exact = encoding != "bc3" || (name == "rgb565" && level == 0);
                    CHECK(difference(cell_of(decoded, layout, tile, level), cell_of(source, layout, tile, level)) <=
                          (exact ? 0 : 2));
                }
            }
        }
    }
}

TEST_CASE("gl: alpha keeps its meaning in every cutout of a real pack" * doctest::skip(no_shared())) {
    const Scratch scratch;
    for (const std::string& encoding : encodings()) {
        const std::string path = bake_encoded(scratch, shared("data/pixel16"), encoding);
        for (const Api api : apis) {
            Context context(api);
            check_alpha_promises(context, path, 258);
        }
    }
}

TEST_CASE("gl: alpha keeps its meaning on random soft edges, at any cutoff") {
    const Scratch scratch;
    std::mt19937 random(4);
    for (std::uint32_t index = 0; index < 6; ++index) {
        // A fifth of each is soft, so it still counts as a cutout. The odd ones crowd around the cutoffs.
        image::Image picture = noise({32, 32}, index);
        for (image::Texel& texel : picture.texels()) {
            const std::uint32_t soft = index % 2 == 0 ? random() % 256 : 23 + index / 2 * 102 + random() % 6;
            texel = image::with_alpha(texel, random() % 5 == 0 ? soft : random() % 7 <= index ? 255 : 0);
        }
        scratch.write_png("pack/soft" + std::to_string(index) + ".png", picture);
    }
    scratch.write_png("pack/translucent.png", noise({32, 32}, 9));
    for (const Api api : apis) {
        Context context(api);
        for (const std::string& encoding : encodings()) {
            for (const Flags& flags : {Flags{}, Flags{{"alpha-cutoff", {"0.1"}}, {"layout", {"grid"}}},
                                       Flags{{"alpha-cutoff", {"0.9"}}, {"quality", {"best"}}},
                                       Flags{{"alpha-cutoff", {"0.003"}}}, Flags{{"alpha-cutoff", {"0.999"}}}}) {
                INFO(api, " cutoff ", (flags.empty() ? "0.5" : flags.begin()->second[0]));
                check_alpha_promises(context, bake_encoded(scratch, scratch.path("pack"), encoding, flags), 6);
            }
        }
    }
}

}  // namespace
}  // namespace atlasbake::test
