#include "bake/sizing.hpp"

#include <bit>
#include <numeric>
#include <tuple>

#include "bake/geometry.hpp"
#include "base/strings.hpp"

namespace atlasbake::bake {
namespace {

using base::cat;
using base::Code;
using image::Size;

constexpr Size smallest{1, 1};
constexpr Size size_without_textures{16, 16};

std::string describe(Size size) {
    return base::dimensions(size.width, size.height);
}

}  // namespace

std::vector<std::uint32_t> pack_resolutions(const packs::Stack& stack, const std::vector<Recipe>& recipes) {
    std::vector<std::map<std::uint32_t, std::size_t>> counts(stack.packs.size());
    for (const Recipe& recipe : recipes) {
        if (recipe.color()) ++counts[recipe.color()->file.pack][recipe.color()->playback.frame_width];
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

Size requested_tile_size(const packs::Stack& stack, const std::vector<Recipe>& recipes, const Options& options,
                         base::Diagnostics& diagnostics) {
    if (options.tile_size) return *options.tile_size;
    const std::vector<std::uint32_t> resolutions = pack_resolutions(stack, recipes);
    const auto highest = std::max_element(resolutions.begin(), resolutions.end());
    if (*highest == 0) return size_without_textures;

    std::size_t at_highest = 0;
    std::size_t total = 0;
    std::uint32_t next_highest = 0;
    for (const Recipe& recipe : recipes) {
        if (!recipe.color()) continue;
        const std::uint32_t resolution = resolutions[recipe.color()->file.pack];
        ++total;
        at_highest += resolution == *highest ? 1 : 0;
        if (resolution != *highest) next_highest = std::max(next_highest, resolution);
    }
    if (2 * at_highest < total) {
        const packs::Pack& pack = stack.packs[static_cast<std::size_t>(highest - resolutions.begin())];
        diagnostics.emplace_back(
            Code::inflated_atlas, base::Place{pack.location, pack.name},
            cat(pack.name, " raises every tile from ", next_highest, " to ", *highest, " px for ", at_highest, " of ",
                total, " textures; choose with --tile-size ", next_highest, " or --tile-size ", *highest));
    }
    return {*highest, *highest};
}

Size limit_tile_size(Size requested, const std::vector<Recipe>& recipes, const Options& options,
                     base::Diagnostics& diagnostics) {
    const std::uint64_t frames = count_frames(recipes);
    const auto decoded_bytes = [&](Size size) { return frames * size.area() * sizeof(image::Texel); };
    const auto broken_limit = [&](Size size) -> std::string {
        const std::uint32_t side = std::max(size.width, size.height);
        if (side > options.max_tile_size.value_or(side)) return cat("--max-tile-size ", *options.max_tile_size);
        if (cell_side(size, options) > options.max_extent) return cat("--max-extent ", options.max_extent);
        if (side > max_tile_side) return cat("the limit of ", max_tile_side, " px");
        return options.memory_budget && decoded_bytes(size) > max_output_bytes ? "--memory-budget" : "";
    };

    Size tile = requested;
    std::string reason;
    for (std::string limit; !(limit = broken_limit(tile)).empty(); tile = tile.at_level(1)) {
        if (tile == smallest)
            base::fail(Code::impossible_layout, {},
                       cat("not even one texel with its gutter fits ", limit, "; raise it"));
        reason = limit;
    }
    if (decoded_bytes(tile) > max_output_bytes) {
        base::fail(
            Code::limit_exceeded, {},
            cat(base::counted(frames, "frame"), " of ", describe(tile), " take ", base::byte_size(decoded_bytes(tile)),
                " and the limit is ", base::byte_size(max_output_bytes), "; set --max-tile-size or --memory-budget"));
    }
    if (tile != requested) {
        diagnostics.emplace_back(Code::tile_size_reduced, base::Place{},
                                 cat("tiles are ", describe(tile), " instead of ", describe(requested), " to meet ",
                                     reason, "; raise that, or set --tile-size"));
    }
    return tile;
}

Size fit_budget(Size tile, std::uint64_t tiles, const Options& options) {
    std::uint64_t bytes = gpu_bytes(lay_out(tile, tiles, options), options);
    while (bytes > options.memory_budget.value_or(bytes)) {
        const Size half = tile.at_level(1);
        base::Diagnostics obstacles;
        if (tile == smallest ||
            !base::attempt(obstacles, [&] { bytes = gpu_bytes(lay_out(half, tiles, options), options); })) {
            base::fail(
                Code::impossible_layout, {},
                cat(tiles, " tiles of ", describe(tile), " take ", base::byte_size(bytes), ", --memory-budget is ",
                    base::byte_size(*options.memory_budget), ", and they cannot be halved",
                    obstacles.empty() ? "; raise the budget"
                                      : " with these options; raise the budget, or leave out --levels and --gutter"));
        }
        tile = half;
    }
    return tile;
}

base::Diagnostic budget_warning(Size wanted, Size tile, const Roster& roster, const Tiling& tiling,
                                const Options& options) {
    constexpr std::size_t most_named = 5;
    std::vector<std::uint64_t> tiles(roster.textures.size());
    for (const std::uint32_t owner : tiling.owners) ++tiles[owner];
    std::vector<std::size_t> ids(tiles.size() - 1);
    std::iota(ids.begin(), ids.end(), 1);
    std::stable_sort(ids.begin(), ids.end(), [&](std::size_t a, std::size_t b) { return tiles[a] > tiles[b]; });

    const std::uint64_t bytes = gpu_bytes(lay_out(wanted, tiling.tiles.size(), options), options);
    std::vector<std::string> largest;
    for (const std::size_t id : std::span(ids).first(std::min(ids.size(), most_named))) {
        largest.push_back(cat(base::quote(roster.textures[id].name), " (",
                              base::byte_size(bytes / tiling.tiles.size() * tiles[id]), ')'));
    }
    return {Code::over_budget,
            {},
            cat("tiles are ", describe(tile), " instead of ", describe(wanted), ", which would take ",
                base::byte_size(bytes), " of a budget of ", base::byte_size(*options.memory_budget),
                "; raise it, or drop the largest textures: ", base::join(largest))};
}

}  // namespace atlasbake::bake
