// Reads the pixels of an atlas, for icons, tools, and graphics APIs other than GL.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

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

/// Names an encoding as a VkFormat, as GL's internal format and as a DXGI_FORMAT. DXGI has 0 for ASTC.
struct PixelFormat {
    std::uint32_t vulkan = 0, gl = 0, dxgi = 0;
};

/// Is one copy into a level of a texture array. Its bytes have no padding, and belong to the Pixels that listed it.
struct CopyRegion {
    std::uint32_t level = 0;
    std::uint32_t page = 0, pages = 0;
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
    Bytes bytes;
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

    PixelFormat format(bool srgb = false) const;

    /// True if a texture that holds this map of `held` can stay, because the two bakes differ only in some tiles.
    bool can_update(const Atlas& held) const;
    /// Lists the tiles that differ from those of `held`. Without it, or unless can_update, it lists each level whole.
    std::vector<CopyRegion> regions(const Atlas* held = nullptr) const {
        std::vector<CopyRegion> list(list_regions(held, nullptr, 0));
        list_regions(held, list.data(), list.size());
        return list;
    }
    /// Does the same without allocating. It writes at most `capacity` regions, and returns how many there are.
    std::size_t list_regions(const Atlas* held, CopyRegion* out, std::size_t capacity) const;

    /// Copies a tile as RGBA8, top row first and without its gutter. Layout::tile_rect gives its size.
    /// It fails if the pixels are block-compressed, the tile or level does not exist, or `capacity` is too small.
    bool copy_tile(std::uint32_t tile, std::uint32_t level, void* out, std::size_t capacity) const;

private:
    explicit Pixels(std::shared_ptr<const detail::Levels> levels) : levels_(std::move(levels)) {}
    std::shared_ptr<const detail::Levels> levels_;
};

}  // namespace atlasbake
