#include "gl_device.hpp"

#include "file.hpp"

namespace atlasbake::detail {
namespace {

constexpr Enum gl_version = 0x1F02;
constexpr Enum gl_extensions = 0x1F03;
constexpr Enum gl_num_extensions = 0x821D;
constexpr Enum gl_max_anisotropy = 0x84FF;
constexpr Enum gl_unpack_buffer = 0x88EC;
constexpr Enum gl_unpack_buffer_binding = 0x88EF;
constexpr Enum gl_binding_2d = 0x8069;
constexpr Enum gl_binding_2d_array = 0x8C1D;
constexpr Enum gl_unpack_alignment = 0x0CF5;
// Alignment, row length, image height, the skipped rows, pixels and images, and byte swapping, which GLES lacks.
constexpr std::array<Enum, 7> gl_unpack_state{gl_unpack_alignment, 0x0CF2, 0x806E, 0x0CF3, 0x0CF4, 0x806D, 0x0CF0};

std::size_t unpack_state_count(const Device& device) {
    return gl_unpack_state.size() - (device.embedded ? 1 : 0);
}

// In the order of Functions.
constexpr char function_names[] =
    "glGetString\0glGetStringi\0glGetError\0glGetIntegerv\0glPixelStorei\0glBindBuffer\0glBindTexture\0glGenTextures\0"
    "glDeleteTextures\0glTexParameteri\0glTexParameterf\0glTexImage2D\0glTexImage3D\0glCompressedTexImage3D\0"
    "glTexSubImage3D\0glCompressedTexSubImage3D";

}  // namespace

Result<Device> Device::current(gl::ProcLoader loader) {
    Device device;
    const char* missing = nullptr;
    std::array<gl::ProcLoader::Proc, sizeof(Functions) / sizeof(gl::ProcLoader::Proc)> found{};
    const char* name = function_names;
    for (std::size_t index = 0; index < found.size(); ++index, name += std::strlen(name) + 1) {
        found[index] = loader(name);
        if (found[index] == nullptr && missing == nullptr) missing = name;
    }
    std::memcpy(static_cast<void*>(static_cast<Functions*>(&device)), found.data(), sizeof found);
    const char* const description = device.get_string != nullptr ? device.get_string(gl_version) : nullptr;
    if (device.get_string == nullptr && device.tex_image_3d != nullptr) {
        return make_error(ErrorCode::no_context,
                          "the GL loader lacks the functions of GL 1.1, as wglGetProcAddress does; pass the window "
                          "library's loader, or one that falls back to GetProcAddress on opengl32.dll");
    }
    if (description == nullptr) {
        return make_error(ErrorCode::no_context,
                          "no GL context is current on this thread; make one current before loading");
    }

    // "4.6 (Core Profile) ..." or "OpenGL ES 3.2 ..."
    const char* const dot = std::strchr(description, '.');
    device.embedded = std::strncmp(description, "OpenGL ES", 9) == 0;
    device.webgl = std::strstr(description, "WebGL") != nullptr;
    if (dot != nullptr && dot != description && dot[1] != '\0') device.version = (dot[-1] - '0') * 10 + (dot[1] - '0');
    if (device.version < 30) {
        return make_error(ErrorCode::no_context, "the context is '%s'; ask for OpenGL 3.3 or OpenGL ES 3.0",
                          description);
    }

    if (missing != nullptr) {
        return make_error(ErrorCode::no_context,
                          "the GL loader does not find %s; pass the window library's own, such as glfwGetProcAddress",
                          missing);
    }
    return device;
}

int Device::integer(Enum name) const {
    int value = 0;
    get_integers(name, &value);
    return value;
}

bool Device::has_extension(const char* name) const {
    const auto count = static_cast<std::uint32_t>(integer(gl_num_extensions));
    for (std::uint32_t index = 0; index < count; ++index) {
        const char* const listed = get_string_at(gl_extensions, index);
        if (listed != nullptr && *name != '\0' && std::strcmp(listed, name) == 0) return true;
    }
    return false;
}

const char* Device::missing_extension(Encoding encoding, bool srgb) const {
    // ANGLE and Emscripten have names of their own for the same formats.
    const auto unless_listed = [&](const char* name, const char* other = "", const char* third = "") {
        return has_extension(name) || has_extension(other) || has_extension(third) ? nullptr : name;
    };
    switch (encoding) {
    case Encoding::rgba8: break;
    case Encoding::bc7:
        if (embedded) return unless_listed("GL_EXT_texture_compression_bptc");
        return version >= 42 ? nullptr : unless_listed("GL_ARB_texture_compression_bptc");
    case Encoding::bc3:
        if (const char* name = unless_listed("GL_EXT_texture_compression_s3tc", "GL_ANGLE_texture_compression_dxt5",
                                             "GL_WEBGL_compressed_texture_s3tc"))
            return name;
        // Desktop drivers take the sRGB form without always listing an extension for it.
        if (!srgb || !embedded || has_extension("GL_NV_sRGB_formats")) break;
        return unless_listed("GL_EXT_texture_compression_s3tc_srgb", "GL_WEBGL_compressed_texture_s3tc_srgb");
    case Encoding::astc:
        if (embedded && version >= 32) break;
        return unless_listed("GL_KHR_texture_compression_astc_ldr", "GL_WEBGL_compressed_texture_astc");
    }
    return nullptr;
}

float Device::max_anisotropy() const {
    const bool present = (!embedded && version >= 46) || has_extension("GL_EXT_texture_filter_anisotropic") ||
                         has_extension("GL_ARB_texture_filter_anisotropic");
    return present ? static_cast<float>(integer(gl_max_anisotropy)) : 1;
}

Enum Device::take_error() const {
    constexpr int most_flags = 16;  // a lost context reports errors for ever
    const Enum first = get_error();
    int taken = 0;
    while (first != 0 && taken < most_flags && get_error() != 0) ++taken;
    return first;
}

UploadScope::UploadScope(const Device& device)
    : device_(device),
      buffer_(device.integer(gl_unpack_buffer_binding)),
      array_(device.integer(gl_binding_2d_array)),
      texture_2d_(device.integer(gl_binding_2d)) {
    device.bind_buffer(gl_unpack_buffer, 0);
    for (std::size_t index = 0; index < unpack_state_count(device_); ++index) {
        unpack_[index] = device.integer(gl_unpack_state[index]);
        device.pixel_store(gl_unpack_state[index], gl_unpack_state[index] == gl_unpack_alignment ? 4 : 0);
    }
}

UploadScope::~UploadScope() {
    for (std::size_t index = 0; index < unpack_state_count(device_); ++index)
        device_.pixel_store(gl_unpack_state[index], unpack_[index]);
    device_.bind_buffer(gl_unpack_buffer, static_cast<std::uint32_t>(buffer_));
    device_.bind_texture(gl_texture_2d_array, static_cast<std::uint32_t>(array_));
    device_.bind_texture(gl_texture_2d, static_cast<std::uint32_t>(texture_2d_));
}

}  // namespace atlasbake::detail
