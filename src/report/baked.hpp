// A finished bake, opened from either manifest, with its pixels as upright RGBA8 whatever the encoding.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "atlasbake/pixels.hpp"
#include "image/block_codec.hpp"

namespace atlasbake::report {

/// Every failure is thrown as bad-manifest.
class Baked {
public:
    /// `path` is STEM.atlas, STEM.json or STEM. The images are opened when first needed.
    explicit Baked(const std::string& path);
    /// A bake that is not on disk yet. The files are borrowed.
    Baked(std::string path, const Atlas& atlas, std::vector<MemoryFile> images)
        : path_(std::move(path)), source_(std::move(images)), atlas_(atlas) {}

    const std::string& path() const { return path_; }
    const Atlas& atlas() const { return atlas_; }

    /// As the GPU will show it: block-compressed pixels are decoded. Not for several threads at once.
    image::Image tile(Map map, std::uint32_t tile, std::uint32_t level = 0);
    /// The same with its gutter.
    image::Image cell(Map map, std::uint32_t tile, std::uint32_t level = 0);

    /// Throws would-overwrite if `output` is one of this bake's own files, or a config.
    void protect(const std::string& output) const;
    /// The same, and also if it is any file but an earlier page, since a manifest does not say where its sources are.
    void protect_from_page(const std::string& output) const;

private:
    const Pixels& pixels(Map map);

    std::string path_;
    Source source_;
    Atlas atlas_;
    std::array<std::optional<Pixels>, 3> pixels_;
    std::optional<image::BlockCodec> codec_;
};

}  // namespace atlasbake::report
