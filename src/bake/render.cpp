// However a level is paged, it is stored as a stack of cell rows of equal size. A job is a band of those rows: it
// finishes each tile while that is in cache, and writes its own slice of every level.
#include "bake/render.hpp"

#include "bake/geometry.hpp"
#include "base/hash.hpp"
#include "image/block_codec.hpp"
#include "image/cells.hpp"

namespace atlasbake::bake {
namespace {

using base::u32;
using image::Texel;

/// Large enough that small tiles do not each cost a write per level.
constexpr std::uint64_t band_bytes = 512 << 10;

static_assert(max_tile_side <= image::max_fill_side);
static_assert(static_cast<int>(Encoding::astc) - 1 == static_cast<int>(image::BlockFormat::astc));

struct Sink {
    formats::ImageSpec spec;
    std::unique_ptr<formats::ImageWriter> writer;
};

/// It covers what decides the images and nothing else, so that renaming a block leaves them untouched.
std::uint64_t content_id(const Plan& plan, const Options& options) {
    const Layout& layout = plan.layout;
    base::Digest digest;
    digest.add(layout.tile_width, layout.tile_height, layout.gutter, layout.columns, layout.rows, layout.levels,
               layout.origin, options.encoding);
    if (options.encoding != Encoding::rgba8) digest.add(options.quality);
    for (const TileContent& tile : plan.tiling.tiles) digest.add(tile.hash());
    return digest.value();
}

/// One worker's memory.
class BandPainter {
public:
    BandPainter(const Plan& plan, const Options& options, Rendered& result)
        : plan_(plan), layout_(plan.layout), result_(result) {
        if (options.encoding != Encoding::rgba8)
            codec_.emplace(static_cast<image::BlockFormat>(u32(options.encoding) - 1), options.quality);
    }

    /// `sinks` are those of one map.
    void paint(std::span<const Sink> sinks, std::uint64_t first_row, std::uint64_t rows) {
        map_ = sinks[0].spec.map;
        plain_.spec = encoded_.spec = nullptr;
        for (const Sink& sink : sinks) band_for(sink).spec = &sink.spec;
        for (Band* band : {&plain_, &encoded_}) {
            for (std::uint32_t level = 0; band->spec != nullptr && level < layout_.levels; ++level) {
                band->levels[level].resize(rows * band->spec->row_bytes(level) / sizeof(Texel));
            }
        }

        for (std::uint64_t row = 0; row < rows; ++row) {
            const std::uint64_t on_page = (first_row + row) % layout_.rows;
            const std::uint64_t upright =
                first_row + row - on_page + (flipped() ? layout_.rows - 1 - on_page : on_page);
            for (std::uint32_t column = 0; column < layout_.columns; ++column)
                paint_cell(upright * layout_.columns + column, row, column);
        }

        for (const Sink& sink : sinks) {
            for (std::uint32_t level = 0; level < layout_.levels; ++level) {
                const auto& words = band_for(sink).levels[level];
                sink.writer->put_rows(level, first_row, base::bytes_of(words.data(), words.size()));
            }
        }
    }

private:
    struct Band {
        const formats::ImageSpec* spec = nullptr;  ///< null if no image wants it
        std::array<base::Buffer<Texel>, 16> levels;

        Texel* row(std::uint32_t level, std::uint64_t index) {
            return &levels[level][index * spec->row_bytes(level) / sizeof(Texel)];
        }
    };

    Band& band_for(const Sink& sink) { return sink.spec.encoding == Encoding::rgba8 ? plain_ : encoded_; }
    bool flipped() const { return layout_.origin == Origin::bottom_left; }

    void paint_cell(std::uint64_t tile, std::uint64_t row, std::uint32_t column) {
        const image::Size size{layout_.tile_width, layout_.tile_height};
        const bool vacant = tile >= layout_.tiles;
        const TileContent content = vacant ? TileContent{} : plan_.tiling.tiles[tile];
        if (vacant) blank_.resize(size.area());
        mips_.make(size, vacant ? blank_.data() : content.frames[u32(map_)]->texels, layout_.levels,
                   content.rules(map_));
        if (!vacant && map_ == Map::color) result_.mean_colors[tile] = mips_.mean_color();

        for (std::uint32_t level = 0; level < layout_.levels; ++level) {
            const image::CellStyle style{layout_.gutter >> level, content.wrap, flipped()};
            const image::Image& picture = mips_.level(level);
            const image::Size cell{picture.width() + 2 * style.gutter, picture.height() + 2 * style.gutter};
            if (plain_.spec != nullptr) {
                image::draw_cell(picture, style, plain_.row(level, row) + std::size_t{column} * cell.width,
                                 layout_.page_width(level));
            }
            if (encoded_.spec == nullptr) continue;

            cell_.resize(cell);
            image::draw_cell(picture, style, cell_.data(), cell.width);
            const std::size_t cell_bytes = base::divide_up(cell.width, 4U) * sizeof(image::BlockBytes);
            std::uint8_t* const blocks =
                reinterpret_cast<std::uint8_t*>(encoded_.row(level, row)) + column * cell_bytes;
            codec_->encode(cell_, content.cutoff != 0 ? image::Cutoff(content.cutoff).threshold : 0, blocks,
                           layout_.columns * cell_bytes);
            if (level != 0 || vacant || result_.squared_errors.empty()) continue;
            image::Image decoded(cell);
            codec_->decode(blocks, layout_.columns * cell_bytes, decoded);
            result_.squared_errors[tile] = image::squared_error(cell_, decoded);
        }
    }

    const Plan& plan_;
    const Layout& layout_;
    Rendered& result_;
    Map map_ = Map::color;
    image::MipMaker mips_;
    std::optional<image::BlockCodec> codec_;
    Band plain_, encoded_;
    image::Image cell_;
    std::vector<Texel> blank_;
};

}  // namespace

Rendered render(const Plan& plan, const Options& options, base::Staging& staging, const base::Workers& workers) {
    const Layout& layout = plan.layout;
    Rendered result{content_id(plan, options), std::vector<Texel>(layout.tiles), {}};
    if (options.verbose && options.encoding != Encoding::rgba8) result.squared_errors.resize(layout.tiles);

    const std::uint64_t rows = std::uint64_t{layout.rows} * layout.pages;
    const std::uint64_t row_bytes = layout.page_bytes(Encoding::rgba8, 0) / layout.rows;
    const std::uint64_t rows_per_band =
        std::clamp<std::uint64_t>(band_bytes / row_bytes, 1, base::divide_up<std::uint64_t>(rows, 4 * workers.count()));
    std::vector<BandPainter> painters;
    for (std::size_t worker = 0; worker < workers.count(); ++worker) painters.emplace_back(plan, options, result);

    const std::vector<formats::ImageSpec> specs = image_specs(layout, options);
    for (std::size_t first = 0; first < specs.size(); first += options.images.size()) {
        std::vector<Sink> sinks;
        for (const formats::ImageSpec& spec : std::span(specs).subspan(first, options.images.size())) {
            sinks.push_back({spec, formats::stage_image(spec, options.output, result.content_id, staging)});
        }
        workers.for_each("baking", base::divide_up(rows, rows_per_band), [&](std::size_t band, std::size_t worker) {
            painters[worker].paint(sinks, band * rows_per_band, std::min(rows_per_band, rows - band * rows_per_band));
        });
        for (const Sink& sink : sinks) sink.writer->finish(workers);
    }
    return result;
}

}  // namespace atlasbake::bake
