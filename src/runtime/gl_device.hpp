// Declares the few OpenGL functions that the runtime calls, so that it needs no GL header.
#pragma once

#include <array>
#include <cstdint>

#include "atlasbake/gl.hpp"

#ifdef _WIN32
#define ATLASBAKE_GL_CALL __stdcall
#else
#define ATLASBAKE_GL_CALL
#endif

namespace atlasbake::detail {

using Enum = std::uint32_t;
inline constexpr Enum gl_texture_2d = 0x0DE1;
inline constexpr Enum gl_texture_2d_array = 0x8C1A;

struct Functions {
    const char*(ATLASBAKE_GL_CALL* get_string)(Enum) = nullptr;
    const char*(ATLASBAKE_GL_CALL* get_string_at)(Enum, std::uint32_t) = nullptr;
    Enum(ATLASBAKE_GL_CALL* get_error)() = nullptr;
    void(ATLASBAKE_GL_CALL* get_integers)(Enum, int*) = nullptr;
    void(ATLASBAKE_GL_CALL* pixel_store)(Enum, int) = nullptr;
    void(ATLASBAKE_GL_CALL* bind_buffer)(Enum, std::uint32_t) = nullptr;
    void(ATLASBAKE_GL_CALL* bind_texture)(Enum, std::uint32_t) = nullptr;
    void(ATLASBAKE_GL_CALL* gen_textures)(int, std::uint32_t*) = nullptr;
    void(ATLASBAKE_GL_CALL* delete_textures)(int, const std::uint32_t*) = nullptr;
    void(ATLASBAKE_GL_CALL* tex_parameter)(Enum, Enum, int) = nullptr;
    void(ATLASBAKE_GL_CALL* tex_parameter_float)(Enum, Enum, float) = nullptr;
    void(ATLASBAKE_GL_CALL* tex_image_2d)(Enum, int, int, int, int, int, Enum, Enum, const void*) = nullptr;
    void(ATLASBAKE_GL_CALL* tex_image_3d)(Enum, int, int, int, int, int, int, Enum, Enum, const void*) = nullptr;
    void(ATLASBAKE_GL_CALL* compressed_tex_image_3d)(Enum, int, Enum, int, int, int, int, int, const void*) = nullptr;
    void(ATLASBAKE_GL_CALL* tex_sub_image_3d)(Enum, int, int, int, int, int, int, int, Enum, Enum,
                                              const void*) = nullptr;
    void(ATLASBAKE_GL_CALL* compressed_tex_sub_image_3d)(Enum, int, int, int, int, int, int, int, Enum, int,
                                                         const void*) = nullptr;
};

/// Holds the functions and limits of the current context.
struct Device : Functions {
    static Result<Device> current(gl::ProcLoader loader);

    int integer(Enum name) const;
    bool has_extension(const char* name) const;
    /// Returns the extension that this encoding needs and the device lacks, or null.
    const char* missing_extension(Encoding encoding, bool srgb) const;
    /// Returns 1 if the device has no anisotropic filtering.
    float max_anisotropy() const;
    /// Empties the error queue and returns its first entry, or 0.
    Enum take_error() const;

    bool embedded = false;  ///< This is true for GLES and WebGL.
    bool webgl = false;
    int version = 0;  ///< Version 3.3 is stored as 33.
};

/// Sets the unpack state for an upload, and afterwards restores it and the texture bindings.
class UploadScope {
public:
    explicit UploadScope(const Device& device);
    UploadScope(const UploadScope&) = delete;
    UploadScope& operator=(const UploadScope&) = delete;
    ~UploadScope();

private:
    const Device& device_;
    std::array<int, 7> unpack_{};
    int buffer_, array_, texture_2d_;
};

}  // namespace atlasbake::detail
