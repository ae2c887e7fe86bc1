// Loads a bake into the page's canvas. The page then draws it through the same context.
#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

#include <atlasbake/gl.hpp>
#include <atlasbake/glsl.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace {

std::optional<atlasbake::gl::LoadedAtlas> loaded;
std::string complaint;

}  // namespace

extern "C" {

/// The first call loads, and each later one reloads. It returns why it failed, or nothing.
EMSCRIPTEN_KEEPALIVE const char* load(const char* path) {
    if (loaded) {
        const auto result = loaded->reload(path);
        return result ? "" : (complaint = result.error().message).c_str();
    }
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
    auto result = atlasbake::gl::load(path, emscripten_webgl_get_proc_address);
    if (!result) return (complaint = result.error().message).c_str();
    loaded = std::move(*result);
    return "";
}

EMSCRIPTEN_KEEPALIVE std::uint32_t texture() {
    return loaded->texture();
}

EMSCRIPTEN_KEEPALIVE std::uint32_t lookup_texture() {
    return loaded->lookup_texture();
}

EMSCRIPTEN_KEEPALIVE const char* fragment_source() {
    return atlasbake::glsl::fragment_source();
}
}
