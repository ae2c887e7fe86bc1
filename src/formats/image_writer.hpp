// Writes the image files of one map. Workers hand in their parts as they finish them, in any order.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "atlasbake/layout.hpp"
#include "base/staging.hpp"
#include "base/workers.hpp"

namespace atlasbake::formats {

struct ImageSpec {
    Layout layout;
    Map map = Map::color;
    Container container = Container::ktx2;
    Encoding encoding = Encoding::rgba8;
    int zstd_level = 0;  ///< Level 0 means no compression.

    /// Returns the paths of the image's files. They have a folder only if `stem` has one.
    std::vector<std::string> files(const std::string& stem) const;
};

class ImageWriter {
public:
    virtual ~ImageWriter() = default;

    /// Takes whole rows of texels or blocks. `offset` counts bytes in a level whose pages follow one another. Several
    /// threads may call it at once.
    virtual void put(std::uint32_t level, std::uint64_t offset, base::ByteView bytes) = 0;
    virtual void finish(const base::Workers& /*workers*/) {}
};

struct ImageTarget {
    ImageSpec spec;
    std::string stamp;
    std::vector<base::StagedFile*> files;
};

std::unique_ptr<ImageWriter> make_ktx2_writer(const ImageTarget& target);
std::unique_ptr<ImageWriter> make_dds_writer(const ImageTarget& target);
std::unique_ptr<ImageWriter> make_png_writer(const ImageTarget& target);

/// The image's files must already be in `staging`.
std::unique_ptr<ImageWriter> open_image(const ImageSpec& spec, const std::string& stem, std::uint64_t content_id,
                                        base::Staging& staging);

/// These tell whether a file could be one of our PNGs by its name, and whether it is one by its first bytes.
bool named_like_png_output(std::string_view path);
bool is_png_output(base::ByteView start);

}  // namespace atlasbake::formats
