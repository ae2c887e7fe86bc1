#include "screenshot.hpp"

#include <array>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "opengl.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace viewer {

void save_screenshot(const std::string& path, int width, int height, const std::function<void()>& draw) {
    GLuint framebuffer = 0;
    std::array<GLuint, 2> buffers{};
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(buffers.size(), buffers.data());
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(buffers[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    draw();

    std::vector<unsigned char> pixels(std::size_t(width) * height * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(buffers.size(), buffers.data());

    std::ofstream file(path, std::ios::binary);
    const auto write = [](void* stream, void* bytes, int size) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), size);
    };
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png_to_func(write, &file, width, height, 3, pixels.data(), width * 3) == 0 || !file.flush()) {
        throw std::runtime_error("cannot write " + path + "; check that its folder exists and has room");
    }
}

}  // namespace viewer
