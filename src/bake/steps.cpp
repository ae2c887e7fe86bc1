#include "bake/steps.hpp"

#include "bake/outputs.hpp"
#include "base/texture_names.hpp"
#include "image/astc.hpp"

namespace atlasbake::bake {
namespace {

blocks::Selection selection(const Options& options, bool writes) {
    blocks::Selection result{options.definitions.empty() && !options.models,
                             options.include,
                             options.exclude,
                             options.aliases,
                             {},
                             options.sheets,
                             options.variants,
                             options.models,
                             !writes};
    for (const auto& [name, expression] : options.textures) {
        if (!base::is_expression(name)) result.composed.push_back(name);
    }
    return result;
}

std::uint64_t most_frame_bytes(const Options& options) {
    if (!options.memory_budget) return textures::Evaluation().most_bytes_held;
    // These hold the whole atlas while they compress it, which takes the frames' share of the budget.
    const bool buffered = options.zstd > 0U || options.writes(Container::png);
    return (24 << 20) + (buffered ? 0 : *options.memory_budget);
}

textures::Sharing sharing(const Options& options, const blocks::Catalog& catalog) {
    textures::Sharing result{options.maps, options.animation_map};
    for (const blocks::CatalogTexture& texture : catalog.textures) {
        if (options.dedupe == "names") result.first_tiles.push_back(texture.id);
    }
    return result;
}

layout::Request layout_request(const Options& options) {
    return {options.layout,   options.levels, options.gutter,     options.origin,        options.edge,
            options.encoding, options.maps,   options.max_extent, options.max_tile_size, options.memory_budget};
}

}  // namespace

textures::Lookup lookup(const Options& options, const blocks::Catalog& catalog) {
    const config::Treatment treatment{.alpha_cutoff = options.alpha_cutoff,
                                      .binary = options.binary_cutouts,
                                      .edge = options.edge,
                                      .color_key = options.color_key};
    textures::Lookup result{
        treatment, config::RuleSet(options.rules), options.aliases, options.tile_size, options.lenient, options.maps};
    if (options.maps || !options.rules.empty())
        result.block_faces.insert(catalog.definitions.names.begin(), catalog.definitions.names.end());
    result.sheets = options.sheets;
    result.alpha_wishes = catalog.definitions.alpha_wishes;
    for (const blocks::CatalogTexture& texture : catalog.textures) {
        if (texture.mention && base::is_expression(texture.name))
            result.expressions[texture.name] = {texture.name, catalog.definitions.spot(*texture.mention)};
    }
    for (const auto& [name, expression] : options.textures) result.expressions[name] = expression;
    return result;
}

std::vector<formats::ImageSpec> image_specs(const Options& options, const Layout& layout) {
    std::vector<formats::ImageSpec> specs;
    for (const Map map : {Map::color, Map::normal, Map::specular}) {
        if (map != Map::color && !options.maps) break;
        for (const Container container : options.images) {
            const bool encoded = map == Map::color && container != Container::png;
            specs.push_back({layout, map, container, encoded ? options.encoding : Encoding::rgba8,
                             container == Container::ktx2 ? static_cast<int>(options.zstd.value_or(0)) : 0});
        }
    }
    return specs;
}

checks::SeverityPolicy severity_policy(const Options& options, base::Diagnostics& diagnostics) {
    checks::SeverityPolicy policy{
        options.lenient, options.strict, options.severities, {}, !options.write_baseline.empty()};
    if (options.baseline.empty() || policy.excuse_all) return policy;
    base::attempt(diagnostics, [&] {
        policy.baseline = formats::parse_baseline(base::read_text(options.baseline, base::Code::bad_config));
    });
    return policy;
}

void check_usage(const Options& options, bool writes, base::Diagnostics& found) {
    if (writes && options.output.empty())
        found.emplace_back(base::Code::bad_usage, base::Place{},
                           "the outputs have no name; add -o, as in -o out/blocks");
    if (options.encoding == Encoding::astc && !image::astc::available)
        found.emplace_back(base::Code::bad_usage, base::Place{}, image::astc::absence);
}

blocks::Catalog catalog_step(Sources& sources, const Options& options, bool writes, base::Diagnostics& found) {
    blocks::Catalog catalog =
        blocks::make_catalog(std::move(sources.definitions), sources.stack, selection(options, writes), found);
    if (!options.lock.empty()) read_lock(options.lock, catalog, writes, sources, found);
    if (sources.lock) blocks::renumber(catalog, [&](const std::string& name) { return sources.lock->id_of(name); });
    for (blocks::Block& block : catalog.definitions.blocks) {
        if (block.from_pack && sources.lock) block.id = sources.lock->block_id_of(block.key, 0);
    }
    checks::check_block_ids(catalog, options.lock, found);
    checks::check_texture_count(catalog, options.max_textures, found);
    return catalog;
}

textures::Evaluated evaluate_step(std::vector<textures::Resolved>& resolved, const blocks::Catalog& catalog,
                                  const Sources& sources, const textures::Lookup& lookup, const Options& options,
                                  const base::Workers& workers, base::Diagnostics& found) {
    const auto resolve_again = [&](std::size_t index, const textures::BrokenFiles& broken) {
        return textures::resolve_one(catalog.textures[index].name, sources.stack, lookup, broken);
    };
    const textures::Evaluation evaluation{most_frame_bytes(options), options.layout != LayoutKind::layers,
                                          resolve_again};
    textures::Evaluated evaluated = textures::evaluate(resolved, sources.stack, evaluation, workers, found);

    const checks::Resolution resolution{catalog, sources.stack, resolved};
    textures::check_expressions(lookup, found);
    checks::check_missing(resolution, lookup, found);
    checks::check_missed_overrides(resolution, found);
    // A complete pack is meant to replace all of the game's own.
    checks::check_idle_packs(resolution, (sources.found_base_pack ? 1 : 0) + (options.fallback.empty() ? 0 : 1),
                             options.maps, found);
    checks::check_rivals(resolution, found);
    checks::check_cubes(resolution, evaluated, found);
    return evaluated;
}

textures::Tiling dedupe_step(const checks::Resolution& resolution, const textures::Evaluated& evaluated,
                             base::Size requested, const Options& options, const base::Workers& workers,
                             base::Diagnostics& found) {
    const layout::Request request = layout_request(options);
    const base::Size allowed =
        layout::limit_tile_size(requested, textures::count_frames(resolution.textures), request, found);
    // Only dedupe tells how many tiles the budget must hold, and at another size other frames may be equal.
    textures::Tiling tiling;
    for (base::Size size = allowed; size != tiling.size; size = layout::fit_budget(size, tiling.tiles.size(), request))
        tiling = textures::dedupe(resolution.textures, evaluated, resolution.stack, size,
                                  sharing(options, resolution.catalog), workers);

    base::append(found, std::move(tiling.diagnostics));
    if (tiling.size != allowed) found.push_back(checks::over_budget(allowed, tiling, resolution.catalog, request));
    checks::check_shapes(resolution, tiling.size, found);
    return tiling;
}

Layout place_step(const textures::Tiling& tiling, const Sources& sources, const Options& options,
                  base::Diagnostics& found) {
    const layout::Request request = layout_request(options);
    const Layout layout = layout::measure(tiling.size, tiling.tiles.size(), request);
    checks::check_layout(layout, request, options.max_layers, options.images, found);
    std::vector<std::string> paths;
    for (const Output& output : list_outputs(options, image_specs(options, layout))) paths.push_back(output.path);
    checks::check_overwrites(paths, named_inputs(options), sources.stack, found);
    return layout;
}

void tidiness_step(const checks::Resolution& resolution, const Sources& sources, const Options& options,
                   base::Diagnostics& found) {
    checks::check_files(sources.stack, found);
    if (!options.definitions.empty()) checks::check_unused(resolution, options.exclude, found);
    if (sources.lock) checks::check_lock(*sources.lock, options.lock, found);
}

}  // namespace atlasbake::bake
