// Encodes and decodes ASTC 4x4 through astcenc, unless the build leaves that out.
#pragma once

#include <memory>
#include <span>

#include "image/block.hpp"

namespace atlasbake::image::astc {

#ifdef ATLASBAKE_HAVE_ASTC
inline constexpr bool available = true;
#else
inline constexpr bool available = false;
#endif
inline constexpr const char* absence = "this atlasbake was built without ASTC; build it with -DATLASBAKE_ASTC=ON";

/// A codec is slow to make, so each worker should keep one.
class Codec {
public:
    virtual ~Codec() = default;
    virtual void encode(std::span<const BlockTexels> blocks, std::uint32_t threshold, BlockBytes* out) = 0;
    virtual void decode(std::span<const BlockBytes> blocks, BlockTexels* out) = 0;
};

/// Throws if the build has no ASTC.
std::unique_ptr<Codec> make_codec(Effort effort);

}  // namespace atlasbake::image::astc
