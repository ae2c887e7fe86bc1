#include "bake/bake.hpp"

#include <iterator>

#include "bake/icon_bake.hpp"
#include "bake/icon_files.hpp"
#include "bake/outputs.hpp"
#include "bake/steps.hpp"

namespace atlasbake::bake {
namespace {

/// Draws and writes the icons. A mistake in one pack's file costs only the icons that need that file.
void draw_icon_files(const checks::ResolvedCatalog& resolved, const textures::Evaluated& evaluated,
                     const Options& options, const checks::SeverityPolicy& policy, const base::Workers& workers,
                     base::Diagnostics& found, Outcome& outcome) {
    checks::check_games(resolved, {}, false, false, found);
    const std::vector<Icon> icons = list_icons(resolved.catalog, evaluated, options.only, found);
    const auto stops_all = [](const base::Diagnostic& one) {
        return one.severity == base::Severity::error && base::info(one.code).blame != base::Blame::asset;
    };
    if (std::ranges::any_of(checks::settle(found, policy).diagnostics, stops_all)) return;
    outcome.icon_files =
        write_icon_files(icons, {resolved.catalog, resolved.stack, evaluated}, options, workers, found);
    outcome.choices.versions = resolved.stack.versions;
    outcome.lap("draw");
}

void run_stages(const Options& options, Goal goal, const checks::SeverityPolicy& policy, const base::Workers& workers,
                textures::Cache* cache, base::Diagnostics& found, Outcome& outcome) {
    const bool writes = goal == Goal::bake || goal == Goal::icons;
    Sources sources = read_sources(options, !writes, found);
    const packs::Stack& stack = sources.stack;
    if (options.watch) outcome.dependencies = dependencies(options, stack, {});
    if (!sources.complete || (goal != Goal::icons && !may_write(options, stack, found))) return;
    const catalog::Catalog catalog = catalog_step(sources, options, writes, workers, found);
    outcome.textures = catalog.textures.size() - 1;
    outcome.lap("list");

    const textures::NameOptions names = name_options(options, catalog);
    std::vector<textures::Resolved> resolved = textures::resolve(catalog.names(), stack, names, workers);
    outcome.lap("resolve");
    const auto evaluated = evaluate_step(resolved, catalog, stack, names, options, cache, workers, found);
    std::vector<packs::FileRef> consulted = catalog.consulted;
    for (const auto& [kind, name] : catalog.content.color_maps) {
        if (const auto file = stack.image(name)) consulted.push_back(*file);
    }
    if (options.watch) outcome.dependencies = dependencies(options, stack, resolved, consulted);
    outcome.lap("evaluate");

    const checks::ResolvedCatalog resolved_catalog{catalog, stack, resolved};
    check_textures(resolved_catalog, evaluated, sources, names, options, goal, found);
    if (goal == Goal::icons)
        return draw_icon_files(resolved_catalog, evaluated, options, policy, workers, found, outcome);
    outcome.likely_sheets = checks::check_sheets(resolved_catalog, found);

    const Placed placed = goal != Goal::check_packs
                              ? place_step(resolved_catalog, evaluated, options, workers, consulted, found)
                              : Placed{};
    if (options.watch || !options.depfile.empty())
        outcome.dependencies = dependencies(options, stack, resolved, consulted);
    outcome.choices = {stack.versions, placed.reason};
    for (const content::Block& block : catalog.content.blocks) {
        if (block.from_pack && !block.why_code.empty()) ++outcome.choices.code_blocks[block.why_code];
    }
    outcome.lap("dedupe");

    const std::vector<Icon> icons = options.icons ? list_icons(catalog, evaluated, {}, found) : std::vector<Icon>();
    std::optional<IconBake> icon_bake;
    if (options.icons && goal == Goal::bake) {
        icon_bake = make_icon_bake(icons, {catalog, stack, evaluated}, options, workers, found);
        outcome.lap("draw");
    }

    if (goal != Goal::bake) outcome.coverage = check_step(resolved_catalog, sources, names, options, workers, found);
    checks::check_games(resolved_catalog, std::move(outcome.coverage.unbaked), goal != Goal::bake,
                        goal != Goal::check_packs, found);
    const Records records = goal == Goal::bake ? records_of(sources, options, outcome.dependencies, found) : Records{};

    const checks::Findings findings = checks::settle(found, policy);
    const base::ExitStatus status = base::exit_status(findings.diagnostics);
    if (goal == Goal::bake && status == base::ExitStatus::done) {
        publish({catalog, stack, resolved, evaluated, placed.tiling, placed.placement, placed.requested,
                 findings.diagnostics},
                icon_bake ? &*icon_bake : nullptr, records, options, cache, workers, outcome);
    } else if (policy.excuse_all && status <= base::ExitStatus::asset_errors) {
        outcome.written = {
            base::write_file(base::through_links(options.write_baseline), formats::baseline_json(findings.baseline))};
    }
}

}  // namespace

Outcome run(const Options& options, Goal goal, base::Diagnostics found, const base::Progress& progress,
            textures::Memory* memory) {
    Outcome outcome;
    if (base::count(found, base::Severity::error) == 0) check_usage(options, goal == Goal::bake, found);
    const checks::SeverityPolicy policy = severity_policy(options, goal, found);
    try {
        base::attempt(found, [&] {
            if (base::count(found, base::Severity::error) != 0) return;
            const auto cache = goal == Goal::bake ? open_cache(options, memory) : nullptr;
            run_stages(options, goal, policy, base::Workers(options.jobs.value_or(0), progress), cache.get(), found,
                       outcome);
            if (cache) outcome.reuse = cache->finish();
        });
    } catch (const std::bad_alloc&) {
        found.add(base::Code::out_of_memory, base::Place{}, "there is not enough memory; lower --max-tile-size or -j");
    }
    if (options.watch) std::ranges::copy(possible_inputs(options), std::back_inserter(outcome.dependencies));
    checks::Findings findings = checks::settle(found, policy);
    outcome.diagnostics = std::move(findings.diagnostics);
    outcome.excused = findings.excused;
    return outcome;
}

}  // namespace atlasbake::bake
