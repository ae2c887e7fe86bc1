// Makes every level of one cell: its tile's mips inside their gutter, plain and encoded.
#pragma once

#include "bake/render.hpp"
#include "image/block_codec.hpp"
#include "textures/tile_reader.hpp"

namespace atlasbake::bake {

/// The first byte of a cell at one level, in rows of texels or of blocks that are `stride` bytes apart.
struct CellRows {
    std::uint8_t* first = nullptr;
    std::size_t stride = 0;
};

/// By level. One whose first level is null is not wanted.
struct CellTargets {
    std::array<CellRows, 16> plain{}, encoded{};
};

struct CellFacts {
    image::Texel mean_color = 0;
    std::uint64_t squared_error = 0;  ///< of level 0, if that is measured
};

/// The colour map's, where a PNG does not stand in for it.
Encoding encoding_of(const Rendering& rendering);
/// Of all but the tile itself that decides a cell's bytes.
std::uint64_t cell_method(const Layout& layout, const Rendering& rendering);

/// Keeps its working memory, so give each worker its own.
class CellPainter {
public:
    CellPainter(const Layout& layout, const packs::Stack& stack, const Rendering& rendering, std::uint64_t method);

    /// A null tile is blank.
    CellFacts paint(const textures::Tile* tile, Map map, base::Size cell, const CellTargets& targets);

private:
    void make_mips(const textures::Tile* tile, Map map, base::Size cell, std::uint32_t levels);
    void draw(std::uint32_t level, base::Size cell, image::Texel* out, std::size_t stride) const;
    /// Calls `visit` with each row that the targets have for the cell.
    void for_each_row(base::Size cell, const CellTargets& targets,
                      const std::function<void(std::uint8_t*, std::size_t)>& visit) const;

    const Layout& layout_;
    const Rendering& rendering_;
    std::uint64_t method_;
    textures::TileReader reader_;
    std::optional<image::BlockCodec> codec_;
    image::Image tile_, cell_;
    std::string entry_;

    // Of the tile in hand:
    image::MipMaker mips_;
    std::uint32_t levels_made_ = 0, gutter_ = 0;
    bool wraps_ = false;
    image::Texel mean_color_ = 0;
};

}  // namespace atlasbake::bake
