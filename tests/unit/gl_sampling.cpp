// What shaders draw, against what the queries predict.
#include <cmath>
#include <random>

#include "atlasbake/glsl.hpp"
#include "base/strings.hpp"
#include "gl_support.hpp"
#include "image/astc.hpp"

namespace atlasbake::test {
namespace {

constexpr const char* no_varying = "float unused";
constexpr const char* no_statements = "unused = 0.0;";
constexpr const char* pass_frame = "frame = atlasbake_frame(lookup, id, ticks);";
constexpr Shader per_fragment{no_varying, no_statements, "atlasbake_texture(atlas, lookup, id, uv, ticks)"};
constexpr Shader per_vertex{"AtlasbakeFrame frame", pass_frame, "atlasbake_sample(atlas, frame, uv)", "flat"};
constexpr Shader as_data{"AtlasbakeFrame frame", pass_frame, "atlasbake_sample_data(atlas, frame, uv)", "flat"};
constexpr Shader vertex_alone{"vec3 place", "place = atlasbake_coordinate(atlasbake_frame(lookup, id, ticks), uv);",
                              "texture(atlas, place)"};

image::Texel cross_fade(image::Texel from, image::Texel to, double blend) {
    const double leaving = image::alpha_of(from) * (1 - blend);
    const double coming = image::alpha_of(to) * blend;
    const double share = leaving + coming > 0 ? coming / (leaving + coming) : blend;
    const auto mixed = [&](std::size_t index) {
        return static_cast<std::uint32_t>(
            std::lround(image::channel(from, index) * (1 - share) + image::channel(to, index) * share));
    };
    return image::texel(mixed(0), mixed(1), mixed(2), static_cast<std::uint32_t>(std::lround(leaving + coming)));
}

/// Squares in rows of 64, each one texture at one moment.
struct Sheet {
    std::uint32_t side;
    std::vector<Quad> quads{};

    void add(std::uint32_t id, double ticks) {
        const auto index = static_cast<std::uint32_t>(quads.size());
        quads.push_back({index % 64 * side, index / 64 * side, side, side, id, static_cast<float>(ticks)});
    }

    image::Size canvas() const { return {64 * side, quads.back().y + side}; }

    Texels under(const Quad& quad, const Texels& drawn) const {
        Texels texels;
        for (std::size_t y = quad.y; y < quad.y + side; ++y) {
            const image::Texel* const row = &drawn[y * canvas().width + quad.x];
            texels.insert(texels.end(), row, row + side);
        }
        return texels;
    }
};

/// Every texture, an unknown id, and for each animation both ends of every step and moments far into the cycle.
Sheet moments_of(const Atlas& atlas, std::uint32_t side) {
    Sheet sheet{side};
    std::mt19937 random(1);
    for (std::uint32_t id = 0; id <= atlas.texture_count(); ++id) {
        sheet.add(id, 0);
        double start = 0;
        for (std::uint32_t step = 0; step < atlas.texture(id).step_count; ++step) {
            start += atlas.step(id, step).ticks;
            sheet.add(id, start - 0.125);
            sheet.add(id, start);
            sheet.add(id, static_cast<double>(random() % (8 * max_cycle_ticks)) / 8);
        }
    }
    return sheet;
}

/// A still frame must be exact, and a cross-fade within rounding. The squares may be the tile's size or a multiple.
void check_drawn(Context& context, const Shader& shader, bool fades, const Sheet& sheet, const gl::LoadedAtlas& loaded,
                 const std::string& path, Map map = Map::color) {
    const Layout& layout = loaded.atlas().layout();
    const Pixels pixels = plain_pixels(path, map);
    const Texels drawn = context.draw(shader, sheet.canvas(), loaded.texture(map), loaded.lookup_texture());
    const std::uint32_t size = layout.tile_width >> loaded.first_level();
    for (const Quad& quad : sheet.quads) {
        const Frame frame = loaded.atlas().frame_at(quad.id, quad.ticks);
        const bool fading = fades && frame.blend > 0;
        const Texels now = tile_texels(layout, pixels, frame.tile, loaded.first_level());
        const Texels next = tile_texels(layout, pixels, frame.next_tile, loaded.first_level());
        Texels expected;
        for (std::uint32_t y = 0; y < sheet.side; ++y) {
            const std::uint32_t row = (layout.origin == Origin::top_left ? y : sheet.side - 1 - y) * size / sheet.side;
            for (std::uint32_t x = 0; x < sheet.side; ++x) {
                const std::size_t at = row * size + x * size / sheet.side;
                expected.push_back(fading ? cross_fade(now[at], next[at], frame.blend) : now[at]);
            }
        }
        INFO(shader.fragment, " ", loaded.atlas().texture(quad.id).name, " at ", quad.ticks);
        REQUIRE(difference(sheet.under(quad, drawn), expected) <= (fading ? 1 : 0));
    }
}

TEST_CASE("gl: every animation of a real pack draws as the queries predict" * doctest::skip(no_shared())) {
    const Scratch scratch;
    for (const char* layout : {"layers", "grid"}) {
        const std::string path =
            bake(scratch, layout, {{"pack", {shared("data/pixel16")}}, {"layout", {layout}}, {"max-extent", {"512"}}});
        for (const Api api : apis) {
            INFO(path, " ", api);
            Context context(api);
            const gl::LoadedAtlas loaded = load(path);
            const Sheet sheet = moments_of(loaded.atlas(), 16);
            REQUIRE(sheet.quads.size() > loaded.atlas().texture_count() + 1000);
            context.set_mesh(sheet.quads);
            check_drawn(context, per_fragment, true, sheet, loaded, path);
        }
    }
}

TEST_CASE("gl: the look-up works in either shader, for colour and for maps") {
    const Game game;
    for (const Api api : apis) {
        Context context(api);
        for (Flags flags : {Flags{}, Flags{{"layout", {"grid"}}, {"max-extent", {"40"}}},
                            Flags{{"layout", {"grid"}}, {"origin", {"top-left"}}, {"animation-map", {"true"}}}}) {
            INFO(api, " ", flags.size());
            flags["maps"] = {"true"};
            const std::string path = game.bake("blocks", flags);
            const gl::LoadedAtlas loaded = load(path);
            const Sheet sheet = moments_of(loaded.atlas(), 16);
            context.set_mesh(sheet.quads);
            check_drawn(context, per_fragment, true, sheet, loaded, path);
            check_drawn(context, per_vertex, true, sheet, loaded, path);
            check_drawn(context, vertex_alone, false, sheet, loaded, path);
            check_drawn(context, as_data, false, sheet, loaded, path, Map::normal);
            check_drawn(context, as_data, false, sheet, loaded, path, Map::specular);
        }
    }
}

TEST_CASE("gl: one mesh built on ids survives another pack, resolution and layout") {
    const Game game;
    const std::string first = game.bake("first");
    const std::string second =
        game.bake("second", {{"pack", {game.path("sharp")}}, {"layout", {"grid"}}, {"max-extent", {"80"}}});
    for (const Api api : apis) {
        Context context(api);
        gl::LoadedAtlas loaded = load(first);
        const Atlas before = loaded.atlas();
        const Sheet sheet = moments_of(before, 32);
        context.set_mesh(sheet.quads);
        check_drawn(context, per_fragment, true, sheet, loaded, first);

        REQUIRE(static_cast<bool>(loaded.reload(second)));
        CHECK(meshes_valid_by_id(before, loaded.atlas()));
        CHECK(!meshes_valid_by_tile(before, loaded.atlas()));
        check_drawn(context, per_fragment, true, sheet, loaded, second);

        gl::Options coarse;
        coarse.max_tile_size = 8;
        REQUIRE(static_cast<bool>(loaded.reload(second, coarse)));
        check_drawn(context, per_fragment, true, sheet, loaded, second);
    }
}

TEST_CASE("gl: a repeating quad has no seam, where wrapping before the derivatives has one") {
    constexpr Shader naive{no_varying, no_statements,
                           "texture(atlas, atlasbake_coordinate(atlasbake_frame(lookup, id, ticks), fract(uv)))"};
    const Game game;
    for (const Api api : apis) {
        Context context(api);
        for (const char* kind : {"layers", "grid"}) {
            const std::string path = game.bake(kind, {{"layout", {kind}}, {"origin", {"top-left"}}});
            gl::Options options;
            options.min_filter = gl::Filter::nearest_mipmap_nearest;
            const gl::LoadedAtlas loaded = load(path, options);
            const Atlas& atlas = loaded.atlas();
            // One texel of offset puts each repeat inside a 2x2 group of fragments.
            const Texels tile = tile_texels(atlas.layout(), plain_pixels(path), atlas.tile("stone"));
            const Texels mip = tile_texels(atlas.layout(), plain_pixels(path), atlas.tile("stone"), 1);
            for (const std::uint32_t size : {16U, 8U}) {
                INFO(path, " ", api, " ", size);
                const float start = 1 / static_cast<float>(size) - 2;
                context.set_mesh(
                    {{0, 0, 4 * size, 4 * size, atlas.id("stone"), 0, start, start, start + 4, start + 4}});
                Texels expected;
                for (std::uint32_t at = 0; at < 16 * size * size; ++at) {
                    expected.push_back(
                        (size == 16 ? tile : mip)[(at / (4 * size) + 1) % size * size + (at + 1) % size]);
                }
                const auto error_of = [&](const Shader& shader) {
                    return difference(
                        context.draw(shader, {4 * size, 4 * size}, loaded.texture(), loaded.lookup_texture()),
                        expected);
                };
                CHECK(error_of(per_fragment) == 0);
                CHECK(error_of(as_data) == 0);
                if (size == 16) CHECK(error_of(naive) > 32);
            }
        }
    }
}

TEST_CASE("gl: fading toward an invisible dark frame loses alpha and keeps the colour") {
    const Scratch scratch;
    image::Image frames = flat({16, 32}, image::texel(255, 240, 200, 255));
    std::fill(frames.row(16), frames.row(32), 0);
    frames.row(31)[15] = image::texel(0, 0, 0, 255);  // so that the hidden texels of this frame are filled with black
    scratch.write_png("pack/spark.png", frames);
    scratch.write("pack/spark.png.mcmeta", R"({"animation": {"interpolate": true, "frametime": 4}})");
    const std::string path = bake(scratch, "spark", {{"pack", {scratch.path("pack")}}});
    for (const Api api : apis) {
        Context context(api);
        const gl::LoadedAtlas loaded = load(path);
        context.set_mesh({{0, 0, 16, 16, loaded.atlas().id("spark"), 3}});
        const Texels drawn = context.draw(per_fragment, {16, 16}, loaded.texture(), loaded.lookup_texture());
        CHECK(drawn[8 * 16 + 8] == image::texel(255, 240, 200, 64));
    }
}

/// How far from its own colour any filtered sample in a tile's UV rectangle is, on a chessboard of red and blue.
int worst_bleed(Context& context, const std::string& path) {
    constexpr Shader at_level{no_varying, no_statements, "textureLod(atlas, vec3(uv, float(id)), ticks)"};
    gl::Options options;
    options.min_filter = gl::Filter::linear_mipmap_linear;
    options.mag_filter = gl::Filter::linear;
    const gl::LoadedAtlas loaded = load(path, options);
    const Atlas& atlas = loaded.atlas();
    Sheet sheet{33};
    Texels colors;
    for (std::uint32_t id = 1; id < atlas.texture_count(); ++id) {
        for (std::uint32_t half_levels = 0; half_levels <= 2 * atlas.layout().levels; ++half_levels) {
            // Half a pixel wider, so that the outer samples lie on the rectangle's very edge.
            const UvRect uv = atlas.uv(id);
            sheet.add(uv.page, half_levels / 2.0);
            Quad& quad = sheet.quads.back();
            quad.u0 = uv.u0 - (uv.u1 - uv.u0) / 64;
            quad.u1 = uv.u1 + (uv.u1 - uv.u0) / 64;
            quad.v0 = uv.v0 - (uv.v1 - uv.v0) / 64;
            quad.v1 = uv.v1 + (uv.v1 - uv.v0) / 64;
            colors.push_back(id % 2 == 1 ? image::texel(255, 0, 0, 255) : image::texel(0, 0, 255, 255));
        }
    }
    context.set_mesh(sheet.quads);
    const Texels drawn = context.draw(at_level, sheet.canvas(), loaded.texture());
    int worst = 0;
    for (std::size_t index = 0; index < colors.size(); ++index) {
        worst = std::max(worst, difference(sheet.under(sheet.quads[index], drawn), Texels(33 * 33, colors[index])));
    }
    return worst;
}

TEST_CASE("gl: no filtered sample of a red tile holds its blue neighbour, at any level") {
    const Scratch scratch;
    for (int id = 1; id <= 7; ++id) {
        scratch.write_png("pack/" + std::to_string(id) + ".png",
                          flat({32, 32}, id % 2 == 1 ? image::texel(255, 0, 0, 255) : image::texel(0, 0, 255, 255)));
    }
    const auto grid = [&](Flags flags) {
        flags.insert({{"pack", {scratch.path("pack")}}, {"layout", {"grid"}}, {"dedupe", {"names"}}});
        return bake(scratch, "grid", flags);
    };
    std::vector variants{Flags{},
                         Flags{{"edge", {"wrap"}}},
                         Flags{{"levels", {"6"}}},
                         Flags{{"gutter", {"1"}}},
                         Flags{{"origin", {"top-left"}}},
                         Flags{{"tile-size", {"24x12"}}},
                         Flags{{"encoding", {"bc7"}}, {"levels", {"4"}}},
                         Flags{{"encoding", {"bc3"}}}};
    if (image::astc::available) variants.push_back({{"encoding", {"astc"}}});
    for (const Api api : apis) {
        Context context(api);
        for (std::size_t index = 0; index < variants.size(); ++index) {
            INFO(api, " ", index);
            CHECK(worst_bleed(context, grid(variants[index])) == 0);
        }
        CHECK(worst_bleed(context, grid({{"gutter", {"0"}}})) > 100);
    }
}

TEST_CASE("gl: the shader string is the shipped file without its comments and the spaces around its operators") {
    const std::string file = file_bytes(source_dir() + "/src/runtime/atlasbake.glsl");
    std::string code = "\n";
    for (const std::string_view line : base::split(file, '\n')) {
        if (const std::string_view kept = base::trim(line.substr(0, line.find("//"))); !kept.empty())
            code.append(kept) += '\n';
    }
    for (const char mark : std::string_view("-+*/%<>=!&|^,;{}?:"))
        code = base::replace_all(base::replace_all(code, std::string{' ', mark}, std::string{mark}),
                                 std::string{mark, ' '}, std::string{mark});
    CHECK(glsl::fragment_source() == code);
}

}  // namespace
TEST_CASE("gl: the shader picks the variant that the query does, by weight") {
    const Game game;
    const std::string config =
        game.write("v.json", R"({"variants": {"stone": ["glass", {"texture": "water", "weight": 3}]}})");
    const std::string path = game.bake("a", {{"config", {config}}});
    constexpr Shader pick{
        no_varying, no_statements,
        "vec4(atlasbake_variant(lookup, id, ivec3(gl_FragCoord.xyx) * ivec3(1, 40000, -7) - 32)) / 255.0"};
    for (const Api api : apis) {
        Context context(api);
        const gl::LoadedAtlas loaded = load(path);
        context.set_mesh({{0, 0, 64, 64, 1}, {0, 64, 64, 1, 3}});
        const Texels drawn = context.draw(pick, {64, 65}, loaded.texture(), loaded.lookup_texture());
        std::map<std::uint32_t, int> counts;
        for (int at = 0; at < 64 * 65; ++at) {
            const Position block{at % 64 - 32, at / 64 * 40000 - 32, at % 64 * -7 - 32};
            const std::uint32_t picked = loaded.atlas().variant(at < 64 * 64 ? 1 : 3, block);
            REQUIRE(image::channel(drawn[at], 0) == picked);
            ++counts[picked];
        }
        CHECK((counts.size() == 3 && counts[3] == 64 && std::abs(counts[4] - 1024) < 100));
    }
}

}  // namespace atlasbake::test
