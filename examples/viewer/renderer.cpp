#include "renderer.hpp"

#include <atlasbake/glsl.hpp>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>

namespace viewer {
namespace {

constexpr const char* block_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner;
layout(location = 2) in float brightness;
layout(location = 3) in uint texture_id;
layout(location = 4) in ivec3 block;
layout(location = 5) in vec3 tint;
uniform usampler2D lookup;
uniform float ticks;
uniform vec3 target;
uniform vec3 orbit;  // yaw, pitch, distance
uniform float aspect;
centroid out vec2 uv;
out vec3 light;
flat out AtlasbakeFrame frame;

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
    // Looking the id up here costs once a vertex instead of once a pixel.
    frame = atlasbake_frame(lookup, atlasbake_variant(lookup, texture_id, block), ticks);
    uv = corner;
    light = brightness * tint;

    vec3 view = position - target;
    view.xz = turn(orbit.x) * view.xz;
    view.yz = turn(orbit.y) * view.yz;
    float depth = orbit.z - view.z;
    gl_Position = vec4(view.xy * 3.0 / vec2(aspect, 1.0), depth - 2.0, depth);
})";

constexpr const char* block_fragment = R"(
uniform sampler2DArray atlas;
uniform float cutoff;  // 0 but for cutouts
centroid in vec2 uv;
in vec3 light;
flat in AtlasbakeFrame frame;
out vec4 color;

void main() {
    color = atlasbake_sample(atlas, frame, uv);
    if (color.a < cutoff) discard;
    color.rgb *= light;
})";

constexpr const char* sky_vertex = R"(
out float height;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    height = gl_Position.y * 0.5 + 0.5;
})";

constexpr const char* sky_fragment = R"(
in float height;
out vec4 color;

void main() { color = vec4(mix(vec3(0.93, 0.93, 0.90), vec3(0.50, 0.72, 0.93), height), 1.0); })";

const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): GL asks for this
}

}  // namespace

GLuint make_program(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    std::array<char, 4096> log{};
    const auto attach = [&](GLenum stage, const char* library, const char* code) {
        const std::array<const char*, 3> parts{"#version 330 core\n", library, code};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        if (log[0] == '\0') glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        glAttachShader(program, shader);
        glDeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, atlasbake::glsl::vertex_source(), vertex);
    attach(GL_FRAGMENT_SHADER, atlasbake::glsl::fragment_source(), fragment);
    glLinkProgram(program);

    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    if (log[0] == '\0') glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the driver refused a shader: ") + log.data());
}

Renderer::Renderer()
    : sky_program_(make_program(sky_vertex, sky_fragment)), block_program_(make_program(block_vertex, block_fragment)) {
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    glGenBuffers(1, &buffer_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, uv)));
    glVertexAttribPointer(2, 1, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, light)));
    glVertexAttribIPointer(3, 1, GL_UNSIGNED_INT, sizeof(Vertex), buffer_offset(offsetof(Vertex, texture)));
    glVertexAttribIPointer(4, 3, GL_INT, sizeof(Vertex), buffer_offset(offsetof(Vertex, block)));
    glVertexAttribPointer(5, 3, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), buffer_offset(offsetof(Vertex, tint)));
    for (GLuint attribute = 0; attribute < 6; ++attribute) glEnableVertexAttribArray(attribute);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);  // an overlay, like the grass on a block's side, lies exactly on the quad before it
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::upload(const Mesh& mesh, const std::array<float, 3>& focus) {
    focus_ = focus;
    std::vector<Vertex> vertices;
    for (std::size_t pass = 0; pass < mesh.size(); ++pass) {
        vertices.insert(vertices.end(), mesh[pass].begin(), mesh[pass].end());
        counts_[pass] = GLsizei(mesh[pass].size());
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(vertices.size() * sizeof(Vertex)), vertices.data(), GL_STATIC_DRAW);
}

void Renderer::draw(const atlasbake::gl::LoadedAtlas& loaded, const Camera& camera, double seconds, int width,
                    int height) const {
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindVertexArray(vertex_array_);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(sky_program_);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    const atlasbake::Atlas& atlas = loaded.atlas();
    const auto uniform = [&](const char* name) { return glGetUniformLocation(block_program_, name); };
    glUseProgram(block_program_);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, loaded.lookup_texture());
    glUniform1i(uniform("lookup"), 1);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, loaded.texture());
    glUniform1i(uniform("atlas"), 0);
    glUniform1f(uniform("ticks"), float(std::fmod(seconds * atlasbake::ticks_per_second, atlas.cycle_ticks())));

    glUniform3fv(uniform("target"), 1, focus_.data());
    glUniform3f(uniform("orbit"), camera.yaw, camera.pitch, camera.distance);
    glUniform1f(uniform("aspect"), float(width) / float(height));

    glEnable(GL_DEPTH_TEST);
    const auto [opaque, cutout, translucent] = counts_;
    glUniform1f(uniform("cutoff"), 0);
    glDrawArrays(GL_TRIANGLES, 0, opaque);

    glUniform1f(uniform("cutoff"), float(atlas.layout().alpha_cutoff));
    glDrawArrays(GL_TRIANGLES, opaque, cutout);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glUniform1f(uniform("cutoff"), 0);
    glDrawArrays(GL_TRIANGLES, opaque + cutout, translucent);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

}  // namespace viewer
