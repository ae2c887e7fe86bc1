// A tile to each layer.
#include <bit>

#include "base/diagnostics.hpp"
#include "base/strings.hpp"
#include "layout/placement.hpp"

namespace atlasbake::layout {
namespace {

void shape_layers(Layout& layout, const Request& request) {
    const auto most = static_cast<std::uint32_t>(std::bit_width(std::max(layout.tile_width, layout.tile_height)));
    layout.levels = request.levels.value_or(most);
    if (layout.levels <= most) return;
    base::fail(base::Code::impossible_layout, {},
               base::format("--levels {} cannot hold, since {}x{} tiles have {}; ask for fewer", layout.levels,
                            layout.tile_width, layout.tile_height, base::counted(most, "level")));
}

}  // namespace

const Arrangement layers{[](base::Size, const Request&) { return 0U; }, shape_layers};

}  // namespace atlasbake::layout
