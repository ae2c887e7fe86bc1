// PNG through libdeflate and the vector kernels. It gives the pixels that stb_image gives, and unlike stb_image it
// looks at checksums and puts up with what viewers put up with.
#pragma once

#include "image/decode.hpp"

namespace atlasbake::image {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// Checks the header chunk.
Size png_size(base::ByteView file);

/// `joined` and `rows` are working memory.
void decode_png(base::ByteView file, base::ByteBuffer& joined, base::ByteBuffer& rows, Image& out,
                std::vector<Flaw>& flaws);

}  // namespace atlasbake::image
