// From frames to placed tiles, within the limits. Only dedupe tells how many tiles a budget must hold, and at another
// size other frames may be equal, so the two go round together.
#include <set>

#include "bake/outputs.hpp"
#include "bake/steps.hpp"
#include "base/strings.hpp"

namespace atlasbake::bake {
namespace {

struct LayoutChoice {
    LayoutKind kind = LayoutKind::layers;
    std::string reason;
    std::optional<base::Size> tile{};  ///< if the frames decide it
    std::string option{};              ///< the one that decided, if any did
    bool may_pack_instead = false;     ///< if there prove to be too many layers
};

LayoutChoice choose_layout(const Options& options, const checks::ResolvedCatalog& resolved) {
    const auto asked = [](LayoutKind kind, const std::string& option) {
        return LayoutChoice{kind, base::format("because of {}", option), {}, option};
    };
    const LayoutKind equal_tiles = options.gutter > 0U ? LayoutKind::grid : LayoutKind::layers;
    if (options.tile_size && options.layout != LayoutKind::packed)
        return asked(options.layout.value_or(equal_tiles), options.layout ? "--layout and --tile-size" : "--tile-size");
    if (options.layout) return asked(*options.layout, "--layout");
    if (options.animation_map) return asked(equal_tiles, "--animation-map");
    if (options.dedupe == "names") return asked(equal_tiles, "--dedupe names");
    if (options.gutter > 0U) return asked(LayoutKind::packed, "--gutter");

    std::set<std::pair<std::uint32_t, std::uint32_t>> sizes;
    std::uint32_t longest = 0;
    std::string_view largest;
    for (std::size_t index = 0; index < resolved.textures.size(); ++index) {
        const textures::Picture* const color = resolved.textures[index].color();
        if (color == nullptr) continue;
        sizes.emplace(color->size.width, color->size.height);
        const std::uint32_t side = std::max(color->size.width, color->size.height);
        if (side > longest) std::tie(longest, largest) = std::tie(side, resolved.catalog.textures[index].name);
    }
    if (sizes.empty()) return {LayoutKind::layers, "because no texture has an image"};
    if (!options.definitions.empty() && !options.models) {
        return {LayoutKind::layers,
                "because the blocks come from a definition" +
                    (sizes.size() > 1 ? ", and as large as " + base::quote(largest) : ""),
                base::Size{longest, longest}};
    }
    if (sizes.size() > 1)
        return {LayoutKind::packed, base::format("because the frames have {} different sizes", sizes.size())};
    return {LayoutKind::layers,
            "because all frames have one size",
            base::Size{sizes.begin()->first, sizes.begin()->second},
            {},
            true};
}

layout::Request layout_request(const Options& options, LayoutKind kind) {
    return {
        kind,         options.levels,     options.gutter,        options.origin,        options.edge,  options.encoding,
        options.maps, options.max_extent, options.max_tile_size, options.memory_budget, options.filter};
}

struct Placer {
    const checks::ResolvedCatalog& resolved;
    const textures::Evaluated& evaluated;
    const Options& options;
    const base::Workers& workers;
    const LayoutChoice choice;
    const layout::Request request = layout_request(options, choice.kind);

    textures::Tiling dedupe(base::Size size, std::uint32_t own_size_up_to) const {
        textures::DedupeOptions sharing{
            options.maps, options.animation_map, {}, own_size_up_to, choice.kind != LayoutKind::layers};
        for (const catalog::CatalogTexture& texture : resolved.catalog.textures) {
            if (options.dedupe == "names") sharing.first_tiles.push_back(texture.id);
        }
        return textures::dedupe(resolved.textures, evaluated, resolved.stack, size, sharing, workers);
    }

    /// Returns nothing if the layers are too many, and packed pages may take their place.
    std::optional<Placed> at_one_size(std::vector<packs::FileRef>& consulted, base::Diagnostics& found) const {
        Placed placed;
        placed.requested = options.tile_size ? *options.tile_size
                           : choice.may_pack_instead
                               ? *choice.tile
                               : textures::natural_tile_size(resolved.textures, resolved.stack, consulted, found);
        placed.requested = choice.tile.value_or(placed.requested);
        const layout::LimitedSize limited =
            layout::limit_tile_size(placed.requested, textures::count_frames(resolved.textures), request);
        const base::Size allowed = limited.size;
        textures::Tiling& tiling = placed.tiling;
        for (base::Size size = allowed; size != tiling.size;
             size = layout::fit_budget(size, tiling.tiles.size(), request))
            tiling = dedupe(size, 0);
        if (choice.may_pack_instead && tiling.tiles.size() > options.max_layers) return std::nullopt;

        checks::check_shrinking(resolved, placed.requested, limited, choice.option, found);
        if (tiling.size != allowed) found.add(checks::over_budget(allowed, tiling, resolved.catalog, request));
        checks::check_shapes(resolved, tiling.size, found);
        placed.placement = layout::place(layout::measure(tiling.size, tiling.tiles.size(), request));
        return placed;
    }

    Placed at_own_sizes(base::Diagnostics& found) const {
        const std::uint32_t allowed = std::min(options.max_tile_size.value_or(UINT32_MAX), detail::max_page_side);
        Placed placed{options.tile_size.value_or(textures::commonest_size(resolved.textures))};
        for (std::uint32_t most = allowed;;) {
            const base::Size commonest = textures::halved_to(placed.requested, most);
            const Layout plan = layout::plan_packing(commonest, request);
            placed.tiling = dedupe(commonest, most);
            std::vector<base::Size> sizes;
            std::uint32_t longest = 0;
            for (const textures::Tile& tile : placed.tiling.tiles)
                longest = std::max({longest, sizes.emplace_back(tile.size).width, tile.size.height});
            const bool fits = checks::fits_a_page(longest, plan, request);
            if (fits) placed.placement = layout::pack(plan, sizes, request, workers);
            const std::uint64_t bytes =
                fits ? layout::gpu_bytes(placed.placement.layout, request) : 4ULL * longest * longest;
            if (bytes <= options.memory_budget.value_or(bytes)) {
                checks::check_own_sizes(resolved, placed.tiling, plan, request, allowed, found);
                return placed;
            }
            if (longest == 1) {
                base::fail(base::Code::impossible_layout, {},
                           base::format("even at one texel each, the tiles take {}; raise --memory-budget, or leave "
                                        "out --levels and --gutter",
                                        base::byte_size(bytes)));
            }
            most = longest - 1;
        }
    }
};

}  // namespace

Placed place_step(const checks::ResolvedCatalog& resolved, const textures::Evaluated& evaluated, const Options& options,
                  const base::Workers& workers, std::vector<packs::FileRef>& consulted, base::Diagnostics& found) {
    LayoutChoice choice = choose_layout(options, resolved);
    const auto placer = [&] { return Placer{resolved, evaluated, options, workers, choice}; };
    std::optional<Placed> equal =
        choice.kind != LayoutKind::packed ? placer().at_one_size(consulted, found) : std::nullopt;
    if (!equal && choice.kind != LayoutKind::packed)
        choice = {LayoutKind::packed,
                  base::format("because there are more tiles than the {} of --max-layers", options.max_layers)};
    Placed placed = equal ? std::move(*equal) : placer().at_own_sizes(found);
    placed.reason = choice.reason;
    found.append(placed.tiling.diagnostics);
    const Layout& layout = placed.placement.layout;
    checks::check_layout(layout, placer().request, options.max_layers, options.images, found);
    if (options.writes(Container::png)) may_write(options, resolved.stack, found, layout);
    return placed;
}

}  // namespace atlasbake::bake
