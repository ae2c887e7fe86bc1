#include <algorithm>
#include <numeric>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "image/block_codec.hpp"
#include "report/inspect.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::report {
namespace {

using base::byte_size;
using base::counted;
using base::printable;

std::string decibels(std::uint64_t squared_error, std::uint64_t texels) {
    return squared_error == 0 ? "exact" : base::format("{:.2f}", image::psnr(squared_error, texels)) + " dB";
}

/// Returns the summary's line on blocks without a shape. It names only the two commonest reasons, since a pack of mods
/// may have dozens.
std::string code_summary(const std::map<std::string, std::size_t>& by_reason) {
    std::vector<std::pair<std::string, std::size_t>> reasons(by_reason.begin(), by_reason.end());
    std::ranges::stable_sort(reasons, [](const auto& a, const auto& b) { return a.second > b.second; });
    std::size_t total = 0;
    for (const auto& reason : reasons) total += reason.second;
    if (total == 0) return {};
    const std::string start = base::format("  code    {} without a shape", counted(total, "block"));
    if (reasons.size() == 1) return base::format("{}, because {}\n", start, printable(reasons[0].first));
    const std::size_t rest = total - reasons[0].second - reasons[1].second;
    return base::format("{}: {} because {},\n          {} because {}{}\n", start, reasons[0].second,
                        printable(reasons[0].first), reasons[1].second, printable(reasons[1].first),
                        rest != 0 ? base::format(", and {} for reasons that inspect gives", rest) : "");
}

}  // namespace

std::string bake_summary(const Atlas& atlas, std::uint64_t frames, const Choices& choices,
                         const std::optional<Atlas>& icons, std::span<const base::Written> written) {
    const Layout& layout = atlas.layout();
    const TextureCounts counts = count_textures(atlas);
    std::string text = base::format("Baked {}{}{} into {} of {}\n", counted(counts.textures, "texture"),
                                    counts.animated != 0 ? base::format(" ({} animated)", counts.animated) : "",
                                    blocks_and_items(atlas), counted(layout.tiles, "tile"), tile_sizes(layout));
    for (std::uint32_t index = 0; index < atlas.pack_count(); ++index) {
        const Pack pack = atlas.pack(index);
        text += base::format("{}{} supplies {} of {}\n", index == 0 ? "  packs   " : "          ", printable(pack.name),
                             pack.textures, counts.textures);
    }
    for (const std::string& version : choices.versions) text += base::format("  game    {}\n", printable(version));
    text += code_summary(choices.code_blocks);
    text += base::format("  layout  {}, {}\n", detail::word_of(layout.kind), printable(choices.layout_reason));
    const std::uint64_t shared = frames - std::min<std::uint64_t>(frames, layout.tiles);
    const std::uint64_t tile_bytes = bytes_of_tile(atlas, 0);
    text += base::format("  dedupe  saved {} ({})\n", byte_size(shared * tile_bytes), counted(shared, "tile"));
    text += base::format("  GPU     {}: {}, {}, {}{}", byte_size(atlas.bytes()), describe_pages(layout),
                         counted(layout.levels, "level"), detail::word_of(atlas.image(0).encoding),
                         atlas.has_map(Map::normal) ? ", with normal and specular maps\n" : "\n");
    if (icons) {
        text += base::format("  icons   {} of {}, in {}\n", count_textures(*icons).textures,
                             tile_sizes(icons->layout()), byte_size(icons->bytes()));
    }
    for (const base::Written& file : written) {
        text += base::format("{}{} ({})\n", file.changed ? "  wrote   " : "  kept    ", printable(file.path),
                             byte_size(file.size));
    }
    return text;
}

std::string quality_summary(const Atlas& atlas, std::span<const std::uint64_t> squared_errors) {
    constexpr std::size_t most_named = 5;
    if (squared_errors.empty()) return {};
    const auto texels = [&](std::uint32_t tile) {
        return std::uint64_t{atlas.layout().cell_rect(tile).width} * atlas.layout().cell_rect(tile).height;
    };
    std::uint64_t all_texels = 0;
    for (std::uint32_t tile = 0; tile < squared_errors.size(); ++tile) all_texels += texels(tile);
    const std::uint64_t total = std::accumulate(squared_errors.begin(), squared_errors.end(), std::uint64_t{0});
    std::string text = base::format("  PSNR    {} at level 0, over all four channels\n", decibels(total, all_texels));

    std::vector<std::uint32_t> tiles(squared_errors.size());
    std::iota(tiles.begin(), tiles.end(), 0U);
    std::stable_sort(tiles.begin(), tiles.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return squared_errors[a] > squared_errors[b]; });
    for (const std::uint32_t tile : std::span(tiles).first(std::min(tiles.size(), most_named))) {
        if (squared_errors[tile] == 0) break;
        text += base::format("  worst   {}  {} (tile {})\n", decibels(squared_errors[tile], texels(tile)),
                             printable(atlas.texture(atlas.tile_source(tile).texture).name), tile);
    }
    return text;
}

std::string stage_summary(std::span<const std::pair<std::string_view, double>> seconds) {
    std::vector<std::string> stages;
    for (const auto& [stage, time] : seconds) stages.push_back(base::format("{} {:.1f}", stage, 1000 * time));
    return base::format("  ms      {}\n", base::join(stages));
}

std::string count_findings(const base::Diagnostics& diagnostics, std::size_t excused) {
    return base::format("{}, {}{}", counted(base::count(diagnostics, base::Severity::error), "error"),
                        counted(base::count(diagnostics, base::Severity::warning), "warning"),
                        excused != 0 ? base::format(", {} known from the baseline", excused) : "");
}

}  // namespace atlasbake::report
