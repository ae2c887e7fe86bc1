#include "bake/bake.hpp"

#include <iterator>

#include "bake/outputs.hpp"
#include "bake/steps.hpp"

namespace atlasbake::bake {
namespace {

void run_stages(const Options& options, Mode mode, const checks::SeverityPolicy& policy, const base::Workers& workers,
                textures::Cache* cache, base::Diagnostics& found, Outcome& outcome) {
    Sources sources = read_sources(options, mode == Mode::check, found);
    const packs::Stack& stack = sources.stack;
    if (options.watch) outcome.dependencies = dependencies(options, stack, {});
    if (!sources.complete || !may_write(options, stack, found)) return;
    const blocks::Catalog catalog = catalog_step(sources, options, mode == Mode::bake, found);
    outcome.textures = catalog.textures.size() - 1;
    outcome.lap("list");

    const textures::Lookup names = lookup(options, catalog);
    std::vector<textures::Resolved> resolved = textures::resolve(catalog.names(), stack, names, workers);
    outcome.lap("resolve");
    const auto evaluated = evaluate_step(resolved, catalog, sources, names, options, cache, workers, found);
    std::vector<packs::FileRef> consulted = catalog.definitions.consulted;
    if (options.watch) outcome.dependencies = dependencies(options, stack, resolved, consulted);
    outcome.lap("evaluate");

    const checks::Resolution resolution{catalog, stack, resolved};
    outcome.likely_sheets = checks::check_sheets(resolution, found);
    const bool wants_atlas = mode == Mode::bake || options.speaks_of_atlas;
    const Placed placed =
        wants_atlas ? place_step(resolution, evaluated, options, workers, consulted, found) : Placed{};
    if (options.watch || !options.depfile.empty())
        outcome.dependencies = dependencies(options, stack, resolved, consulted);
    outcome.choices = {stack.versions, placed.reason};
    outcome.lap("dedupe");

    if (mode == Mode::check) outcome.coverage = check_step(resolution, sources, names, options, workers, found);
    const Records records = mode == Mode::bake ? records_of(sources, options, outcome.dependencies, found) : Records{};
    tidy_findings(found);
    const checks::Findings findings = checks::apply_severities(found, policy);
    const base::ExitStatus status = base::exit_status(findings.diagnostics);
    if (mode == Mode::bake && status == base::ExitStatus::done) {
        publish({catalog, stack, resolved, evaluated, placed.tiling, placed.placement, placed.requested,
                 findings.diagnostics},
                records, options, cache, workers, outcome);
    } else if (policy.excuse_all && status <= base::ExitStatus::asset_errors) {
        outcome.written = {
            base::write_file(base::through_links(options.write_baseline), formats::baseline_json(findings.baseline))};
    }
}

}  // namespace

Outcome run(const Options& options, Mode mode, base::Diagnostics found, const base::Progress& progress,
            textures::Memory* memory) {
    Outcome outcome;
    if (base::count(found, base::Severity::error) == 0) check_usage(options, mode == Mode::bake, found);
    const checks::SeverityPolicy policy = severity_policy(options, mode == Mode::bake, found);
    try {
        base::attempt(found, [&] {
            if (base::count(found, base::Severity::error) != 0) return;
            const auto cache = mode == Mode::bake ? open_cache(options, memory) : nullptr;
            run_stages(options, mode, policy, base::Workers(options.jobs.value_or(0), progress), cache.get(), found,
                       outcome);
            if (cache) outcome.reuse = cache->finish();
        });
    } catch (const std::bad_alloc&) {
        found.emplace_back(base::Code::out_of_memory, base::Place{},
                           "there is not enough memory; lower --max-tile-size or -j");
    }
    if (options.watch) std::ranges::copy(possible_inputs(options), std::back_inserter(outcome.dependencies));
    checks::Findings findings = checks::apply_severities(std::move(found), policy);
    outcome.diagnostics = std::move(findings.diagnostics);
    outcome.excused = findings.excused;
    return outcome;
}

}  // namespace atlasbake::bake
