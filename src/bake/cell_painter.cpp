#include "bake/cell_painter.hpp"

#include <bit>

#include "base/hash.hpp"
#include "image/cells.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::bake {

static_assert(detail::max_tile_side <= image::max_fill_side);
static_assert(static_cast<int>(Encoding::astc) - 1 == static_cast<int>(image::BlockFormat::astc));
static_assert(static_cast<int>(MipFilter::linear_mipmap_linear) ==
              static_cast<int>(image::MipFilter::linear_mipmap_linear));

Encoding encoding_of(const Rendering& rendering) {
    return std::ranges::max(rendering.images, {}, &formats::ImageSpec::encoding).encoding;
}

std::uint64_t cell_method(const Layout& layout, const Rendering& rendering) {
    base::Digest digest;
    digest.add(textures::Work::tile, layout.gutter, layout.levels, layout.origin, encoding_of(rendering),
               rendering.effort, rendering.filter, image::distance_method);
    if (encoding_of(rendering) != Encoding::astc || rendering.cache == nullptr) return digest.value();
    // That encoder is a library which cannot be asked its version, so it is known by its work.
    image::Image sample({16, 16});
    for (std::uint32_t at = 0; at < sample.size().area(); ++at)
        sample.data()[at] = at * at * 0x9E3779B1U >> at / 64 * 2 | at * 0x010203;
    std::array<std::uint8_t, 256> blocks{};
    image::BlockCodec(image::BlockFormat::astc, rendering.effort).encode(sample, 0, blocks.data(), 64);
    return digest.add(base::as_text(blocks)).value();
}

CellPainter::CellPainter(const Layout& layout, const packs::Stack& stack, const Rendering& rendering,
                         std::uint64_t method)
    : layout_(layout), rendering_(rendering), method_(method), reader_(stack) {
    if (const Encoding encoding = encoding_of(rendering); encoding != Encoding::rgba8)
        codec_.emplace(static_cast<image::BlockFormat>(base::u32(encoding) - 1), rendering.effort);
}

void CellPainter::make_mips(const textures::Tile* tile, Map map, base::Size cell, std::uint32_t levels) {
    const textures::TileContent content = tile != nullptr ? tile->content : textures::TileContent{};
    image::PixelRules rules = content.rules(map);
    rules.viewing.filter = static_cast<image::MipFilter>(rendering_.filter);
    base::Size size = tile != nullptr ? tile->size : cell;
    if (tile == nullptr) {
        tile_.resize(cell);
        std::ranges::fill(tile_.texels(), 0);
    }
    const image::Texel* texels = tile != nullptr ? reader_.read(content, map, size).data() : tile_.data();
    wraps_ = content.wrap;
    gutter_ = tile != nullptr ? layout_.gutter : 0;

    // An odd size would split texels further down, so the mips are those of its whole cell, padding and all.
    const auto halves = [&](std::uint32_t side) {
        return std::has_single_bit(side) || side % (1U << (layout_.levels - 1)) == 0;
    };
    const bool is_padded = layout_.kind == LayoutKind::packed && !(halves(size.width) && halves(size.height));
    if (is_padded) {
        mips_.make(size, texels, 1, rules);
        mean_color_ = mips_.mean_color();
        cell_.resize(cell);
        image::draw_cell(mips_.level(0), {std::exchange(gutter_, 0), wraps_, false, cell}, cell_.data(), cell.width);
        std::tie(size, texels) = std::pair(cell, cell_.data());
    }
    levels_made_ = std::min(levels, base::u32(std::bit_width(std::max(size.width, size.height))));
    mips_.make(size, texels, levels_made_, rules);
    if (!is_padded) mean_color_ = mips_.mean_color();
}

void CellPainter::draw(std::uint32_t level, base::Size cell, image::Texel* out, std::size_t stride) const {
    image::draw_cell(mips_.level(std::min(level, levels_made_ - 1)),
                     {gutter_ >> level, wraps_, layout_.origin == Origin::bottom_left, cell.at_level(level)}, out,
                     stride);
}

void CellPainter::for_each_row(base::Size cell, const CellTargets& targets,
                               const std::function<void(std::uint8_t*, std::size_t)>& visit) const {
    for (std::uint32_t level = 0; level < layout_.levels; ++level) {
        const auto [width, height] = cell.at_level(level);
        const CellRows &plain = targets.plain[level], &encoded = targets.encoded[level];
        for (std::uint32_t y = 0; plain.first != nullptr && y < height; ++y)
            visit(plain.first + y * plain.stride, width * sizeof(image::Texel));
        for (std::uint32_t y = 0; encoded.first != nullptr && 4 * y < height; ++y)
            visit(encoded.first + y * encoded.stride, base::divide_up(width, 4U) * sizeof(image::BlockBytes));
    }
}

CellFacts CellPainter::paint(const textures::Tile* tile, Map map, base::Size cell, const CellTargets& targets) {
    const bool is_plain = targets.plain[0].first != nullptr, is_encoded = targets.encoded[0].first != nullptr;
    textures::Cache* const cache =
        tile != nullptr && rendering_.cache != nullptr && (is_encoded || rendering_.cache->is_in_memory())
            ? rendering_.cache
            : nullptr;
    const std::uint64_t key = cache == nullptr ? 0
                                               : base::Digest()
                                                     .add(method_, tile->hash, map, tile->size.width, tile->size.height,
                                                          cell.width, cell.height, layout_.kind, is_plain, is_encoded)
                                                     .value();
    CellFacts facts;
    std::size_t size = sizeof facts.mean_color;
    if (cache != nullptr) for_each_row(cell, targets, [&](std::uint8_t*, std::size_t bytes) { size += bytes; });

    const bool is_known = cache != nullptr && cache->find(textures::Work::tile, key, entry_) && entry_.size() == size;
    if (is_known) {
        const char* next = entry_.data();
        const auto take = [&](std::uint8_t* row, std::size_t bytes) {
            std::memcpy(row, std::exchange(next, next + bytes), bytes);
        };
        take(reinterpret_cast<std::uint8_t*>(&facts.mean_color), sizeof facts.mean_color);
        for_each_row(cell, targets, take);
    } else {
        make_mips(tile, map, cell, layout_.levels);
        facts.mean_color = mean_color_;
        const std::uint32_t threshold =
            tile != nullptr && tile->content.cutoff != 0 ? image::Cutoff(tile->content.cutoff).threshold : 0;
        for (std::uint32_t level = 0; level < layout_.levels; ++level) {
            if (is_plain)
                draw(level, cell, reinterpret_cast<image::Texel*>(targets.plain[level].first),
                     targets.plain[level].stride / sizeof(image::Texel));
            if (!is_encoded) continue;
            cell_.resize(cell.at_level(level));
            draw(level, cell, cell_.data(), cell_.width());
            codec_->encode(cell_, threshold, targets.encoded[level].first, targets.encoded[level].stride);
        }
    }
    if (cache != nullptr && !is_known) {
        entry_ = base::as_text(base::bytes_of(&facts.mean_color));
        for_each_row(cell, targets, [&](const std::uint8_t* row, std::size_t bytes) {
            entry_ += base::as_text({row, bytes});
        });
        cache->keep(key, entry_);
    }

    if (!rendering_.measure_errors || !is_encoded || tile == nullptr) return facts;
    if (is_known) make_mips(tile, map, cell, 1);
    image::Image source(cell), decoded(cell);
    draw(0, cell, source.data(), cell.width);
    codec_->decode(targets.encoded[0].first, targets.encoded[0].stride, decoded);
    facts.squared_error = image::squared_error(source, decoded);
    return facts;
}

}  // namespace atlasbake::bake
