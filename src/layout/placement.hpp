// Gives each tile a page and a rectangle (rule 5 of docs/reference/pixels.md).
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "atlasbake/layout.hpp"
#include "base/diagnostics.hpp"
#include "base/size.hpp"
#include "base/workers.hpp"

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
    std::uint32_t tile = 0;  ///< A cell past the last tile is blank.
    TexelRect rect;          ///< It includes the gutter, and is measured at level 0.
};

struct Placement {
    Layout layout;
    /// At every level, each page can be cut into this many equal strips without cutting a texel or a block.
    /// Only a packed cell can lie in several strips.
    std::uint32_t strips = 1;
    std::vector<Cell> cells;                                ///< They are sorted by their first strip.
    std::shared_ptr<const std::vector<TexelRect>> rects{};  ///< A packed layout points into these.

    std::uint64_t strip_of(const Cell& cell) const {
        return std::uint64_t{cell.rect.page} * strips + cell.rect.y / (layout.page_height() / strips);
    }
};

/// Holds the decisions that differ between layers and a grid. Each has a file, and placement.cpp lists them.
struct Arrangement {
    std::uint32_t (*gutter)(base::Size tile, const Request&);
    /// Fills in the levels and the cells of a page. Throws if --levels, --gutter or the encoding cannot hold.
    void (*shape)(Layout&, const Request&);
};

extern const Arrangement layers, grid;

/// Chooses the gutter and levels that suit the commonest size, and places no tile yet.
Layout plan_packing(base::Size commonest, const Request& request);
/// Places each tile at its own size, which with its gutter and padding must fit --max-extent. A default mip chain is
/// shortened where it would pad the tiles too much.
Placement pack(Layout plan, std::span<const base::Size> tiles, const Request& request, const base::Workers& workers);
/// Returns the length that a tile's side takes on a packed page, with its gutter and padding.
std::uint32_t packed_side(std::uint32_t side, const Layout& plan);

/// Returns the longest side of a tile with its gutter.
std::uint32_t cell_side(base::Size tile, const Request& request);
/// Works out the layout without listing its cells, which is quick.
Layout measure(base::Size tile, std::uint64_t tiles, const Request& request);
Placement place(const Layout& layout);

/// Counts the material maps too, if the request has them.
std::uint64_t gpu_bytes(const Layout& layout, const Request& request);

inline constexpr std::uint64_t max_output_bytes = 16ULL << 30;

struct LimitedSize {
    base::Size size;
    std::string limit{};  ///< This names the last limit that halved the size, as the user would.
};

/// Halves the size until --max-tile-size and --max-extent hold. Throws if that many frames would be too much work.
LimitedSize limit_tile_size(base::Size requested, std::uint64_t frames, const Request& request);

/// Halves the size until this many tiles fit --memory-budget. Throws if no size does.
base::Size fit_budget(base::Size tile, std::uint64_t tiles, const Request& request);

}  // namespace atlasbake::layout
