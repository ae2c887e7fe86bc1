// Decodes image files to RGBA8. Colour profiles and gamma are ignored, so a stored value is kept as it is.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "base/catalogue.hpp"
#include "base/inflate.hpp"
#include "image/image.hpp"

namespace atlasbake::image {

inline constexpr std::uint32_t max_image_side = 65536;
inline constexpr std::uint64_t max_image_texels = 1 << 26;

enum class Format { png, jpeg, tga, bmp };
std::string_view name_of(Format format);

/// The exception's text has the form "cause; cure".
struct BadImage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Describes something wrong with a file whose pixels could still be read.
struct Flaw {
    base::Code code;
    std::string message;
};

struct Header {
    Format format = Format::png;
    Size size;
};

/// Tells the format by content, and refuses sizes past the limits. It needs all of a JPEG, or 64 bytes of any other.
Header read_header(base::ByteView file);
bool needs_whole_file(base::ByteView start);
/// Returns how many channels a PNG or TGA stores, given its first 64 bytes, or 0 for any other file. A palette counts
/// as three.
std::uint32_t stored_channels(base::ByteView start);

struct PngMemory {
    base::Inflater inflater;
    base::ByteBuffer joined, rows;
};

/// Keeps its working memory between files, so give each worker its own.
class Decoder {
public:
    void decode(base::ByteView file, Image& out, std::vector<Flaw>& flaws);

private:
    PngMemory memory_;
};

/// Decodes one file, and ignores its flaws.
Image decode(base::ByteView file);

BadImage cut_off(Format format);
/// `kind` follows "this BMP", as in "is run-length encoded".
BadImage not_read(Format format, std::string_view kind);
Flaw past_palette(Format format, std::size_t colors);

/// Many programs leave the alpha channel at 0 when they have no use for it.
void make_opaque_if_all_hidden(Image& image);

}  // namespace atlasbake::image
