#pragma once

#include <memory>
#include <span>

#include "base/bytes.hpp"

struct libdeflate_decompressor;

namespace atlasbake::base {

/// Deflate cannot grow data by more than this, so a header that claims more is refused before allocating.
inline constexpr std::uint64_t max_deflate_ratio = 1032;

struct Inflated {
    enum class Status { done, damaged, too_long };
    Status status = Status::damaged;
    std::size_t read = 0, written = 0;
};

/// Decompresses raw deflate data, such as a zip entry or what follows a PNG's zlib header.
class Inflater {
public:
    Inflater();
    /// The decoder's tables are reused from call to call, so keep one Inflater for many small files.
    Inflated inflate(ByteView in, std::span<std::uint8_t> out);

private:
    std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> tables_;
};

std::uint32_t crc32(ByteView bytes);
std::uint32_t adler32(ByteView bytes);

}  // namespace atlasbake::base
