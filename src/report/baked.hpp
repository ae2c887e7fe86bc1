// Opens a finished bake from either manifest, and gives its pixels as upright RGBA8 whatever the encoding.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "atlasbake/pixels.hpp"
#include "image/block_codec.hpp"

namespace atlasbake::report {

/// Every failure is thrown as bad-manifest.
class Baked {
public:
    /// `path` is STEM.atlas, STEM.json or STEM. The images are opened when first needed.
    explicit Baked(const std::string& path);
    /// Takes a bake that is not on disk yet. The files are borrowed.
    Baked(std::string path, const Atlas& atlas, std::vector<MemoryFile> images)
        : path_(std::move(path)), source_(std::move(images)), atlas_(atlas) {}

    const std::string& path() const { return path_; }
    const Atlas& atlas() const { return atlas_; }

    /// Returns a tile as the GPU will show it, with compressed blocks decoded. Only one thread may call it at a time.
    image::Image tile(Map map, std::uint32_t tile, std::uint32_t level = 0);
    /// Returns the tile with its gutter.
    image::Image cell(Map map, std::uint32_t tile, std::uint32_t level = 0);

    /// Lists both manifests and the images, which no command that reads this bake may replace.
    std::vector<std::string> files() const;

private:
    const Pixels& pixels(Map map);

    std::string path_;
    Source source_;
    Atlas atlas_;
    std::array<std::optional<Pixels>, 3> pixels_;
    std::optional<image::BlockCodec> codec_;
};

}  // namespace atlasbake::report
