// A job is a band of a placement's strips. It finishes each tile while that is in cache, and writes its own slice of
// every level.
#include "bake/render.hpp"

#include "bake/cell_painter.hpp"
#include "base/hash.hpp"

namespace atlasbake::bake {
namespace {

using image::Texel;

/// A band holds about this many bytes, so that small tiles do not each cost a write for every level.
constexpr std::uint64_t band_bytes = 128 << 10;

struct OpenImage {
    Encoding encoding;
    std::unique_ptr<formats::ImageWriter> writer;
};

struct Band {
    std::uint64_t first_strip = 0, strips = 0;
    std::span<const layout::Cell> cells;
};

/// Divides the pages into bands of strips. A band never ends inside a cell.
std::vector<Band> cut_bands(const layout::Placement& placement, std::size_t workers) {
    const Layout& layout = placement.layout;
    const std::uint64_t strips = std::uint64_t{placement.strips} * layout.pages;
    const std::uint64_t least =
        std::clamp<std::uint64_t>(band_bytes / (layout.page_bytes(Encoding::rgba8, 0) / placement.strips), 1,
                                  base::divide_up<std::uint64_t>(strips, 4 * workers));
    std::vector<Band> bands;
    auto next = placement.cells.begin();
    for (std::uint64_t start = 0, end = 0; start < strips; start = end) {
        const auto first = next;
        for (end = std::min(start + least, strips); next != placement.cells.end() && placement.strip_of(*next) < end;
             ++next)
            end = std::max(end,
                           placement.strip_of(*next) + next->rect.height / (layout.page_height() / placement.strips));
        bands.push_back({start, end - start, {first, next}});
    }
    return bands;
}

/// Sets the content id and the method id. They cover only what decides the pixels, so that renaming a block leaves the
/// images untouched.
void set_ids(const std::vector<textures::Tile>& tiles, const Layout& layout, const Rendering& rendering,
             Rendered& result) {
    base::Digest digest;
    digest.add(layout.tile_width, layout.tile_height, layout.gutter, layout.columns, layout.rows, layout.levels,
               layout.origin, encoding_of(rendering));
    if (encoding_of(rendering) != Encoding::rgba8) digest.add(rendering.effort);
    digest.add(rendering.filter, image::distance_method);
    if (layout.kind == LayoutKind::packed) digest.add(layout.page_width(), layout.page_height(), layout.pages);
    result.method_id = base::Digest(digest).add(layout.kind, textures::cache_method).value();
    for (const textures::Tile& tile : tiles) digest.add(tile.hash);
    result.content_id = digest.value();
}

/// Paints bands and hands them to the image writers. It keeps its working memory, so each worker has its own.
class BandPainter {
public:
    BandPainter(const std::vector<textures::Tile>& tiles, const layout::Placement& placement, CellPainter painter,
                Encoding encoding, Rendered& result)
        : tiles_(tiles),
          placement_(placement),
          layout_(placement.layout),
          painter_(std::move(painter)),
          result_(result) {
        encoded_.encoding = encoding;
    }

    void paint(Map map, std::span<const OpenImage> images, const Band& band) {
        plain_.wanted = encoded_.wanted = false;
        for (const OpenImage& image : images) {
            Slice& slice = slice_for(image);
            slice.wanted = true;
            for (std::uint32_t level = 0; level < layout_.levels; ++level)
                slice.levels[level].resize(band.strips * strip_bytes(slice, level) / sizeof(Texel));
        }
        if (layout_.kind == LayoutKind::packed) clear();

        for (const layout::Cell& cell : band.cells) {
            base::stop_if_interrupted();
            const std::uint64_t strip = placement_.strip_of(cell) - band.first_strip;
            const textures::Tile* const tile = cell.tile < tiles_.size() ? &tiles_[cell.tile] : nullptr;
            const CellFacts facts =
                painter_.paint(tile, map, {cell.rect.width, cell.rect.height},
                               {rows_in(plain_, strip, cell.rect.x), rows_in(encoded_, strip, cell.rect.x)});
            if (tile == nullptr || map != Map::color) continue;
            result_.mean_colors[cell.tile] = facts.mean_color;
            if (!result_.squared_errors.empty()) result_.squared_errors[cell.tile] = facts.squared_error;
        }

        for (const OpenImage& image : images) {
            for (std::uint32_t level = 0; level < layout_.levels; ++level) {
                const auto& words = slice_for(image).levels[level];
                image.writer->put(level, band.first_strip * strip_bytes(slice_for(image), level),
                                  base::bytes_of(words.data(), words.size()));
            }
        }
    }

private:
    struct Slice {
        Encoding encoding = Encoding::rgba8;
        bool wanted = false;
        std::array<base::Buffer<Texel>, 16> levels;
    };

    Slice& slice_for(const OpenImage& image) { return image.encoding == Encoding::rgba8 ? plain_ : encoded_; }

    std::uint64_t strip_bytes(const Slice& slice, std::uint32_t level) const {
        return layout_.page_bytes(slice.encoding, level) / placement_.strips;
    }

    std::array<CellRows, 16> rows_in(Slice& slice, std::uint64_t strip, std::uint32_t x) const {
        const bool is_plain = slice.encoding == Encoding::rgba8;
        const auto bytes = [&](std::size_t texels) {
            return is_plain ? texels * sizeof(Texel)
                            : base::divide_up<std::size_t>(texels, 4) * sizeof(image::BlockBytes);
        };
        std::array<CellRows, 16> rows{};
        for (std::uint32_t level = 0; slice.wanted && level < layout_.levels; ++level)
            rows[level] = {reinterpret_cast<std::uint8_t*>(slice.levels[level].data()) +
                               strip * strip_bytes(slice, level) + bytes(x >> level),
                           bytes(layout_.page_width(level))};
        return rows;
    }

    /// Fills the band with transparent black, which shows between packed cells. In BC7 and ASTC that takes a special
    /// block, since zeroes are not a valid one.
    void clear() {
        const std::array<Texel, 4> block =
            encoded_.encoding == Encoding::astc
                ? std::array<Texel, 4>{0xFFFFFDFC, 0xFFFFFFFF, 0, 0}
                : std::array<Texel, 4>{encoded_.encoding == Encoding::bc7 ? 0x40U : 0, 0, 0, 0};
        for (std::uint32_t level = 0; level < layout_.levels; ++level) {
            std::ranges::fill(plain_.levels[level], 0);
            for (std::size_t at = 0; at < encoded_.levels[level].size(); ++at)
                encoded_.levels[level][at] = block[at % 4];
        }
    }

    const std::vector<textures::Tile>& tiles_;
    const layout::Placement& placement_;
    const Layout& layout_;
    CellPainter painter_;
    Rendered& result_;
    Slice plain_, encoded_;
};

}  // namespace

Rendered render(const std::vector<textures::Tile>& tiles, const layout::Placement& placement, const packs::Stack& stack,
                const Rendering& rendering, const base::Workers& workers) {
    Rendered result{0, 0, rendering.filter, std::vector<Texel>(tiles.size()), {}};
    set_ids(tiles, placement.layout, rendering, result);
    if (rendering.measure_errors && encoding_of(rendering) != Encoding::rgba8)
        result.squared_errors.resize(tiles.size());

    const std::vector<Band> bands = cut_bands(placement, workers.count());
    const std::uint64_t method = cell_method(placement.layout, rendering);
    std::deque<BandPainter> painters;
    while (painters.size() < workers.count())
        painters.emplace_back(tiles, placement, CellPainter(placement.layout, stack, rendering, method),
                              encoding_of(rendering), result);

    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        std::vector<OpenImage> images;
        for (const formats::ImageSpec& spec : rendering.images) {
            if (spec.map == map) images.push_back({spec.encoding, rendering.open(spec, result.content_id)});
        }
        if (images.empty()) continue;
        workers.for_each("baking", bands.size(), [&](std::size_t band, std::size_t worker) {
            painters[worker].paint(map, images, bands[band]);
        });
        for (const OpenImage& image : images) image.writer->finish(workers);
    }
    return result;
}

}  // namespace atlasbake::bake
