#pragma once

#include <span>

#include "base/bytes.hpp"

namespace atlasbake::base {

/// Deflate cannot grow data by more than this, so a header that claims more is refused before allocating.
inline constexpr std::uint64_t max_deflate_ratio = 1032;

struct Inflated {
    enum class Status { done, damaged, too_long };
    Status status = Status::damaged;
    std::size_t read = 0, written = 0;
};

/// Raw deflate, as in a zip entry or behind a PNG's zlib header.
Inflated inflate(ByteView in, std::span<std::uint8_t> out);
std::uint32_t crc32(ByteView bytes);
std::uint32_t adler32(ByteView bytes);

}  // namespace atlasbake::base
