// Lists an image as the copies that fill a texture array, or that bring one up to date.
#include "atlasbake/pixels.hpp"
#include "containers.hpp"
#include "image_readers.hpp"
#include "manifest_layout.hpp"

namespace atlasbake {
namespace {

/// Returns values that are equal in two bakes if the texels at a tile's place are.
std::array<std::uint64_t, 3> tile_identity(const Atlas& atlas, std::uint32_t tile) {
    const TileSource source = atlas.tile_source(tile);
    const TexelRect cell = atlas.layout().cell_rect(tile);
    return {atlas.texture(source.texture).pixel_hash, std::uint64_t{source.step} << 32 | cell.page,
            std::uint64_t{cell.x} << 32 | cell.y};
}

}  // namespace

PixelFormat Pixels::format(bool srgb) const {
    const detail::EncodingCodes& codes = detail::codes_of(encoding());
    return {codes.vulkan[srgb ? 1 : 0], codes.gl[srgb ? 1 : 0], codes.dxgi[srgb ? 1 : 0]};
}

bool Pixels::can_update(const Atlas& held) const {
    // Two bakes of one method were made alike and lie alike, so they differ only in some tiles.
    const Atlas& atlas = *levels_->owner;
    const std::uint64_t method = detail::AtlasAccess::manifest(atlas).record.method_id;
    return method != 0 && method == detail::AtlasAccess::manifest(held).record.method_id &&
           held.image_count() == atlas.image_count() && held.bytes() == atlas.bytes() &&
           held.animation_map_file().empty() && atlas.animation_map_file().empty();
}

std::size_t Pixels::list_regions(const Atlas* held, CopyRegion* out, std::size_t capacity) const {
    const Layout& layout = levels_->layout;
    const bool is_whole = held == nullptr || !can_update(*held);
    const std::uint32_t side = encoding() == Encoding::rgba8 ? 1 : 4, unit_bytes = side * 4;
    const auto units = [&](std::uint32_t texels) { return std::size_t{(texels + side - 1) / side}; };
    std::size_t count = 0;
    for (std::uint32_t tile = 0; tile < (is_whole ? 1 : layout.tiles); ++tile) {
        if (!is_whole && tile < held->layout().tiles &&
            tile_identity(*held, tile) == tile_identity(*levels_->owner, tile))
            continue;
        for (std::uint32_t level = 0; level < layout.levels; ++level) {
            const std::uint32_t width = layout.page_width(level), height = layout.page_height(level);
            const TexelRect cell = is_whole ? TexelRect{0, 0, 0, width, height} : layout.cell_rect(tile, level);
            const std::uint32_t pages = is_whole ? layout.pages : 1;
            // Not every API can skip along a row, so a cell that is narrower than its page goes a row at a time.
            const std::uint32_t rows = cell.width == width ? cell.height : side;
            for (std::uint32_t y = cell.y; y < cell.y + cell.height; y += rows, ++count) {
                if (count >= capacity) continue;
                const std::size_t first = (cell.page * units(height) + y / side) * units(width) + cell.x / side;
                const Bytes bytes{detail::byte_at(levels_->bytes[level], first * unit_bytes),
                                  pages * units(rows) * units(cell.width) * unit_bytes};
                out[count] = {level, cell.page, pages, cell.x, y, cell.width, rows, bytes};
            }
        }
    }
    return count;
}

}  // namespace atlasbake
