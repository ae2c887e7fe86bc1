// Reads the pixels of an atlas, for icons, tools, and graphics APIs other than GL.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "atlasbake/atlas.hpp"

namespace atlasbake {

namespace detail {
struct Levels;
}

struct PixelOptions {
    Map map = Map::color;
    /// Choose an RGBA8 image, such as the PNG beside a BC7 file, or fail. copy_tile needs one.
    bool require_rgba8 = false;
    Decoders decoders;
    /// Map the file instead of reading it. That spares a copy, but a file that is then overwritten in place can kill
    /// the process.
    bool mapped = false;
};

/// Holds every level of one map. A file is read, so it may change afterwards. A Source in memory is borrowed, and must
/// outlive this.
class Pixels {
public:
    /// Fails unless the image comes from the same bake as `atlas`.
    static Result<Pixels> open(const Atlas& atlas, const Source& source, const PixelOptions& options = {});

    Pixels(const Pixels&) = default;
    Pixels& operator=(const Pixels&) = default;

    Encoding encoding() const;
    /// Returns a level's pages, one after another, with rows in the layout's origin. Past the last level it is empty.
    Bytes level(std::uint32_t level) const;

    /// Copies a tile as RGBA8, top row first and without its gutter. Layout::tile_rect gives its size.
    /// It fails if the pixels are block-compressed, the tile or level does not exist, or `capacity` is too small.
    bool copy_tile(std::uint32_t tile, std::uint32_t level, void* out, std::size_t capacity) const;

private:
    explicit Pixels(std::shared_ptr<const detail::Levels> levels) : levels_(std::move(levels)) {}
    std::shared_ptr<const detail::Levels> levels_;
};

}  // namespace atlasbake
