// stb_image misreads several kinds of BMP, TGA and JPEG in silence. So the first two are read here, and it sees only
// the JPEGs that it reads rightly.
#pragma once

#include "image/decode.hpp"

namespace atlasbake::image {

bool is_tga(base::ByteView file);
Size bmp_size(base::ByteView file);
Size jpeg_size(base::ByteView file);

// Each decoder gets the size that the header gave, which is within the limits.
void decode_bmp(base::ByteView file, Size size, Image& out, std::vector<Flaw>& flaws);
void decode_tga(base::ByteView file, Size size, Image& out, std::vector<Flaw>& flaws);
void decode_jpeg(base::ByteView file, Size size, Image& out, std::vector<Flaw>& flaws);

}  // namespace atlasbake::image
