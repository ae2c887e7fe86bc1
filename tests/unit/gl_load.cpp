// Getting an atlas into GL: what arrives, what is left alone, and what happens when it cannot be done.
#include <filesystem>
#include <utility>

#include "atlasbake/gl_cache.hpp"
#include "gl_support.hpp"
#include "image/astc.hpp"

namespace atlasbake::test {
namespace {

/// Every map and level on the device equals the bake at `path`.
void check_holds(Context& context, const gl::LoadedAtlas& loaded, const std::string& path) {
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        REQUIRE((loaded.texture(map) != 0) == loaded.atlas().has_map(map));
        if (!loaded.atlas().has_map(map)) continue;
        const Pixels pixels = plain_pixels(path, map);
        for (std::uint32_t level = loaded.first_level(); level < loaded.atlas().layout().levels; ++level) {
            CAPTURE(map);
            CAPTURE(level);
            CHECK(difference(context.read_level(loaded, level, map), texels_of(pixels.level(level))) == 0);
        }
    }
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

GLint parameter(GLuint array, GLenum name) {
    GLint value = 0;
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glGetTexParameteriv(GL_TEXTURE_2D_ARRAY, name, &value);
    return value;
}

int live_textures() {
    int count = 0;
    for (GLuint name = 1; name < 1000; ++name) count += glIsTexture(name);
    return count;
}

/// How the device behind `lesser_device` falls short of Mesa.
struct Shortcomings {
    GLint max_layers = 0, max_side = 0;
    std::string_view extension{}, function{};  ///< hidden if their names contain these
    const char* version = nullptr;
    int uploads_left = -1;  ///< then memory runs out
    GLenum pending_error = GL_NO_ERROR;
    const char* instead = "";  ///< what a hidden extension is listed as
} lacks;

gl::ProcLoader::Proc lesser_device(const char* name) {
    const std::string_view wanted = name;
    const auto proc = [](auto lambda) { return reinterpret_cast<gl::ProcLoader::Proc>(+lambda); };
    if (wanted == lacks.function) return nullptr;
    if (wanted == "glGetString" && lacks.version != nullptr) return proc([](GLenum) { return lacks.version; });
    if (wanted == "glGetError") {
        return proc(
            [] { return lacks.pending_error != GL_NO_ERROR ? std::exchange(lacks.pending_error, 0) : glGetError(); });
    }
    if (wanted == "glGetIntegerv") {
        return proc([](GLenum what, GLint* value) {
            glGetIntegerv(what, value);
            if (what == GL_MAX_ARRAY_TEXTURE_LAYERS && lacks.max_layers != 0) *value = lacks.max_layers;
            if (what == GL_MAX_TEXTURE_SIZE && lacks.max_side != 0) *value = lacks.max_side;
        });
    }
    if (wanted == "glGetStringi" && !lacks.extension.empty()) {
        return proc([](GLenum what, GLuint index) {
            const auto* const listed = reinterpret_cast<const char*>(glGetStringi(what, index));
            return std::string_view(listed).find(lacks.extension) == std::string_view::npos ? listed : lacks.instead;
        });
    }
    if (wanted == "glTexImage3D") {
        return proc([](GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height, GLsizei depth,
                       GLint border, GLenum format, GLenum type, const void* data) {
            if (lacks.uploads_left == 0) {
                lacks.pending_error = GL_OUT_OF_MEMORY;
                return;
            }
            --lacks.uploads_left;
            glTexImage3D(target, level, inner, width, height, depth, border, format, type, data);
        });
    }
    return eglGetProcAddress(name);
}

Result<gl::LoadedAtlas> load_on(const Shortcomings& device, const std::string& path, const gl::Options& options = {}) {
    lacks = device;
    return gl::load(path, lesser_device, options);
}

TEST_CASE("gl: every map, layer and level arrives, from every container and both manifests") {
    const Game game;
    for (Flags flags : {Flags{}, Flags{{"tile-size", {"7x13"}}}, Flags{{"levels", {"2"}}},
                        Flags{{"layout", {"grid"}}, {"max-extent", {"40"}}}}) {
        for (const char* origin : {"bottom-left", "top-left"}) {
            flags["origin"] = {origin};
            flags["maps"] = {"true"};
            const std::string plain = game.bake("plain", flags);
            const auto variant = [&](const char* stem, Flags more) {
                more.insert(flags.begin(), flags.end());
                return game.bake(stem, more);
            };
            std::vector paths{plain, game.path("plain.json"), variant("zstd", {{"zstd", {"3"}}}),
                              variant("png", {{"image", {"png"}}})};
            if (flags["origin"][0] == "top-left") paths.push_back(variant("dds", {{"image", {"dds"}}}));
            for (const Api api : apis) {
                Context context(api);
                for (const std::string& path : paths) {
                    INFO(path, " ", flags.begin()->first, " ", flags["origin"][0], " ", api);
                    check_holds(context, load(path), plain);
                }
            }
        }
    }
}

TEST_CASE("gl: a real game's blocks arrive with one call" * doctest::skip(no_shared())) {
    const Scratch scratch;
    const std::string path = bake(scratch, "blocks", {{"", {shared("data/classic/data/blocks.mccpp")}}});
    for (const Api api : apis) {
        Context context(api);
        const gl::LoadedAtlas loaded = must(gl::load(path, eglGetProcAddress));
        CHECK(loaded.atlas().texture_count() == 90);
        check_holds(context, loaded, path);
    }
}

TEST_CASE("gl: the device holds the source's own pixels, bottom row first, when loaded from unaligned memory") {
    const Game game;
    const std::string manifest = "." + file_bytes(game.bake("blocks"));
    const std::string pages = "." + file_bytes(game.path("blocks.ktx2"));
    const image::Image stone = opaque_noise({16, 16}, 1);
    for (const Api api : apis) {
        Context context(api);
        const auto loaded = load(Source(
            {{"blocks.atlas", {&manifest[1], manifest.size() - 1}}, {"blocks.ktx2", {&pages[1], pages.size() - 1}}}));
        const Texels level = context.read_level(loaded, 0);
        for (std::size_t y = 0; y < 16; ++y) {
            CHECK(
                std::equal(stone.row(y), stone.row(y + 1), &level[loaded.atlas().tile("stone") * 256 + (15 - y) * 16]));
        }
    }
}

TEST_CASE("gl: loading and reloading neither depend on the engine's state nor change it") {
    const Game game;
    const std::string path =
        game.bake("blocks", {{"maps", {"true"}}, {"animation-map", {"true"}}, {"tile-size", {"7"}}});
    for (const Api api : apis) {
        CAPTURE(api);
        Context context(api);
        const Texels shadows(32, 0x12345678);
        std::array<GLuint, 2> own{};
        GLuint buffer = 0;
        glActiveTexture(GL_TEXTURE2);
        glGenTextures(2, own.data());
        glBindTexture(GL_TEXTURE_2D, own[1]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, own[0]);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 4, 4, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, shadows.data());
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        glBufferData(GL_PIXEL_UNPACK_BUFFER, 16, nullptr, GL_STREAM_DRAW);
        std::map<GLenum, GLint> state{{GL_UNPACK_ALIGNMENT, 8},     {GL_UNPACK_ROW_LENGTH, 37},
                                      {GL_UNPACK_IMAGE_HEIGHT, 19}, {GL_UNPACK_SKIP_ROWS, 3},
                                      {GL_UNPACK_SKIP_PIXELS, 5},   {GL_UNPACK_SKIP_IMAGES, 1}};
        if (api == Api::gl33) state[GL_UNPACK_SWAP_BYTES] = 1;
        for (const auto& [name, value] : state) glPixelStorei(name, value);
        for (const GLenum name :
             {GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_PIXEL_UNPACK_BUFFER_BINDING}) {
            state[name] = integer(name);
        }
        glEnable(0);  // an old error must not be taken for the load's own

        const gl::LoadedAtlas loaded = load(path);
        gl::LoadedAtlas reloaded = load(path);
        CHECK(static_cast<bool>(reloaded.reload(path)));
        for (const auto& [name, value] : state) CHECK(integer(name) == value);
        CHECK(parameter(own[0], GL_TEXTURE_MAX_LEVEL) == 1000);
        CHECK(context.read_level(own[0], 0, shadows.size()) == shadows);
        check_holds(context, loaded, path);
        check_holds(context, reloaded, path);
        context.set_mesh({{0, 0, 1, 1}});
        const Shader header{"float unused", "unused = 0.0;", "vec4(texelFetch(lookup, ivec2(0), 0)) / 255.0"};
        CHECK(context.draw(header, {1, 1}, 0, loaded.lookup_texture())[0] == image::texel(1, 1, 7, 7));
    }
}

TEST_CASE("gl: options reach the texture") {
    const Game game;
    const std::string path = game.bake("blocks", {{"maps", {"true"}}});
    for (const Api api : apis) {
        Context context(api);
        const gl::LoadedAtlas usual = load(path);
        CHECK(parameter(usual.texture(), GL_TEXTURE_MIN_FILTER) == GL_NEAREST_MIPMAP_LINEAR);
        CHECK(parameter(usual.texture(), GL_TEXTURE_MAG_FILTER) == GL_NEAREST);
        CHECK(parameter(usual.texture(), GL_TEXTURE_WRAP_S) == GL_REPEAT);

        const gl::LoadedAtlas smooth = load(
            path, {gl::Filter::linear_mipmap_linear, gl::Filter::linear, gl::Wrap::clamp_to_edge, 1000, 0, false, {}});
        CHECK(parameter(smooth.texture(), GL_TEXTURE_MIN_FILTER) == GL_LINEAR_MIPMAP_LINEAR);
        CHECK(parameter(smooth.texture(Map::normal), GL_TEXTURE_MAG_FILTER) == GL_LINEAR);
        CHECK(parameter(smooth.texture(Map::specular), GL_TEXTURE_MIN_FILTER) == GL_NEAREST_MIPMAP_NEAREST);
        CHECK(parameter(smooth.texture(), GL_TEXTURE_WRAP_T) == GL_CLAMP_TO_EDGE);
        CHECK(parameter(smooth.texture(), GL_TEXTURE_MAX_ANISOTROPY) == integer(GL_MAX_TEXTURE_MAX_ANISOTROPY));

        gl::Options options;
        options.max_tile_size = 5;
        const gl::LoadedAtlas small = load(path, options);
        CHECK(small.first_level() == 2);
        check_holds(context, small, path);

        options = {};
        options.srgb = true;
        const gl::LoadedAtlas linear = load(path, options);
        const image::Texel glass = context.read_level(linear, 4)[linear.atlas().tile("glass")];
        CHECK(difference({glass}, {image::texel(147, 32, 8, 128)}) <= 1);  // 200, 100, 50 in linear light
        CHECK(context.read_level(linear, 0, Map::normal) == context.read_level(usual, 0, Map::normal));
    }
}

TEST_CASE("gl: the animation map marks each animation's first cell") {
    const Game game;
    for (const char* origin : {"bottom-left", "top-left"}) {
        const std::string path = game.bake(
            "blocks",
            {{"animation-map", {"true"}}, {"layout", {"grid"}}, {"max-extent", {"60"}}, {"origin", {origin}}});
        for (const Api api : apis) {
            Context context(api);
            const gl::LoadedAtlas loaded = load(path);
            const Atlas& atlas = loaded.atlas();
            const Layout& layout = atlas.layout();
            REQUIRE(layout.pages > 1);
            Texels expected(std::size_t{layout.columns} * layout.rows * layout.pages);
            const auto cell_under = [&](UvRect uv) -> image::Texel& {
                const auto row = static_cast<std::uint32_t>(uv.v0 * static_cast<float>(layout.rows));
                return expected[(uv.page * layout.rows + row) * layout.columns +
                                static_cast<std::uint32_t>(uv.u0 * static_cast<float>(layout.columns))];
            };
            // Water's 2, 5 and 1 ticks become 8 frames of one tick, so its second frame lies just before its second
            // step.
            cell_under(atlas.uv("water")) = image::texel(128 + 8, 1, atlas.step(atlas.id("water"), 1).tile - 1, 0);
            cell_under(atlas.uv("lava")) = image::texel(2, 3, atlas.step(atlas.id("lava"), 1).tile, 0);
            CHECK(context.read_level(loaded.animation_map_texture(), 0, expected.size()) == expected);
        }
    }
}

TEST_CASE("gl: the result owns its textures until it is reset or gives them up") {
    const Game game;
    const std::string path = game.bake("blocks", {{"maps", {"true"}}, {"animation-map", {"true"}}});
    std::optional<gl::LoadedAtlas> survivor;
    {
        const Context context(Api::gl33);
        gl::LoadedAtlas first = load(path);
        CHECK(live_textures() == 5);
        first = load(path);
        CHECK(live_textures() == 5);
        {
            const gl::LoadedAtlas second = std::move(first);
            CHECK(live_textures() == 5);
        }
        CHECK(live_textures() == 0);
        first = load(path);
        first.reset();
        CHECK(live_textures() == 0);
        CHECK(first.texture() == 0);
        const GLuint kept = load(path).release();
        CHECK(glIsTexture(kept) == GL_TRUE);
        survivor = load(path);
    }
    survivor.reset();  // after its context, which must be harmless
}

TEST_CASE("gl: a reload keeps the texture names, and a failed one keeps the atlas") {
    const Game game;
    const std::string first = game.bake("first", {{"maps", {"true"}}, {"animation-map", {"true"}}});
    const std::string second = game.bake("second", {{"pack", {game.path("sharp")}}, {"layout", {"grid"}}});
    const std::string packed = game.bake("packed", {{"encoding", {"bc7"}}});
    const std::string cut = game.bake("cut");
    std::filesystem::resize_file(game.path("cut.ktx2"), 2000);
    for (const Api api : apis) {
        CAPTURE(api);
        Context context(api);
        gl::LoadedAtlas loaded = must(load_on({}, first));
        const std::array names{loaded.texture(), loaded.lookup_texture()};

        check_refused(loaded.reload(game.path("absent.atlas")), ErrorCode::cannot_read, "absent.atlas");
        check_refused(loaded.reload(cut), ErrorCode::malformed, "cut.ktx2");
        gl::Options wrong;
        wrong.mag_filter = gl::Filter::linear_mipmap_linear;
        check_refused(loaded.reload(second, wrong), ErrorCode::gl_failure, "filters");
        lacks = {.max_side = 64};
        check_refused(loaded.reload(second), ErrorCode::device_limit, "allows 64");
        lacks = {.uploads_left = 1};
        check_refused(loaded.reload(second), ErrorCode::out_of_memory, "second.atlas");
        lacks = {};
        CHECK(loaded.atlas().layout().tile_width == 16);
        CHECK(live_textures() == 5);
        check_holds(context, loaded, first);

        for (const std::string& path : {second, first}) {
            CHECK(static_cast<bool>(loaded.reload(packed)));
            CHECK(context.read_level(loaded, 1) == context.read_level(load(packed), 1));
            CHECK(static_cast<bool>(loaded.reload(path)));
            CHECK(std::array{loaded.texture(), loaded.lookup_texture()} == names);
            CHECK((loaded.animation_map_texture() != 0) == (path == first));
            check_holds(context, loaded, path);
        }
    }
}

TEST_CASE("gl: what the device cannot do is an error that leaves no texture behind") {
    const Game game;
    const std::string path = game.bake("blocks");
    check_refused(gl::load(path, eglGetProcAddress), ErrorCode::no_context, "no GL context");
    for (const Api api : apis) {
        const Context context(api);
        check_refused(load_on({.max_layers = 8}, path), ErrorCode::device_limit,
                      "has 9 layers and this device allows 8");
        check_refused(load_on({.max_side = 8}, path), ErrorCode::device_limit, "16 texels and this device allows 8");
        check_refused(load_on({.uploads_left = 2}, path), ErrorCode::out_of_memory, "blocks.atlas");
        for (const char* function : {"glTexImage3D", "glTexSubImage3D", "glCompressedTexSubImage3D"})
            check_refused(load_on({.function = function}, path), ErrorCode::no_context, function);
        check_refused(load_on({.version = "OpenGL ES 2.0 Mesa"}, path), ErrorCode::no_context, "OpenGL ES 2.0");
        check_refused(load_on({.version = ""}, path), ErrorCode::no_context, "OpenGL 3.3");
        check_refused(load_on({.extension = "bptc"}, game.bake("bc7", {{"encoding", {"bc7"}}})),
                      ErrorCode::unsupported_encoding,
                      api == Api::gl33 ? "GL_ARB_texture_compression_bptc" : "GL_EXT_texture_compression_bptc");
        check_refused(load_on({.extension = "_texture_compression_"}, game.bake("bc3", {{"encoding", {"bc3"}}})),
                      ErrorCode::unsupported_encoding, "GL_EXT_texture_compression_s3tc");
        if (image::astc::available) {
            check_refused(load_on({.extension = "astc"}, game.bake("astc", {{"encoding", {"astc"}}})),
                          ErrorCode::unsupported_encoding, "GL_KHR_texture_compression_astc_ldr");
        }
        CHECK(live_textures() == 0);

        gl::Options halved;
        halved.max_tile_size = 8;
        halved.anisotropy = 4;
        const auto modest = must(load_on({.max_layers = 9, .max_side = 8, .extension = "anisotropic"}, path, halved));
        CHECK(parameter(modest.texture(), GL_TEXTURE_MAX_ANISOTROPY) == 1);
    }
}

TEST_CASE("gl: ANGLE, Emscripten and wglGetProcAddress are known for what they are") {
    const Game game;
    const Context context(Api::gles30);
    const char* const webgl = "OpenGL ES 3.0 (WebGL 2.0 (OpenGL ES 3.0 Chromium))";
    const std::string bc3 = game.bake("bc3", {{"encoding", {"bc3"}}});
    for (const char* name : {"GL_ANGLE_texture_compression_dxt5", "GL_WEBGL_compressed_texture_s3tc"})
        CHECK(
            static_cast<bool>(load_on({.extension = "_texture_compression_", .version = webgl, .instead = name}, bc3)));
    if (image::astc::available) {
        CHECK(static_cast<bool>(
            load_on({.extension = "astc", .version = webgl, .instead = "GL_WEBGL_compressed_texture_astc"},
                    game.bake("astc", {{"encoding", {"astc"}}}))));
    }

    const std::string odd = game.bake("odd", {{"encoding", {"bc7"}}, {"tile-size", {"18"}}});
    CHECK(static_cast<bool>(load_on({}, odd)));
    check_refused(load_on({.version = webgl}, odd), ErrorCode::device_limit, "multiples of 4");
    gl::Options tiny;
    tiny.max_tile_size = 2;
    check_refused(load_on({.version = webgl}, bc3, tiny), ErrorCode::device_limit, "max_tile_size");

    check_refused(load_on({.function = "glGetString"}, bc3), ErrorCode::no_context, "opengl32.dll");
}

TEST_CASE("gl: the cache shares a file's texture until its last release") {
    const Game game;
    const std::string path = game.bake("blocks");
    const std::string other = game.bake("other");
    const Context context(Api::gl33);
    gl::Cache cache(eglGetProcAddress);
    CHECK(cache.get({}) == nullptr);
    const auto first = must(cache.acquire(path));
    const auto again = must(cache.acquire(game.path("assets/../blocks.atlas"), 16));
    const auto small = must(cache.acquire(path, 4));
    CHECK(cache.get(again) == cache.get(first));
    CHECK(cache.get(must(cache.acquire(path, 7))) == cache.get(small));
    CHECK(cache.get(small)->first_level() == 2);
    CHECK(cache.use_count(first) == 2);
    check_refused(cache.acquire(game.path("absent.atlas")), ErrorCode::cannot_read, "absent.atlas");
    CHECK(cache.size() == 2);

    const GLuint texture = cache.get(first)->texture();
    cache.release(first);
    CHECK(glIsTexture(texture) == GL_TRUE);
    cache.release(again);
    CHECK(glIsTexture(texture) == GL_FALSE);

    const auto successor = must(cache.acquire(other));
    CHECK(successor.slot == first.slot);
    CHECK(cache.get(first) == nullptr);
    cache.release(first);
    CHECK(cache.use_count(successor) == 1);

    cache.clear();
    CHECK(live_textures() == 0);
    CHECK(cache.use_count(small) == 0);
    must(cache.acquire(path));
    cache.abandon();
    CHECK(cache.size() == 0);
    CHECK(live_textures() == 2);
}

}  // namespace
}  // namespace atlasbake::test
