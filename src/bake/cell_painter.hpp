// Makes every level of one cell: its tile's mips inside their gutter, plain and encoded.
#pragma once

#include "bake/render.hpp"
#include "image/block_codec.hpp"
#include "textures/tile_reader.hpp"

namespace atlasbake::bake {

/// Where one level of a cell is written: its first byte, and the distance between its rows of texels or blocks.
struct CellRows {
    std::uint8_t* first = nullptr;
    std::size_t stride = 0;
};

/// Both arrays are indexed by level. An array whose level 0 is null is not written.
struct CellTargets {
    std::array<CellRows, 16> plain{}, encoded{};
};

struct CellFacts {
    image::Texel mean_color = 0;
    std::uint64_t squared_error = 0;  ///< the encoding error of level 0, if that is measured
};

/// Returns the colour map's block encoding, or RGBA8 if no image has one.
Encoding encoding_of(const Rendering& rendering);
/// Returns a hash of everything that decides a cell's bytes, except for the tile itself.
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

    // These describe the tile that is being painted.
    image::MipMaker mips_;
    std::uint32_t levels_made_ = 0, gutter_ = 0;
    bool wraps_ = false;
    image::Texel mean_color_ = 0;
};

}  // namespace atlasbake::bake
