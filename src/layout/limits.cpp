#include "layout/placement.hpp"

#include "base/strings.hpp"
#include "runtime/manifest_layout.hpp"

namespace atlasbake::layout {

using base::Code;
using base::Size;

constexpr Size smallest{1, 1};

LimitedSize limit_tile_size(Size requested, std::uint64_t frames, const Request& request) {
    const auto fitted_bytes = [&](Size size) { return frames * size.area() * 4; };
    const auto broken_limit = [&](Size size) -> std::string {
        const std::uint32_t side = std::max(size.width, size.height);
        if (side > request.max_tile_size.value_or(side))
            return base::format("--max-tile-size {}", *request.max_tile_size);
        if (cell_side(size, request) > request.max_extent) return base::format("--max-extent {}", request.max_extent);
        if (side > detail::max_tile_side) return base::format("the limit of {} px", detail::max_tile_side);
        return request.memory_budget && fitted_bytes(size) > max_output_bytes ? "--memory-budget" : "";
    };

    Size tile = requested;
    std::string reason;
    for (std::string limit; !(limit = broken_limit(tile)).empty(); tile = tile.at_level(1)) {
        if (tile == smallest)
            base::fail(Code::impossible_layout, {},
                       base::format("not even one texel with its gutter fits {}; raise it", limit));
        reason = limit;
    }
    if (fitted_bytes(tile) > max_output_bytes) {
        base::fail(Code::limit_exceeded, {},
                   base::format("{} of {} take {} and the limit is {}; set --max-tile-size or --memory-budget",
                                base::counted(frames, "frame"), base::dimensions(tile),
                                base::byte_size(fitted_bytes(tile)), base::byte_size(max_output_bytes)));
    }
    return {tile, reason};
}

Size fit_budget(Size tile, std::uint64_t tiles, const Request& request) {
    std::uint64_t bytes = gpu_bytes(measure(tile, tiles, request), request);
    while (bytes > request.memory_budget.value_or(bytes)) {
        const Size half = tile.at_level(1);
        base::Diagnostics obstacles;
        if (tile == smallest ||
            !base::attempt(obstacles, [&] { bytes = gpu_bytes(measure(half, tiles, request), request); })) {
            base::fail(
                Code::impossible_layout, {},
                base::format("{} tiles of {} take {}, --memory-budget is {}, and they cannot be halved{}", tiles,
                             base::dimensions(tile), base::byte_size(bytes), base::byte_size(*request.memory_budget),
                             obstacles.empty()
                                 ? "; raise the budget"
                                 : " with these options; raise the budget, or leave out --levels and --gutter"));
        }
        tile = half;
    }
    return tile;
}

}  // namespace atlasbake::layout
