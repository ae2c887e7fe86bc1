#include "bake/steps.hpp"

#include "bake/bake.hpp"
#include "base/strings.hpp"
#include "content/names.hpp"
#include "image/astc.hpp"
#include "textures/outline.hpp"

namespace atlasbake::bake {
namespace {

catalog::Selection selection(const Options& options, bool writes) {
    catalog::Selection result{options.definitions.empty() && !options.models,
                              options.include,
                              options.exclude,
                              options.aliases,
                              {},
                              options.sheets,
                              options.variants,
                              options.models,
                              !writes};
    for (const auto& [name, expression] : options.textures) {
        if (!content::is_expression(name)) result.composed.push_back(name);
    }
    return result;
}

std::uint64_t most_frame_bytes(const Options& options) {
    if (!options.memory_budget) return textures::EvaluateOptions().most_bytes_held;
    // These hold the whole atlas while they compress it, which takes the frames' share of the budget.
    const bool buffered = options.zstd > 0U || options.writes(Container::png);
    return (24 << 20) + (buffered ? 0 : *options.memory_budget);
}

}  // namespace

textures::NameOptions name_options(const Options& options, const catalog::Catalog& catalog) {
    const config::TextureSettings settings{.alpha_cutoff = options.alpha_cutoff,
                                           .binary = options.binary_cutouts,
                                           .edge = options.edge,
                                           .color_key = options.color_key};
    textures::NameOptions result{
        settings, config::RuleSet(options.rules), options.aliases, options.tile_size, options.lenient, options.maps};
    if (options.maps || !options.rules.empty())
        result.block_faces.insert(catalog.content.names.begin(), catalog.content.names.end());
    result.sheets = options.sheets;
    result.alpha_requests = catalog.content.alpha_requests;
    for (const catalog::CatalogTexture& texture : catalog.textures) {
        if (texture.first_use && content::is_expression(texture.name))
            result.expressions[texture.name] = {texture.name, catalog.content.position(*texture.first_use)};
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

checks::SeverityPolicy severity_policy(const Options& options, Goal goal, base::Diagnostics& diagnostics) {
    checks::SeverityPolicy policy{options.lenient,
                                  options.strict,
                                  options.severities,
                                  {},
                                  !options.write_baseline.empty(),
                                  goal == Goal::bake || goal == Goal::icons};
    if (goal == Goal::check_packs) policy.muted = {base::Code::bare_strip, base::Code::mip_hint};
    if (options.baseline.empty() || policy.excuse_all) return policy;
    base::attempt(diagnostics, [&] {
        policy.baseline = formats::parse_baseline(base::read_text(options.baseline, base::Code::bad_config));
    });
    return policy;
}

std::unique_ptr<textures::Cache> open_cache(const Options& options, textures::Memory* memory) {
    // An uncompressed tile is made sooner than it is written to a file and read back.
    const std::string folder = options.encoding != Encoding::rgba8 ? options.cache : "";
    return memory != nullptr || !folder.empty() ? std::make_unique<textures::Cache>(folder, memory) : nullptr;
}

std::string reuse_summary(const textures::Reuse& reuse) {
    if (!reuse.consulted)
        return "  cache   nothing reused: uncompressed tiles are made sooner than they are read back\n";
    const auto share = [&](textures::Work work, const char* noun) {
        return base::format("{} of {}", reuse.reused[base::u32(work)],
                            base::counted(reuse.reused[base::u32(work)] + reuse.made[base::u32(work)], noun));
    };
    const char* const reason = reuse.made == std::array<std::size_t, 2>{} ? ""
                               : reuse.damaged != 0 ? "; the rest were damaged in the cache, or are new or changed"
                               : reuse.known == 0   ? "; it was empty, or from another release"
                               : reuse.reused[base::u32(textures::Work::tile)] == 0
                                   ? "; the options, the tile size or all the images changed"
                                   : "; the rest are new or changed";
    return base::format("  cache   reused {} and {}{}{}\n", share(textures::Work::tile, "tile"),
                        share(textures::Work::frames, "large image"), reason,
                        reuse.kept ? "" : ". The folder is full or read-only, so nothing was added");
}

void check_usage(const Options& options, bool writes, base::Diagnostics& found) {
    if (writes && options.output.empty())
        found.add(base::Code::bad_usage, base::Place{}, "the outputs have no name; add -o, as in -o out/blocks");
    if (options.encoding == Encoding::astc && !image::astc::available)
        found.add(base::Code::bad_usage, base::Place{}, image::astc::absence);
}

catalog::Catalog catalog_step(Sources& sources, const Options& options, bool writes, const base::Workers& workers,
                              base::Diagnostics& found) {
    catalog::Selection wanted = selection(options, writes);
    wanted.pack_items = options.items;
    wanted.workers = &workers;
    wanted.outline_of = [&, names = name_options(options, {})](const std::string& name) {
        return textures::outline_of(name, sources.stack, names);
    };
    catalog::Catalog catalog = catalog::make_catalog(std::move(sources.definitions), sources.stack, wanted, found);
    if (!options.lock.empty()) read_lock(options.lock, catalog, writes, sources, found);
    if (sources.lock) catalog::renumber(catalog, [&](const std::string& name) { return sources.lock->id_of(name); });
    for (content::Block& block : catalog.content.blocks) {
        if (block.from_pack && sources.lock) block.id = sources.lock->block_id_of(block.key, 0);
    }
    checks::check_block_ids(catalog, options.lock, found);
    checks::check_texture_count(catalog, options.max_textures, found);
    return catalog;
}

textures::Evaluated evaluate_step(std::vector<textures::Resolved>& resolved, const catalog::Catalog& catalog,
                                  const packs::Stack& stack, const textures::NameOptions& lookup,
                                  const Options& options, textures::Cache* cache, const base::Workers& workers,
                                  base::Diagnostics& found) {
    for (textures::BrokenFiles broken;;) {
        textures::Evaluated evaluated =
            textures::evaluate(resolved, stack, {most_frame_bytes(options), cache}, workers);
        for (const auto& [index, failure] : evaluated.broken) {
            broken.insert(failure);
            resolved[index] = textures::resolve_one(catalog.textures[index].name, stack, lookup, broken);
        }
        if (!evaluated.broken.empty()) continue;
        for (const textures::Resolved& texture : resolved) found.append(texture.diagnostics);
        found.append(evaluated.flaws);
        return evaluated;
    }
}

void check_textures(const checks::ResolvedCatalog& resolved, const textures::Evaluated& evaluated,
                    const Sources& sources, const textures::NameOptions& lookup, const Options& options, Goal goal,
                    base::Diagnostics& found) {
    textures::check_expressions(lookup, found);
    checks::check_missing(resolved, lookup, found);
    checks::check_missed_overrides(resolved, found);
    // Where no atlas is judged, a pack is idle only if it has no files at all.
    const auto has_no_files = [](const packs::Pack& pack) { return pack.files.empty(); };
    if (goal != Goal::check_packs || std::ranges::any_of(sources.stack.packs, has_no_files))
        checks::check_idle_packs(resolved, (sources.found_base_pack ? 1 : 0) + options.fallback.size(), options.maps,
                                 found);
    if (options.definitions.empty() && !options.models) {
        checks::check_suffixes(resolved, options.maps, found);
        checks::check_unbaked_recipes(resolved, lookup, false, found);
    }
    checks::check_cubes(resolved, evaluated, found);
}

checks::Coverage check_step(const checks::ResolvedCatalog& resolved_catalog, const Sources& sources,
                            const textures::NameOptions& lookup, const Options& options, const base::Workers& workers,
                            base::Diagnostics& found) {
    checks::check_files(sources.stack, found);

    checks::check_unbaked_recipes(resolved_catalog, lookup, true, found);
    if (!options.definitions.empty()) checks::check_unused(resolved_catalog, options.exclude, found);
    if (sources.lock) checks::check_lock(*sources.lock, options.lock, found);
    return checks::check_unbaked_files(resolved_catalog, lookup, workers, found);
}

}  // namespace atlasbake::bake
