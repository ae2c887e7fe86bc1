#include "textures/resolve.hpp"

#include <bit>
#include <iterator>
#include <tuple>

#include "base/strings.hpp"
#include "textures/dedupe.hpp"
#include "textures/source_images.hpp"

namespace atlasbake::textures {
namespace {

using WidthCounts = std::map<std::uint32_t, std::size_t>;

std::vector<WidthCounts> count_widths(const std::vector<Resolved>& textures, const packs::Stack& stack) {
    std::vector<WidthCounts> counts(stack.packs.size());
    for (const Resolved& texture : textures) {
        if (texture.pack() != no_pack) ++counts[texture.pack()][texture.color()->size.width];
    }
    return counts;
}

std::uint32_t commonest_width(const WidthCounts& widths) {
    // In a tie, an odd size must not cost the others their levels.
    const auto merit = [](const auto& entry) {
        return std::tuple(entry.second, std::has_single_bit(entry.first), entry.first);
    };
    return widths.empty() ? 0 : std::ranges::max_element(widths, {}, merit)->first;
}

void add_shadowed(const std::vector<Resolved>& textures, const packs::Stack& stack, std::uint32_t pack,
                  WidthCounts& widths, std::vector<packs::FileRef>& consulted) {
    const NameOptions lookup;
    const BrokenFiles none;
    Resolved opened;
    for (const Resolved& texture : textures) {
        for (const packs::FileRef file : texture.shadowed) {
            if (file.pack == pack)
                base::attempt(opened.diagnostics, [&] {
                    ++widths[SourceReader{stack, lookup, none, opened}.open(file).size.width];
                });
        }
    }
    consulted.insert(consulted.end(), opened.consulted.begin(), opened.consulted.end());
}

}  // namespace

std::vector<std::uint32_t> pack_resolutions(const std::vector<Resolved>& textures, const packs::Stack& stack) {
    std::vector<std::uint32_t> resolutions;
    std::ranges::transform(count_widths(textures, stack), std::back_inserter(resolutions), commonest_width);
    return resolutions;
}

base::Size commonest_size(const std::vector<Resolved>& textures) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> counts{{{16, 16}, 0}};
    for (const Resolved& texture : textures) {
        if (texture.color() == nullptr) continue;
        // An animation is one texture on the screen, however many frames it has.
        ++counts[{texture.color()->size.width, texture.color()->size.height}];
    }
    const auto merit = [](const auto& entry) {
        return std::tuple(entry.second, std::has_single_bit(entry.first.first), entry.first);
    };
    const auto [width, height] = std::ranges::max_element(counts, {}, merit)->first;
    return {width, height};
}

base::Size natural_tile_size(const std::vector<Resolved>& textures, const packs::Stack& stack,
                             std::vector<packs::FileRef>& consulted, base::Diagnostics& diagnostics) {
    std::vector<WidthCounts> counts = count_widths(textures, stack);
    std::vector<std::uint32_t> resolutions(counts.size());
    for (auto pack = base::u32(counts.size()); pack-- > 0;) {
        resolutions[pack] = commonest_width(counts[pack]);
        if (pack + 1 == counts.size() ||
            resolutions[pack] <= std::ranges::max(std::span(resolutions).subspan(pack + 1)))
            continue;
        add_shadowed(textures, stack, pack, counts[pack], consulted);
        resolutions[pack] = std::min(resolutions[pack], commonest_width(counts[pack]));
    }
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
        diagnostics.add(
            base::Code::inflated_atlas, base::Place{pack.location, pack.name},
            base::format("{} raises every tile from {} to {} px for {} of {} textures; choose with --tile-size {} or "
                         "--tile-size {}",
                         pack.name, next_highest, *highest, at_highest, total, next_highest, *highest));
    }
    return {*highest, *highest};
}

}  // namespace atlasbake::textures
