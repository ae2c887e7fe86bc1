// Packed pages on Mesa: what meshes of ids draw from them, and what a reload sends.
#include <filesystem>
#include <utility>

#include "gl_support.hpp"

namespace atlasbake::test {
namespace {

constexpr Shader by_id{"float unused", "unused = 0.0;", "atlasbake_texture(atlas, lookup, id, uv, ticks)"};

/// For each texture a row of squares, in which it repeats more and more often, from an odd start.
std::vector<Quad> receding(std::uint32_t textures, std::initializer_list<float> repeats) {
    std::vector<Quad> quads;
    for (std::uint32_t id = 1; id < textures; ++id) {
        std::uint32_t x = 0;
        for (const float times : repeats)
            quads.push_back({32 * x++, 32 * (id - 1), 32, 32, id, 3.5F, -0.26F, 0.135F, times - 0.26F, times + 0.135F});
    }
    return quads;
}

Texels draw_all(Context& context, const std::string& path, gl::Filter filter, std::initializer_list<float> repeats) {
    gl::Options options;
    options.min_filter = filter;
    if (filter == gl::Filter::linear_mipmap_linear) options.mag_filter = gl::Filter::linear;
    const gl::LoadedAtlas loaded = load(path, options);
    const std::uint32_t textures = loaded.atlas().texture_count();
    context.set_mesh(receding(textures, repeats));
    return context.draw(by_id, {32 * static_cast<std::uint32_t>(repeats.size()), 32 * (textures - 1)}, loaded.texture(),
                        loaded.lookup_texture());
}

TEST_CASE("gl: a mesh of ids draws the same from packed pages as from layers, at every level and with repeats") {
    const Game game;
    for (const Api api : apis) {
        Context context(api);
        const auto drawn = [&](const Flags& flags, gl::Filter filter) {
            return draw_all(context, game.bake("a", flags), filter, {1, 2, 4, 8, 16, 32});
        };
        for (const gl::Filter filter : {gl::Filter::nearest_mipmap_nearest, gl::Filter::nearest_mipmap_linear}) {
            INFO(api, " ", filter);
            CHECK(difference(drawn({}, filter), drawn({{"layout", {"packed"}}, {"gutter", {"0"}}}, filter)) <= 2);
            // The default chain ends at 2x2.
            CHECK(difference(drawn({{"levels", {"4"}}}, filter), drawn({{"layout", {"packed"}}}, filter)) <= 2);
        }
        const Flags wrapped{{"layout", {"packed"}}, {"levels", {"5"}}, {"edge", {"wrap"}}};
        CHECK(difference(drawn({}, gl::Filter::linear_mipmap_linear),
                         drawn(wrapped, gl::Filter::linear_mipmap_linear)) <= 2);
    }
}

TEST_CASE("gl: tiles of mixed sizes never bleed, under any filter, with or without a gutter") {
    const Scratch scratch;
    const auto color_of = [](std::size_t id) {
        return image::texel(id & 1 ? 255 : 0, id & 2 ? 255 : 0, id & 4 ? 255 : 0, 255);
    };
    const std::array<image::Size, 7> sizes{{{16, 16}, {64, 64}, {17, 17}, {16, 16}, {5, 14}, {48, 20}, {1, 1}}};
    for (std::size_t id = 1; id <= sizes.size(); ++id)
        scratch.write_png("pack/" + std::to_string(id) + ".png", flat(sizes[id - 1], color_of(id)));
    constexpr std::size_t per_texture = std::size_t{7} * 32 * 32;
    Texels expected;
    for (std::size_t at = 0; at < sizes.size() * per_texture; ++at) expected.push_back(color_of(at / per_texture + 1));

    for (const Api api : apis) {
        Context context(api);
        for (Flags flags :
             {Flags{{"gutter", {"0"}}}, Flags{}, Flags{{"edge", {"wrap"}}},
              Flags{{"gutter", {"0"}}, {"origin", {"top-left"}}}, Flags{{"gutter", {"0"}}, {"layout", {"grid"}}}}) {
            flags.insert({{"pack", {scratch.path("pack")}}, {"layout", {"packed"}}});
            const std::string path = bake(scratch, "a", flags);
            for (const gl::Filter filter : {gl::Filter::nearest_mipmap_nearest, gl::Filter::nearest_mipmap_linear,
                                            gl::Filter::linear_mipmap_nearest, gl::Filter::linear_mipmap_linear}) {
                INFO(api, " ", flags.size(), " ", filter);
                CHECK(difference(draw_all(context, path, filter, {0.3F, 1, 2.7F, 6, 13, 30, 200}), expected) <= 1);
            }
        }
    }
}

std::uint64_t texels_sent = 0;

gl::ProcLoader::Proc counting_device(const char* name) {
    const auto proc = [](auto lambda) { return reinterpret_cast<gl::ProcLoader::Proc>(+lambda); };
    if (std::string_view(name) == "glTexImage3D") {
        return proc([](GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height, GLsizei depth,
                       GLint border, GLenum format, GLenum type, const void* data) {
            if (level == 0) texels_sent += static_cast<std::uint64_t>(width) * height * depth;
            glTexImage3D(target, level, inner, width, height, depth, border, format, type, data);
        });
    }
    if (std::string_view(name) == "glTexSubImage3D") {
        return proc([](GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height,
                       GLsizei depth, GLenum format, GLenum type, const void* data) {
            if (level == 0) texels_sent += static_cast<std::uint64_t>(width) * height * depth;
            glTexSubImage3D(target, level, x, y, z, width, height, depth, format, type, data);
        });
    }
    return eglGetProcAddress(name);
}

std::string image_to_empty;

gl::ProcLoader::Proc device_that_empties_the_image(const char* name) {
    if (std::string_view(name) != "glGenTextures") return eglGetProcAddress(name);
    return reinterpret_cast<gl::ProcLoader::Proc>(+[](GLsizei count, GLuint* names) {
        if (!image_to_empty.empty()) std::filesystem::resize_file(std::exchange(image_to_empty, {}), 0);
        glGenTextures(count, names);
    });
}

TEST_CASE("gl: a reload survives its image being overwritten while it uploads") {
    const Game game;
    const std::string path = game.bake("a");
    Context context(Api::gl33);
    gl::LoadedAtlas loaded = must(gl::load(path, device_that_empties_the_image));
    const Texels before = context.read_level(loaded, 0);
    image_to_empty = game.path("a.ktx2");
    REQUIRE(static_cast<bool>(loaded.reload(path)));
    CHECK(std::filesystem::file_size(game.path("a.ktx2")) == 0);
    CHECK(difference(context.read_level(loaded, 0), before) == 0);
}

TEST_CASE("gl: a reload in the same layout sends only the tile that changed, and ends as a fresh load would") {
    for (const char* layout : {"layers", "grid", "packed"}) {
        for (const char* encoding : {"rgba8", "bc7"}) {
            INFO(layout, " ", encoding);
            const Scratch scratch;
            const auto baked = [&](std::uint32_t seed) {
                for (std::uint32_t id = 1; id < 6; ++id)
                    scratch.write_png("pack/" + std::to_string(id) + ".png", noise({32, 32}, id == 3 ? seed : id));
                return bake(scratch, "a",
                            {{"pack", {scratch.path("pack")}}, {"layout", {layout}}, {"encoding", {encoding}}});
            };
            Context context(Api::gl33);
            gl::LoadedAtlas loaded = must(gl::load(baked(77), counting_device));
            CHECK(!loaded.is_outdated());
            const std::string path = baked(78);
            CHECK(loaded.is_outdated());
            texels_sent = 0;
            REQUIRE(static_cast<bool>(loaded.reload(path)));
            const TexelRect cell = loaded.atlas().layout().cell_rect(3);
            CHECK(texels_sent == (encoding == std::string_view("rgba8") ? cell.width * cell.height : 0));
            CHECK(!loaded.is_outdated());
            const gl::LoadedAtlas fresh = load(path);
            for (std::uint32_t level = 0; level < fresh.atlas().layout().levels; ++level)
                CHECK(difference(context.read_level(loaded, level), context.read_level(fresh, level)) == 0);
        }
    }
}

}  // namespace
}  // namespace atlasbake::test
