// Contexts on Mesa, and ways to get pixels back out of them that work in GL and GLES alike.
#pragma once

#include <array>
#include <map>

#include "../runtime/headless.h"
#include "atlasbake/gl.hpp"
#include "runtime_support.hpp"

namespace atlasbake::test {

enum class Api { gl33, gles30 };
inline constexpr std::array apis{Api::gl33, Api::gles30};

/// A rectangle of the canvas, and what its shaders get as `uv`, `id` and `ticks`.
struct Quad {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
    std::uint32_t id = 0;
    float ticks = 0;
    float u0 = 0, v0 = 0, u1 = 1, v1 = 1;
};

/// The ends of two shaders. The start of each has atlasbake's functions and the uniforms `atlas` and `lookup`.
struct Shader {
    const char* varying;   ///< a declaration that follows `out` and `in`
    const char* vertex;    ///< statements that set it
    const char* fragment;  ///< an expression for the colour
    const char* interpolation = "";
};

/// Current while it lives. It checks at the end that no GL error was left.
class Context {
public:
    explicit Context(Api api);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Replaces the one mesh that `draw` draws.
    void set_mesh(const std::vector<Quad>& quads);
    /// The canvas, bottom row first.
    Texels draw(const Shader& shader, image::Size canvas, std::uint32_t array, std::uint32_t lookup = 0);
    /// Every page of one level, as the driver's sampler decodes it. It replaces the mesh.
    Texels read_level(std::uint32_t array, std::uint32_t level, std::size_t count);
    Texels read_level(const gl::LoadedAtlas& loaded, std::uint32_t level, Map map = Map::color);

private:
    GLuint program(const Shader& shader);

    Api api_;
    GLsizei vertices_ = 0;
    GLuint buffer_ = 0;
    std::map<std::string, GLuint> programs_;
};

/// With the extras, and failing the test on an error.
gl::LoadedAtlas load(const Source& source, gl::Options options = {});

}  // namespace atlasbake::test
