#include "gl_device.hpp"

#include <algorithm>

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

auto find_function(gl::ProcLoader loader, const char* name, const char*& first_missing) {
    const auto function = loader(name);
    if (function == nullptr && first_missing == nullptr) first_missing = name;
    return function;
}

}  // namespace

Result<Device> Device::current(gl::ProcLoader loader) {
    Device device;
    const char* missing = nullptr;
    const auto find = [&](auto& function, const char* name) {
        function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(find_function(loader, name, missing));
    };
    find(device.get_string, "glGetString");
    const char* const description = missing == nullptr ? device.get_string(gl_version) : nullptr;
    if (missing != nullptr && loader("glTexImage3D") != nullptr) {
        return make_error(ErrorCode::no_context,
                          {"the GL loader lacks the functions of GL 1.1, as wglGetProcAddress does; pass the window "
                           "library's loader, or one that falls back to GetProcAddress on opengl32.dll"});
    }
    if (description == nullptr) {
        return make_error(ErrorCode::no_context,
                          {"no GL context is current on this thread; make one current before loading"});
    }

    // "4.6 (Core Profile) ..." or "OpenGL ES 3.2 ..."
    const char* const dot = std::strchr(description, '.');
    device.embedded = std::strncmp(description, "OpenGL ES", 9) == 0;
    device.webgl = std::strstr(description, "WebGL") != nullptr;
    if (dot != nullptr && dot != description && dot[1] != '\0') device.version = (dot[-1] - '0') * 10 + (dot[1] - '0');
    if (device.version < 30) {
        return make_error(ErrorCode::no_context,
                          {"the context is '", description, "'; ask for OpenGL 3.3 or OpenGL ES 3.0"});
    }

    find(device.get_string_at, "glGetStringi");
    find(device.get_error, "glGetError");
    find(device.get_integers, "glGetIntegerv");
    find(device.pixel_store, "glPixelStorei");
    find(device.bind_buffer, "glBindBuffer");
    find(device.bind_texture, "glBindTexture");
    find(device.gen_textures, "glGenTextures");
    find(device.delete_textures, "glDeleteTextures");
    find(device.tex_parameter, "glTexParameteri");
    find(device.tex_parameter_float, "glTexParameterf");
    find(device.tex_image_2d, "glTexImage2D");
    find(device.tex_image_3d, "glTexImage3D");
    find(device.compressed_tex_image_3d, "glCompressedTexImage3D");
    if (missing != nullptr) {
        return make_error(ErrorCode::no_context, {"the GL loader does not find ", missing,
                                                  "; pass the window library's own, such as glfwGetProcAddress"});
    }
    find(device.tex_sub_image_3d, "glTexSubImage3D");
    find(device.compressed_tex_sub_image_3d, "glCompressedTexSubImage3D");
    return device;
}

int Device::integer(Enum name) const {
    int value = 0;
    get_integers(name, &value);
    return value;
}

bool Device::has_extension(std::string_view name) const {
    const auto count = static_cast<std::uint32_t>(integer(gl_num_extensions));
    for (std::uint32_t index = 0; index < count; ++index) {
        const char* const listed = get_string_at(gl_extensions, index);
        if (listed != nullptr && listed == name) return true;
    }
    return false;
}

const char* Device::missing_extension(Encoding encoding, bool srgb) const {
    // ANGLE and Emscripten have names of their own for the same formats.
    const auto unless_listed = [&](const char* name, std::initializer_list<const char*> others = {}) {
        const auto listed = [&](const char* one) { return has_extension(one); };
        return listed(name) || std::any_of(others.begin(), others.end(), listed) ? nullptr : name;
    };
    switch (encoding) {
    case Encoding::rgba8: break;
    case Encoding::bc7:
        if (embedded) return unless_listed("GL_EXT_texture_compression_bptc");
        return version >= 42 ? nullptr : unless_listed("GL_ARB_texture_compression_bptc");
    case Encoding::bc3:
        if (const char* name = unless_listed("GL_EXT_texture_compression_s3tc",
                                             {"GL_ANGLE_texture_compression_dxt5", "GL_WEBGL_compressed_texture_s3tc"}))
            return name;
        // Desktop drivers take the sRGB form without always listing an extension for it.
        if (!srgb || !embedded || has_extension("GL_NV_sRGB_formats")) break;
        return unless_listed("GL_EXT_texture_compression_s3tc_srgb", {"GL_WEBGL_compressed_texture_s3tc_srgb"});
    case Encoding::astc:
        if (embedded && version >= 32) break;
        return unless_listed("GL_KHR_texture_compression_astc_ldr", {"GL_WEBGL_compressed_texture_astc"});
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
