// Draws a mesh of texture ids through the functions of atlasbake/glsl.hpp.
#pragma once

#include <atlasbake/gl.hpp>

#include <array>
#include <stdexcept>

#include "mesh.hpp"
#include "opengl.hpp"

namespace viewer {

/// Each stage can call the atlas's shader functions. Throws std::runtime_error with the log if a shader is refused.
GLuint make_program(const char* vertex, const char* fragment);

/// The camera orbits the middle of the world. Its units are radians and blocks.
struct Camera {
    static constexpr float near_distance = 62, far_distance = 200;
    float yaw = 0.6F, pitch = 0.46F, distance = near_distance;
};

/// Its GL objects last as long as the context.
class Renderer {
public:
    /// Throws std::runtime_error with the driver's log if a shader is refused.
    Renderer();

    void upload(const Mesh& mesh, const std::array<float, 3>& focus);
    void draw(const atlasbake::gl::LoadedAtlas& loaded, const Camera& camera, double seconds, int width,
              int height) const;

private:
    GLuint sky_program_, block_program_;
    GLuint vertex_array_ = 0, buffer_ = 0;
    std::array<float, 3> focus_{};
    std::array<GLsizei, 3> counts_{};  ///< Each pass has this many vertices.
};

}  // namespace viewer
