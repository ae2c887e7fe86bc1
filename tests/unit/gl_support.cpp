#include "gl_support.hpp"

#include "atlasbake/extras.hpp"
#include "atlasbake/glsl.hpp"
#include "base/strings.hpp"

namespace atlasbake::test {
namespace {

// Neither is 0, since the engine may choose any.
constexpr int array_unit = 3;
constexpr int lookup_unit = 5;

void attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    REQUIRE(std::string(log.data()) == std::string());  // no warning either
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

Context::Context(Api api) : api_(api) {
    REQUIRE_MESSAGE(headless_open(api == Api::gles30), "no surfaceless EGL; install libegl-mesa0 and libgl1-mesa-dri");
    const std::string version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    REQUIRE_MESSAGE(version.starts_with(api == Api::gl33 ? "3.3 (Core Profile)" : "OpenGL ES 3.0"), version);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer_);
    glDisable(GL_DITHER);
}

Context::~Context() {
    CHECK(glGetError() == GL_NO_ERROR);
    headless_close();
}

GLuint Context::program(const Shader& shader) {
    GLuint& program = programs_[base::format("{}{}", shader.vertex, shader.fragment)];
    if (program != 0) return program;
    // atlasbake's functions come before any default precision, since they must not need one.
    const char* const version = api_ == Api::gl33 ? "#version 330 core\n" : "#version 300 es\n";
    const char* const uniforms =
        "precision highp float; precision highp int;\n"
        "uniform highp sampler2DArray atlas; uniform highp usampler2D lookup; uniform vec2 canvas;\n";
    program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           base::format("{}{}{}{} out {}{}{}}}", version, glsl::vertex_source(), uniforms, shader.interpolation,
                        shader.varying, R"(;
        layout(location = 0) in vec4 corner;
        layout(location = 1) in vec2 subject;
        out vec2 uv; flat out uint id; flat out float ticks;
        void main() {
            gl_Position = vec4(corner.xy / canvas * 2.0 - 1.0, 0.0, 1.0);
            uv = corner.zw; id = uint(subject.x); ticks = subject.y;
        )",
                        shader.vertex));
    attach(program, GL_FRAGMENT_SHADER,
           base::format("{}{}{}{} in {}{}{}; }}", version, glsl::fragment_source(), uniforms, shader.interpolation,
                        shader.varying, R"(;
        in vec2 uv; flat in uint id; flat in float ticks;
        out vec4 color;
        void main() { color = )",
                        shader.fragment));
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    REQUIRE(linked == GL_TRUE);
    return program;
}

void Context::set_mesh(const std::vector<Quad>& quads) {
    std::vector<std::array<float, 6>> vertices;
    for (const Quad& quad : quads) {
        for (const unsigned corner : {0, 1, 2, 2, 1, 3}) {
            const bool right = (corner & 1) != 0;
            const bool top = (corner & 2) != 0;
            vertices.push_back({static_cast<float>(quad.x + (right ? quad.width : 0)),
                                static_cast<float>(quad.y + (top ? quad.height : 0)), right ? quad.u1 : quad.u0,
                                top ? quad.v1 : quad.v0, static_cast<float>(quad.id), quad.ticks});
        }
    }
    vertices_ = static_cast<GLsizei>(vertices.size());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof vertices[0]), vertices.data(),
                 GL_STATIC_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof vertices[0], nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
    const auto* const after_corner = reinterpret_cast<const void*>(4 * sizeof(float));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof vertices[0], after_corner);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

Texels Context::draw(const Shader& shader, image::Size canvas, std::uint32_t array, std::uint32_t lookup) {
    const auto width = static_cast<GLsizei>(canvas.width);
    const auto height = static_cast<GLsizei>(canvas.height);
    GLuint framebuffer = 0;
    GLuint target = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);

    const GLuint chosen = program(shader);
    glUseProgram(chosen);
    glUniform2f(glGetUniformLocation(chosen, "canvas"), static_cast<float>(width), static_cast<float>(height));
    glUniform1i(glGetUniformLocation(chosen, "atlas"), array_unit);
    glUniform1i(glGetUniformLocation(chosen, "lookup"), lookup_unit);
    glActiveTexture(GL_TEXTURE0 + array_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glActiveTexture(GL_TEXTURE0 + lookup_unit);
    glBindTexture(GL_TEXTURE_2D, lookup);
    glActiveTexture(GL_TEXTURE0);
    glDrawArrays(GL_TRIANGLES, 0, vertices_);

    Texels pixels(canvas.area());
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &target);
    REQUIRE(glGetError() == GL_NO_ERROR);
    return pixels;
}

Texels Context::read_level(std::uint32_t array, std::uint32_t level, std::size_t count) {
    // The level's texels in stored order, 256 to a row of the canvas.
    constexpr Shader fetch{"ivec3 size", "size = textureSize(atlas, int(id));", R"(
        #define AT (int(gl_FragCoord.y) * 256 + int(gl_FragCoord.x))
        texelFetch(atlas, ivec3(AT % size.x, AT / size.x % size.y, AT / (size.x * size.y)), int(id)))",
                           "flat"};
    const image::Size canvas{256, static_cast<std::uint32_t>((count + 255) / 256)};
    set_mesh({{0, 0, canvas.width, canvas.height, level}});
    Texels texels = draw(fetch, canvas, array);
    texels.resize(count);
    return texels;
}

Texels Context::read_level(const gl::LoadedAtlas& loaded, std::uint32_t level, Map map) {
    const Layout& layout = loaded.atlas().layout();
    const std::size_t count = std::size_t{layout.page_width(level)} * layout.page_height(level) * layout.pages;
    return read_level(loaded.texture(map), level - loaded.first_level(), count);
}

gl::LoadedAtlas load(const Source& source, gl::Options options) {
    options.decoders = extras::decoders();
    return must(gl::load(source, eglGetProcAddress, options));
}

}  // namespace atlasbake::test

/// Mesa 25 leaks 48 bytes of its own for each context.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libgallium";
}
