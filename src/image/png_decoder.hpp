// PNG through libdeflate and the vector kernels. It gives the pixels that stb_image gives, and unlike stb_image it
// looks at checksums and puts up with what viewers put up with.
#pragma once

#include "image/decode.hpp"

namespace atlasbake::image {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// A length, a type and a checksum.
inline constexpr std::size_t png_chunk_overhead = 12;

/// Checks the header chunk.
Size png_size(base::ByteView file);

void decode_png(base::ByteView file, PngMemory& memory, Image& out, std::vector<Flaw>& flaws);

}  // namespace atlasbake::image
