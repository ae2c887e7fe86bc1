#include "textures/resolve.hpp"

#include <bit>
#include <tuple>

#include "base/strings.hpp"

namespace atlasbake::textures {

std::vector<std::uint32_t> pack_resolutions(const std::vector<Resolved>& textures, const packs::Stack& stack) {
    std::vector<std::map<std::uint32_t, std::size_t>> counts(stack.packs.size());
    for (const Resolved& texture : textures) {
        if (texture.pack() != no_pack) ++counts[texture.pack()][texture.color()->size.width];
    }
    std::vector<std::uint32_t> resolutions;
    for (const auto& widths : counts) {
        // In a tie, an odd size must not cost the others their levels.
        const auto merit = [](const auto& entry) {
            return std::tuple(entry.second, std::has_single_bit(entry.first), entry.first);
        };
        const auto best = std::max_element(widths.begin(), widths.end(),
                                           [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
        resolutions.push_back(best == widths.end() ? 0 : best->first);
    }
    return resolutions;
}

base::Size natural_tile_size(const std::vector<Resolved>& textures, const packs::Stack& stack,
                             base::Diagnostics& diagnostics) {
    const std::vector<std::uint32_t> resolutions = pack_resolutions(textures, stack);
    const auto highest = std::max_element(resolutions.begin(), resolutions.end());
    if (*highest == 0) return {16, 16};

    std::size_t at_highest = 0;
    std::size_t total = 0;
    std::uint32_t next_highest = 0;
    for (const Resolved& texture : textures) {
        if (texture.pack() == no_pack) continue;
        const std::uint32_t resolution = resolutions[texture.pack()];
        ++total;
        at_highest += resolution == *highest ? 1 : 0;
        if (resolution != *highest) next_highest = std::max(next_highest, resolution);
    }
    if (2 * at_highest < total) {
        const packs::Pack& pack = stack.packs[static_cast<std::size_t>(highest - resolutions.begin())];
        diagnostics.emplace_back(
            base::Code::inflated_atlas, base::Place{pack.location, pack.name},
            base::format("{} raises every tile from {} to {} px for {} of {} textures; choose with --tile-size {} or "
                         "--tile-size {}",
                         pack.name, next_highest, *highest, at_highest, total, next_highest, *highest));
    }
    return {*highest, *highest};
}

}  // namespace atlasbake::textures
