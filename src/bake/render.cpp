// A job is a band of a placement's strips. It finishes each tile while that is in cache, and writes its own slice of
// every level.
#include "bake/render.hpp"

#include "base/hash.hpp"
#include "image/block_codec.hpp"
#include "image/cells.hpp"
#include "runtime/manifest_layout.hpp"
#include "textures/tile_reader.hpp"

namespace atlasbake::bake {
namespace {

using base::u32;
using image::Texel;

/// Large enough that small tiles do not each cost a write per level.
constexpr std::uint64_t band_bytes = 128 << 10;

static_assert(detail::max_tile_side <= image::max_fill_side);
static_assert(static_cast<int>(Encoding::astc) - 1 == static_cast<int>(image::BlockFormat::astc));

static_assert(static_cast<int>(MipFilter::linear_mipmap_linear) ==
              static_cast<int>(image::MipFilter::linear_mipmap_linear));

struct OpenImage {
    Encoding encoding;
    std::unique_ptr<formats::ImageWriter> writer;
};

/// The colour map's, where a PNG does not stand in for it.
Encoding encoding_of(const Rendering& rendering) {
    return std::ranges::max(rendering.images, {}, &formats::ImageSpec::encoding).encoding;
}

/// It covers what decides the images and nothing else, so that renaming a block leaves them untouched.
std::uint64_t content_id(const std::vector<textures::Tile>& tiles, const Layout& layout, const Rendering& rendering) {
    base::Digest digest;
    digest.add(layout.tile_width, layout.tile_height, layout.gutter, layout.columns, layout.rows, layout.levels,
               layout.origin, encoding_of(rendering));
    if (encoding_of(rendering) != Encoding::rgba8) digest.add(rendering.effort);
    if (rendering.filter != MipFilter::nearest_mipmap_nearest) digest.add(rendering.filter, image::distance_method);
    for (const textures::Tile& tile : tiles) digest.add(tile.hash);
    return digest.value();
}

/// One worker's memory.
class BandPainter {
public:
    BandPainter(const std::vector<textures::Tile>& tiles, const layout::Placement& placement, const packs::Stack& stack,
                const Rendering& rendering, Rendered& result)
        : tiles_(tiles),
          placement_(placement),
          layout_(placement.layout),
          filter_(static_cast<image::MipFilter>(rendering.filter)),
          result_(result),
          reader_(stack, {layout_.tile_width, layout_.tile_height}) {
        encoded_.encoding = encoding_of(rendering);
        if (encoded_.encoding != Encoding::rgba8)
            codec_.emplace(static_cast<image::BlockFormat>(u32(encoded_.encoding) - 1), rendering.effort);
    }

    void paint(Map map, std::span<const OpenImage> images, std::uint64_t first_strip, std::uint64_t strips) {
        plain_.wanted = encoded_.wanted = false;
        for (const OpenImage& image : images) {
            Band& band = band_for(image);
            band.wanted = true;
            for (std::uint32_t level = 0; level < layout_.levels; ++level)
                band.levels[level].resize(strips * strip_bytes(band, level) / sizeof(Texel));
        }

        const auto strip_of = [&](const layout::Cell& cell) { return placement_.strip_of(cell); };
        for (auto cell = std::ranges::lower_bound(placement_.cells, first_strip, {}, strip_of);
             cell != placement_.cells.end() && strip_of(*cell) < first_strip + strips; ++cell) {
            base::stop_if_interrupted();
            paint_cell(map, *cell, strip_of(*cell) - first_strip);
        }

        for (const OpenImage& image : images) {
            for (std::uint32_t level = 0; level < layout_.levels; ++level) {
                const auto& words = band_for(image).levels[level];
                image.writer->put(level, first_strip * strip_bytes(band_for(image), level),
                                  base::bytes_of(words.data(), words.size()));
            }
        }
    }

private:
    struct Band {
        Encoding encoding = Encoding::rgba8;
        bool wanted = false;
        std::array<base::Buffer<Texel>, 16> levels;
    };

    Band& band_for(const OpenImage& image) { return image.encoding == Encoding::rgba8 ? plain_ : encoded_; }

    std::uint64_t strip_bytes(const Band& band, std::uint32_t level) const {
        return layout_.page_bytes(band.encoding, level) / placement_.strips;
    }

    void paint_cell(Map map, const layout::Cell& cell, std::uint64_t strip) {
        const image::Size size{layout_.tile_width, layout_.tile_height};
        const bool vacant = cell.tile >= tiles_.size();
        const textures::TileContent content = vacant ? textures::TileContent{} : tiles_[cell.tile].content;
        if (vacant) blank_.resize(size.area());
        image::PixelRules rules = content.rules(map);
        rules.viewing.filter = filter_;
        mips_.make(size, vacant ? blank_.data() : reader_.read(content, map).data(), layout_.levels, rules);
        if (!vacant && map == Map::color) result_.mean_colors[cell.tile] = mips_.mean_color();

        for (std::uint32_t level = 0; level < layout_.levels; ++level) {
            const image::CellStyle style{layout_.gutter >> level, content.wrap, layout_.origin == Origin::bottom_left};
            const std::size_t width = layout_.page_width(level);
            const std::size_t x = cell.rect.x >> level;
            const std::size_t y = cell.rect.y % (layout_.page_height() / placement_.strips) >> level;
            const auto start = [&](Band& band) {
                return &band.levels[level][strip * strip_bytes(band, level) / sizeof(Texel)];
            };
            if (plain_.wanted) image::draw_cell(mips_.level(level), style, start(plain_) + y * width + x, width);
            if (!encoded_.wanted) continue;

            cell_.resize(image::Size{cell.rect.width, cell.rect.height}.at_level(level));
            image::draw_cell(mips_.level(level), style, cell_.data(), cell_.width());
            const std::size_t stride = base::divide_up<std::size_t>(width, 4) * sizeof(image::BlockBytes);
            auto* const blocks =
                reinterpret_cast<std::uint8_t*>(start(encoded_)) + y / 4 * stride + x / 4 * sizeof(image::BlockBytes);
            codec_->encode(cell_, content.cutoff != 0 ? image::Cutoff(content.cutoff).threshold : 0, blocks, stride);
            if (level != 0 || vacant || result_.squared_errors.empty()) continue;
            image::Image decoded(cell_.size());
            codec_->decode(blocks, stride, decoded);
            result_.squared_errors[cell.tile] = image::squared_error(cell_, decoded);
        }
    }

    const std::vector<textures::Tile>& tiles_;
    const layout::Placement& placement_;
    const Layout& layout_;
    image::MipFilter filter_;
    Rendered& result_;
    textures::TileReader reader_;
    image::MipMaker mips_;
    std::optional<image::BlockCodec> codec_;
    Band plain_, encoded_;
    image::Image cell_;
    std::vector<Texel> blank_;
};

}  // namespace

Rendered render(const std::vector<textures::Tile>& tiles, const layout::Placement& placement, const packs::Stack& stack,
                const Rendering& rendering, const base::Workers& workers) {
    const Layout& layout = placement.layout;
    Rendered result{content_id(tiles, layout, rendering), rendering.filter, std::vector<Texel>(tiles.size()), {}};
    if (rendering.measure_errors && encoding_of(rendering) != Encoding::rgba8)
        result.squared_errors.resize(tiles.size());

    const std::uint64_t strips = std::uint64_t{placement.strips} * layout.pages;
    const std::uint64_t per_band =
        std::clamp<std::uint64_t>(band_bytes / (layout.page_bytes(Encoding::rgba8, 0) / placement.strips), 1,
                                  base::divide_up<std::uint64_t>(strips, 4 * workers.count()));
    std::deque<BandPainter> painters;
    while (painters.size() < workers.count()) painters.emplace_back(tiles, placement, stack, rendering, result);

    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        std::vector<OpenImage> images;
        for (const formats::ImageSpec& spec : rendering.images) {
            if (spec.map == map) images.push_back({spec.encoding, rendering.open(spec, result.content_id)});
        }
        if (images.empty()) continue;
        workers.for_each("baking", base::divide_up(strips, per_band), [&](std::size_t band, std::size_t worker) {
            painters[worker].paint(map, images, band * per_band, std::min(per_band, strips - band * per_band));
        });
        for (const OpenImage& image : images) image.writer->finish(workers);
    }
    return result;
}

}  // namespace atlasbake::bake
