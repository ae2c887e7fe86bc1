// From a number of tiles to a page and a rectangle for each (pixel rule 5).
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "atlasbake/layout.hpp"
#include "base/diagnostics.hpp"
#include "base/size.hpp"

namespace atlasbake::layout {

struct Request {
    LayoutKind kind = LayoutKind::layers;
    std::optional<std::uint32_t> levels{}, gutter{};
    Origin origin = Origin::bottom_left;
    Edge edge = Edge::clamp;
    Encoding encoding = Encoding::rgba8;
    bool maps = false;
    std::uint32_t max_extent = 8192;
    std::optional<std::uint32_t> max_tile_size{};
    std::optional<std::uint64_t> memory_budget{};
    MipFilter filter = MipFilter::nearest_mipmap_linear;
};

struct Cell {
    std::uint32_t tile = 0;  ///< past the last tile, it is blank
    TexelRect rect;          ///< with its gutter, at level 0
};

struct Placement {
    Layout layout;
    /// At every level, each page can be cut into this many equal strips without cutting a texel or a block.
    /// Only a packed cell lies in several.
    std::uint32_t strips = 1;
    std::vector<Cell> cells;                                ///< as they are stored, by their first strip
    std::shared_ptr<const std::vector<TexelRect>> rects{};  ///< what a packed layout points to

    std::uint64_t strip_of(const Cell& cell) const {
        return std::uint64_t{cell.rect.page} * strips + cell.rect.y / (layout.page_height() / strips);
    }
};

/// What one way of placing tiles decides. Each has a file, and placement.cpp lists them.
struct Arrangement {
    std::uint32_t (*gutter)(base::Size tile, const Request&);
    /// Fills in the levels and the cells of a page. Throws if --levels, --gutter or the encoding cannot hold.
    void (*shape)(Layout&, const Request&);
};

extern const Arrangement layers, grid;

/// The gutter and levels that suit the commonest size, with no place for any tile yet.
Layout plan_packing(base::Size commonest, const Request& request);
/// Each tile at its own size, which with its gutter and padding must fit --max-extent. A default chain is
/// shortened where it would pad the tiles too much.
Placement pack(Layout plan, std::span<const base::Size> tiles, const Request& request);
/// The side of the cell for a tile's side.
std::uint32_t packed_side(std::uint32_t side, const Layout& plan);

/// The longest side of a tile with its gutter.
std::uint32_t cell_side(base::Size tile, const Request& request);
/// A placement's layout alone, which is quick to find.
Layout measure(base::Size tile, std::uint64_t tiles, const Request& request);
Placement place(const Layout& layout);

/// With every map.
std::uint64_t gpu_bytes(const Layout& layout, const Request& request);

// Which tile size the limits allow.

inline constexpr std::uint64_t max_output_bytes = 16ULL << 30;

struct LimitedSize {
    base::Size size;
    std::string limit{};  ///< the last one that halved it, as the user would name it
};

/// Halves the size until --max-tile-size and --max-extent hold. Throws if that many frames would be too much work.
LimitedSize limit_tile_size(base::Size requested, std::uint64_t frames, const Request& request);

/// Halves the size until this many tiles fit --memory-budget. Throws if no size does.
base::Size fit_budget(base::Size tile, std::uint64_t tiles, const Request& request);

}  // namespace atlasbake::layout
