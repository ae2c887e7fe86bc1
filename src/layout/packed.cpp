// Pages of tiles at their own sizes. All is reckoned in units of the alignment, at which no two tiles share a texel.
#include <bit>
#include <cmath>
#include <set>
#include <utility>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "layout/placement.hpp"

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
// The rectangles come sorted. qsort would order equal ones as each C library likes.
#define STBRP_SORT(rects, count, size, compare) ((void)(compare))
#include <stb_rect_pack.h>

namespace atlasbake::layout {
namespace {

struct Attempt {
    base::Size page;  ///< as much of it as is used
    std::vector<std::vector<stbrp_rect>> pages{};

    std::uint64_t area() const { return page.area() * pages.size(); }
    std::pair<std::size_t, std::uint64_t> cost() const { return {pages.size(), area()}; }
};

Attempt fill_pages(std::vector<stbrp_rect> waiting, base::Size page) {
    Attempt attempt;
    std::vector<stbrp_node> nodes(page.width);
    while (!waiting.empty()) {
        stbrp_context context;
        stbrp_init_target(&context, static_cast<int>(page.width), static_cast<int>(page.height), nodes.data(),
                          static_cast<int>(nodes.size()));
        stbrp_pack_rects(&context, waiting.data(), static_cast<int>(waiting.size()));
        const auto left = std::stable_partition(waiting.begin(), waiting.end(),
                                                [](const stbrp_rect& rect) { return rect.was_packed != 0; });
        for (const stbrp_rect& rect : attempt.pages.emplace_back(waiting.begin(), left))
            attempt.page = {std::max(attempt.page.width, base::u32(rect.x + rect.w)),
                            std::max(attempt.page.height, base::u32(rect.y + rect.h))};
        waiting.erase(waiting.begin(), left);
    }
    return attempt;
}

/// Packs the rectangles into the fewest and smallest pages that it finds. It tries a few widths near the square, and
/// more while the area is over `enough`. If there are several pages, it then lowers them until one more would be
/// needed.
Attempt smallest_pages(const std::vector<stbrp_rect>& rects, std::uint32_t most, std::uint64_t enough,
                       const base::Workers& workers) {
    std::uint64_t area = 0;
    base::Size largest;
    for (const stbrp_rect& rect : rects) {
        area += std::uint64_t{base::u32(rect.w)} * base::u32(rect.h);
        largest = {std::max(largest.width, base::u32(rect.w)), std::max(largest.height, base::u32(rect.h))};
    }
    const auto square = base::u32(std::ceil(std::sqrt(static_cast<double>(area))));
    std::set<std::uint32_t> widths;
    // Many tiles fill any width well, and are slow to try.
    for (std::uint32_t step = 0; step < (rects.size() < 5000 ? 6U : 1U); ++step) {
        widths.insert(
            std::clamp((base::divide_up(square, largest.width) + step / 2) * largest.width, largest.width, most));
        if (step % 2 != 0) widths.insert(std::clamp(square + step * square / 16, largest.width, most));
    }
    const std::vector<std::uint32_t> tried(widths.begin(), widths.end());
    std::vector<Attempt> attempts(tried.size());
    workers.for_each("packing", tried.size(), [&](std::size_t index, std::size_t) {
        attempts[index] = fill_pages(rects, {tried[index], most});
    });
    Attempt best = std::move(*std::ranges::min_element(attempts, {}, &Attempt::cost));
    for (std::uint32_t width = std::max(largest.width, square / 2);
         best.pages.size() == 1 && best.area() > enough && width <= std::min(3 * square, most);
         width += square / 16 + 1) {
        Attempt attempt = fill_pages(rects, {width, most});
        if (attempt.cost() < best.cost()) best = std::move(attempt);
    }
    std::uint32_t low = std::max(largest.height, base::u32(area / best.pages.size() / best.page.width));
    while (best.pages.size() > 1 && low + low / 64 < best.page.height) {
        const std::uint32_t middle = (low + best.page.height) / 2;
        Attempt attempt = fill_pages(rects, {best.page.width, middle});
        if (attempt.pages.size() <= best.pages.size()) {
            best = std::move(attempt);
        } else {
            low = middle + 1;
        }
    }
    return best;
}

/// True if no option calls for a gutter. One that lasts down to 2x2 would take four times the area, and the default
/// filter needs none, since the cells are aligned.
bool omits_gutter(const Request& request) {
    return !request.gutter && !request.levels && request.edge == Edge::clamp &&
           request.filter != MipFilter::linear_mipmap_linear;
}

/// Drops mip levels, each of which halves the alignment, until the padding is at most 30% of the tiles' area or one
/// mebibyte.
void limit_padding(Layout& plan, std::span<const base::Size> tiles, std::uint64_t own_area) {
    const std::uint64_t allowed = own_area + std::max<std::uint64_t>(own_area * 3 / 10, 1 << 18);
    for (; plan.levels > 1; --plan.levels, plan.packing.alignment /= 2) {
        std::uint64_t padded = 0;
        for (const base::Size tile : tiles)
            padded += std::uint64_t{packed_side(tile.width, plan)} * packed_side(tile.height, plan);
        if (padded <= allowed) return;
    }
}

}  // namespace

Layout plan_packing(base::Size commonest, const Request& request) {
    const std::uint32_t gutter = omits_gutter(request) ? 0 : grid.gutter(commonest, request);
    Layout plan{LayoutKind::packed, commonest.width, commonest.height, gutter, request.edge};
    plan.origin = request.origin;
    const std::uint32_t block = request.encoding == Encoding::rgba8 ? 1 : 4;
    const auto whole_gutters = base::u32(std::countr_zero(plan.gutter | 1U << 13)) + 1;
    // Blocks end the chain where they would pad the commonest cell.
    const int usual =
        block == 1 ? static_cast<int>(std::bit_width(std::max(commonest.width, commonest.height)))
                   : std::countr_zero((commonest.width + 2 * plan.gutter) | (commonest.height + 2 * plan.gutter)) - 1;
    // A level past 2x2 would double the alignment, and with it the padding of every odd size.
    const int down_to_two = static_cast<int>(std::bit_width(std::min(commonest.width, commonest.height))) - 1;
    const int wanted = omits_gutter(request) ? std::min(usual, down_to_two) : usual;
    plan.levels = request.levels.value_or(std::clamp(base::u32(std::max(wanted, 1)), 1U, whole_gutters));
    if (plan.levels > whole_gutters) {
        base::fail(
            base::Code::impossible_layout, {},
            base::format("--levels {} cannot hold, since a gutter of {} has {}; ask for fewer, or leave out --gutter",
                         plan.levels, plan.gutter, base::counted(whole_gutters, "level")));
    }
    plan.packing.alignment = block << (plan.levels - 1);
    return plan;
}

std::uint32_t packed_side(std::uint32_t side, const Layout& plan) {
    return base::divide_up(side + 2 * plan.gutter, plan.packing.alignment) * plan.packing.alignment;
}

Placement pack(Layout plan, std::span<const base::Size> tiles, const Request& request, const base::Workers& workers) {
    std::uint64_t own_area = 0;
    for (const base::Size tile : tiles) own_area += tile.area();
    if (omits_gutter(request)) limit_padding(plan, tiles, own_area);
    const std::uint32_t unit = plan.packing.alignment;
    std::vector<stbrp_rect> rects(tiles.size());
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        rects[tile].id = static_cast<int>(tile);
        rects[tile].w = static_cast<stbrp_coord>(packed_side(tiles[tile].width, plan) / unit);
        rects[tile].h = static_cast<stbrp_coord>(packed_side(tiles[tile].height, plan) / unit);
    }
    std::ranges::stable_sort(rects, std::greater(), [](const stbrp_rect& rect) { return std::pair(rect.h, rect.w); });
    const std::uint64_t enough = plan.gutter == 0 ? own_area * 135 / 100 / unit / unit : UINT64_MAX;
    const Attempt packed = smallest_pages(rects, request.max_extent / unit, enough, workers);

    const auto places = std::make_shared<std::vector<TexelRect>>(tiles.size());
    for (std::uint32_t page = 0; page < packed.pages.size(); ++page) {
        for (const stbrp_rect& rect : packed.pages[page])
            (*places)[rect.id] = {page, rect.x * unit + plan.gutter, rect.y * unit + plan.gutter, tiles[rect.id].width,
                                  tiles[rect.id].height};
    }
    plan.tiles = base::u32(tiles.size());
    plan.pages = base::u32(packed.pages.size());
    plan.packing = {packed.page.width * unit, packed.page.height * unit, unit, sizeof(TexelRect), places->data()};
    Placement placement = place(plan);
    placement.rects = places;
    return placement;
}

}  // namespace atlasbake::layout
