// The headers and format numbers that the readers and writers of image files share.
#pragma once

#include <array>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

#include "atlasbake/layout.hpp"
#include "file.hpp"

namespace atlasbake::detail {

/// Each format number comes as {linear, sRGB}.
struct EncodingCodes {
    char name[8];  // NOLINT(modernize-avoid-c-arrays): a pointer would need relocating
    std::array<std::uint32_t, 2> vulkan, gl, dxgi;
};

inline constexpr std::array<EncodingCodes, 4> encoding_codes{{
    {"rgba8", {37, 43}, {0x8058, 0x8C43}, {28, 29}},
    {"bc7", {145, 146}, {0x8E8C, 0x8E8D}, {98, 99}},
    {"bc3", {137, 138}, {0x83F3, 0x8C4F}, {77, 78}},
    {"astc", {157, 158}, {0x93B0, 0x93D0}, {0, 0}},
}};

constexpr const EncodingCodes& codes_of(Encoding encoding) {
    return encoding_codes[static_cast<std::size_t>(encoding)];
}

inline constexpr std::string_view ktx2_magic = "\xABKTX 20\xBB\r\n\x1A\n";
inline constexpr std::uint32_t ktx2_zstd = 2;

struct Ktx2Header {
    std::array<char, 12> magic;
    std::uint32_t format, type_size, width, height, depth, layers, faces, levels, supercompression;
    std::uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    std::uint64_t global_offset, global_size;
};

struct Ktx2Level {
    std::uint64_t offset, size, inflated_size;
};

inline constexpr std::string_view dds_magic = "DDS ";

struct DdsHeader {
    std::array<char, 4> magic;
    std::uint32_t size, flags, height, width, pitch, depth, levels;
    std::array<char, 44> reserved;  ///< The stamp is stored here.
    std::uint32_t format_size, format_flags;
    std::array<char, 4> four_cc;
    std::array<std::uint32_t, 5> masks;
    std::array<std::uint32_t, 5> caps;
    std::uint32_t format, dimension, misc, layers, alpha_mode;
};

static_assert(sizeof(Ktx2Header) == 80 && sizeof(DdsHeader) == 148, "headers have no padding");

/// Every image names its bake in its header, so a mismatch shows without hashing pixels: in KTXwriter (a key of our
/// own would draw a validator warning), in DDS's reserved words, and in a PNG's Software text.
inline constexpr std::string_view stamp_prefix = "atlasbake id ";

inline std::string stamp_of(std::uint64_t content_id, Map map) {
    std::array<char, 32> stamp;
    std::snprintf(stamp.data(), stamp.size(), "%s%016" PRIx64 "-%c", stamp_prefix.data(), content_id,
                  "cns"[static_cast<std::size_t>(map) % 3]);
    return string_of(stamp.data());
}

}  // namespace atlasbake::detail
