#include "bake/steps.hpp"

#include "bake/bake.hpp"
#include "base/strings.hpp"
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

checks::SeverityPolicy severity_policy(const Options& options, bool writes, base::Diagnostics& diagnostics) {
    checks::SeverityPolicy policy{
        options.lenient, options.strict, options.severities, {}, !options.write_baseline.empty(), writes};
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
                                  textures::Cache* cache, const base::Workers& workers, base::Diagnostics& found) {
    const auto resolve_again = [&](std::size_t index, const textures::BrokenFiles& broken) {
        return textures::resolve_one(catalog.textures[index].name, sources.stack, lookup, broken);
    };
    const textures::Evaluation evaluation{most_frame_bytes(options), resolve_again, cache};
    textures::Evaluated evaluated = textures::evaluate(resolved, sources.stack, evaluation, workers, found);

    const checks::Resolution resolution{catalog, sources.stack, resolved};
    textures::check_expressions(lookup, found);
    checks::check_missing(resolution, lookup, found);
    checks::check_missed_overrides(resolution, found);
    // A complete pack is meant to replace all of the game's own.
    checks::check_idle_packs(resolution, (sources.found_base_pack ? 1 : 0) + options.fallback.size(), options.maps,
                             found);
    if (options.definitions.empty() && !options.models) checks::check_suffixes(resolution, options.maps, found);
    if (options.definitions.empty() && !options.models) checks::check_unbaked_recipes(resolution, lookup, false, found);
    checks::check_rivals(resolution, found);
    checks::check_cubes(resolution, evaluated, found);
    return evaluated;
}

checks::Coverage check_step(const checks::Resolution& resolution, const Sources& sources,
                            const textures::Lookup& lookup, const Options& options, const base::Workers& workers,
                            base::Diagnostics& found) {
    checks::check_files(sources.stack, found);
    checks::check_game_names(sources.stack, found);
    checks::check_java_sizes(resolution, found);
    checks::check_unbaked_recipes(resolution, lookup, true, found);
    if (!options.definitions.empty()) checks::check_unused(resolution, options.exclude, found);
    if (sources.lock) checks::check_lock(*sources.lock, options.lock, found);
    const checks::Coverage coverage = checks::check_unbaked_files(resolution, lookup, workers, found);
    if (options.speaks_of_atlas) return coverage;

    checks::check_shapes(resolution, std::nullopt, found);
    const bool has_files =
        std::ranges::all_of(sources.stack.packs, [](const packs::Pack& pack) { return !pack.files.empty(); });
    std::erase_if(found, [&](const base::Diagnostic& one) {
        const bool is_about_emptiness = one.code == base::Code::empty_atlas || one.code == base::Code::empty_pack;
        return one.code == base::Code::bare_strip || one.code == base::Code::mip_hint ||
               (is_about_emptiness && has_files);
    });
    return coverage;
}

}  // namespace atlasbake::bake
