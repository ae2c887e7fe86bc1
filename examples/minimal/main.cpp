// The smallest program that loads a bake: minimal out/blocks.atlas
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include <atlasbake/gl.hpp>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
    if (glfwInit() == GLFW_FALSE) return 1;
    std::atexit(glfwTerminate);  // after `loaded` has deleted its textures
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwMakeContextCurrent(glfwCreateWindow(64, 64, "minimal", nullptr, nullptr));

    auto loaded = atlasbake::gl::load(argc > 1 ? argv[1] : "out/blocks.atlas", glfwGetProcAddress);
    if (!loaded) {
        std::fprintf(stderr, "%s\n", loaded.error().message.c_str());
        return 1;
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, loaded->texture());

    GLint layers = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_DEPTH, &layers);
    // A layer and a rectangle in it serve every layout.
    const atlasbake::UvRect stone = loaded->atlas().uv("stone");
    std::printf("GL holds %d layers; stone is in layer %u, from (%g, %g) to (%g, %g)\n", layers, stone.page, stone.u0,
                stone.v0, stone.u1, stone.v1);
}
