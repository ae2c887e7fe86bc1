// Describes the geometry of an atlas. Tiles lie in cells, cells on pages, and pages in a texture array.
#pragma once

#include <cstddef>
#include <cstdint>

namespace atlasbake {

enum class LayoutKind : std::uint32_t { layers, grid, packed };
enum class Edge : std::uint32_t { clamp, wrap };
enum class Origin : std::uint32_t { bottom_left, top_left };
enum class MipFilter : std::uint32_t { nearest_mipmap_nearest, nearest_mipmap_linear, linear_mipmap_linear };
enum class Map : std::uint32_t { color, normal, specular };
enum class Container : std::uint32_t { ktx2, png, dds };
enum class Encoding : std::uint32_t { rgba8, bc7, bc3, astc };

/// Bounds a tile without its gutter, in the texture as uploaded. In either origin, u0 < u1 and v0 < v1.
struct UvRect {
    std::uint32_t page = 0;
    float u0 = 0, v0 = 0, u1 = 1, v1 = 1;
};

/// Bounds some texels of one level, counting rows in the order in which they are stored.
struct TexelRect {
    std::uint32_t page = 0;
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
};

struct Layout {
    LayoutKind kind = LayoutKind::layers;
    std::uint32_t tile_width = 0, tile_height = 0;  ///< In a packed layout this is the commonest size; see tile_rect.
    std::uint32_t gutter = 0;
    Edge edge = Edge::clamp;
    std::uint32_t columns = 1, rows = 1, pages = 0;
    std::uint32_t tiles = 0;
    std::uint32_t levels = 0;
    Origin origin = Origin::bottom_left;
    double alpha_cutoff = 0.5;
    /// The packs or --tile-size asked for this size. It is larger than the tile where a limit applied.
    std::uint32_t requested_tile_width = 0, requested_tile_height = 0;
    /// Two atlases have the same hash exactly when they have the same names at the same tiles and UV rectangles.
    std::uint64_t hash = 0;

    /// Only a packed layout uses this. It points into its Atlas, and so must not outlive it.
    struct Packing {
        std::uint32_t page_width = 0, page_height = 0;
        std::uint32_t alignment = 0;  ///< Every cell's place and size are multiples of this.
        std::uint32_t stride = 0;
        const void* rects = nullptr;  ///< Each tile has a TexelRect here, on the upright page.
    } packing{};

    std::uint32_t page_width(std::uint32_t level = 0) const;
    std::uint32_t page_height(std::uint32_t level = 0) const;
    std::uint64_t page_bytes(Encoding encoding, std::uint32_t level) const;
    /// Returns the size of all pages and levels together.
    std::uint64_t bytes(Encoding encoding) const;

    UvRect uv(std::uint32_t tile) const;
    /// A tile's rectangle leaves out the gutter, and its cell's rectangle includes it.
    TexelRect tile_rect(std::uint32_t tile, std::uint32_t level = 0) const;
    TexelRect cell_rect(std::uint32_t tile, std::uint32_t level = 0) const;
    /// Returns the first level whose tiles are at most `max_side` each way, or else the last. 0 means no limit.
    std::uint32_t level_for_tile_size(std::uint32_t max_side) const;
};

}  // namespace atlasbake
