#include <zstd.h>

#include <climits>
#include <cstring>

#include "atlasbake/atlasbake.h"
#include "atlasbake/extras.hpp"
#include "runtime_extras/json_manifest.hpp"

// Static, because the engines that link this usually define stb_image themselves.
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

namespace atlasbake::extras {
namespace {

bool decode_png(Bytes file, std::uint32_t width, std::uint32_t height, std::uint8_t* out) {
    if (file.size > INT_MAX) return false;
    const auto* const bytes = static_cast<const stbi_uc*>(file.data);
    const auto size = static_cast<int>(file.size);
    int found_width = 0;
    int found_height = 0;
    if (stbi_info_from_memory(bytes, size, &found_width, &found_height, nullptr) == 0) return false;
    if (static_cast<std::uint32_t>(found_width) != width || static_cast<std::uint32_t>(found_height) != height)
        return false;
    stbi_uc* const pixels = stbi_load_from_memory(bytes, size, &found_width, &found_height, nullptr, 4);
    if (pixels == nullptr) return false;
    std::memcpy(out, pixels, std::size_t{width} * height * 4);
    stbi_image_free(pixels);
    return true;
}

bool inflate_zstd(Bytes frames, std::uint8_t* out, std::size_t size) {
    return ZSTD_decompress(out, size, frames.data, frames.size) == size;
}

constexpr Decoders all_decoders{detail::json_to_binary_manifest, decode_png, inflate_zstd};

}  // namespace

Decoders decoders() {
    return all_decoders;
}

}  // namespace atlasbake::extras

const atlasbake_decoders* atlasbake_extras_decoders() {
    return reinterpret_cast<const atlasbake_decoders*>(&atlasbake::extras::all_decoders);
}
