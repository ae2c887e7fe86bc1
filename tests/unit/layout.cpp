// src/layout, on values in memory.
#include <doctest/doctest.h>

#include "layout/placement.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("place: cells are listed as they are stored, and limits halve the tile") {
    layout::Request request{.kind = LayoutKind::grid, .max_extent = 40};
    const layout::Placement placement = layout::place(layout::measure({16, 16}, 7, request));
    Numbers order;
    for (const layout::Cell& cell : placement.cells) order.push_back(cell.tile);
    CHECK(order == Numbers{2, 3, 0, 1, 6, 7, 4, 5});
    CHECK((placement.layout.levels == 2 && placement.cells[5].rect.x == 20 &&
           placement.strip_of(placement.cells[5]) == 2));

    CHECK(layout::limit_tile_size({64, 64}, 7, request).size == base::Size{32, 32});
    CHECK(layout::fit_budget({64, 64}, 2, {.memory_budget = 3000}) == base::Size{16, 16});
    request.levels = 9;
    CHECK_THROWS_AS(layout::measure({16, 16}, 7, request), base::Failure);
}

}  // namespace atlasbake::test
