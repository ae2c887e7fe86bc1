#include "bake/bake.hpp"

#include <chrono>

#include "bake/checks.hpp"
#include "bake/geometry.hpp"
#include "bake/manifest.hpp"
#include "bake/outputs.hpp"
#include "bake/policy.hpp"
#include "bake/sizing.hpp"

namespace atlasbake::bake {
namespace {

using base::Code;
using base::Diagnostics;

class Pipeline {
public:
    Pipeline(const Options& options, Diagnostics found, const base::Progress& progress)
        : options_(options), workers_(options.jobs, progress), found_(std::move(found)) {}

    Outcome run(Mode mode) {
        try {
            base::attempt(found_, [&] {
                if (base::count(found_, base::Severity::error) != 0 || !make_plan()) return;
                mode == Mode::check ? check() : write();
            });
        } catch (const std::bad_alloc&) {
            plan_ = {};
            found_.emplace_back(Code::out_of_memory, base::Place{},
                                "there is not enough memory; lower --max-tile-size or -j");
        }
        Verdict verdict = weigh(found_, options_, baseline_);
        outcome_.diagnostics = std::move(verdict.diagnostics);
        outcome_.excused = verdict.excused;
        if (options_.watch) outcome_.dependencies = dependencies(plan_, options_);
        outcome_.remains = std::make_shared<Plan>(std::move(plan_));
        return std::move(outcome_);
    }

private:
    bool make_plan() {
        if (!options_.baseline.empty() && options_.write_baseline.empty())
            baseline_ = parse_baseline(base::read_text(options_.baseline, Code::bad_config));
        plan_.inputs = read_inputs(options_, workers_, found_);
        if (!plan_.inputs.complete) return false;
        plan_.roster = make_roster(plan_.inputs, options_, found_);
        lap("list");

        // A file that proves broken only on decoding changes what resolves, and perhaps the tile size.
        const std::size_t settled = found_.size();
        for (Rejected rejected; !plan_tiles(rejected); rejected.merge(plan_.decoded.rejected)) {
            found_.erase(found_.begin() + static_cast<std::ptrdiff_t>(settled), found_.end());
        }
        check_textures(plan_, options_, found_);
        check_layout(plan_.layout, options_, found_);
        for (const Wanted& wanted : plan_.roster.textures) outcome_.textures += wanted.reserved ? 0 : 1;
        return true;
    }

    /// False if decoding rejected more files.
    bool plan_tiles(const Rejected& rejected) {
        const packs::Stack& stack = plan_.inputs.stack;
        plan_.recipes = resolve(plan_.inputs, plan_.roster, options_, rejected, workers_, found_);
        check_missing(plan_, options_, found_);
        lap("resolve");
        const image::Size requested = requested_tile_size(stack, plan_.recipes, options_, found_);
        const image::Size allowed = limit_tile_size(requested, plan_.recipes, options_, found_);
        lay_out(allowed, 1, options_);  // an impossible request fails before the long part

        // Only dedupe tells how many tiles there are, so a blown budget means decoding again, smaller.
        for (image::Size tile = allowed;;) {
            Diagnostics at_this_size;
            plan_.decoded = {};
            plan_.decoded = decode(stack, plan_.recipes, tile, options_, workers_, at_this_size);
            if (!plan_.decoded.rejected.empty()) return false;
            lap("decode");
            plan_.tiling = dedupe(stack, plan_.recipes, plan_.decoded, options_, at_this_size);
            const image::Size affordable = fit_budget(tile, plan_.tiling.tiles.size(), options_);
            if (std::exchange(tile, affordable) != affordable) continue;

            if (tile != allowed)
                at_this_size.push_back(budget_warning(allowed, tile, plan_.roster, plan_.tiling, options_));
            base::append(found_, std::move(at_this_size));
            plan_.layout = lay_out(tile, plan_.tiling.tiles.size(), options_);
            plan_.layout.requested_tile_width = requested.width;
            plan_.layout.requested_tile_height = requested.height;
            lap("dedupe");
            return true;
        }
    }

    void check() {
        check_tidiness(plan_, options_, found_);
        protect_inputs(plan_, options_, found_);
        if (options_.write_baseline.empty()) return;
        const Verdict verdict = weigh(found_, options_, {});
        if (base::exit_status(verdict.diagnostics) > base::ExitStatus::asset_errors) return;
        outcome_.written = {base::write_file(options_.write_baseline, baseline_json(verdict.found))};
    }

    void write() {
        protect_inputs(plan_, options_, found_);
        const std::string depfile = depfile_text(plan_, options_, found_);
        const Verdict verdict = weigh(found_, options_, baseline_);
        if (base::count(verdict.diagnostics, base::Severity::error) != 0) return;

        // The page is made from the finished files, so find out now if it could not be written.
        if (options_.preview) base::require_replaceable(options_.output + ".html");
        base::Staging staging;
        Rendered rendered = render(plan_, options_, staging, workers_);
        plan_.decoded.pool->drop_texels();  // to make room for the manifests
        lap("render");
        const std::vector<std::uint8_t> manifest = describe(plan_, rendered, options_, verdict.diagnostics);
        const Atlas atlas = stage_descriptions(plan_, manifest, depfile, options_, staging, workers_);
        lap("describe");
        outcome_.written = staging.commit();
        lap("commit");

        outcome_.atlas = atlas;
        outcome_.squared_errors = std::move(rendered.squared_errors);
        outcome_.frames = 1;
        for (const DecodedTexture& texture : plan_.decoded.textures) outcome_.frames += texture.frames;
    }

    void lap(std::string_view stage) {
        const auto now = std::chrono::steady_clock::now();
        outcome_.stage_seconds.emplace_back(
            stage, std::chrono::duration<double>(now - std::exchange(lap_start_, now)).count());
    }

    const Options& options_;
    base::Workers workers_;
    Diagnostics found_;
    Baseline baseline_;
    Plan plan_;
    Outcome outcome_;
    std::chrono::steady_clock::time_point lap_start_ = std::chrono::steady_clock::now();
};

}  // namespace

Outcome run(const Options& options, Mode mode, Diagnostics found, const base::Progress& progress) {
    if (mode == Mode::bake && options.output.empty() && base::count(found, base::Severity::error) == 0) {
        found.emplace_back(Code::bad_usage, base::Place{}, "the outputs have no name; add -o, as in -o out/blocks");
    }
    return Pipeline(options, std::move(found), progress).run(mode);
}

}  // namespace atlasbake::bake
