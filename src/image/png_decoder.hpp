// Decodes PNG through libdeflate and the vector kernels. It gives the pixels that stb_image gives, but it also looks at
// checksums, and puts up with what viewers put up with.
#pragma once

#include "image/decode.hpp"

namespace atlasbake::image {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// Besides its data, a chunk has a length, a type and a checksum.
inline constexpr std::size_t png_chunk_overhead = 12;

/// Throws BadImage if the header chunk is unsound.
Size png_size(base::ByteView file);

void decode_png(base::ByteView file, PngMemory& memory, Image& out, std::vector<Flaw>& flaws);

}  // namespace atlasbake::image
