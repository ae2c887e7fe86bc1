#include "bake/bake.hpp"

#include "bake/watch.hpp"
#include "bake_flags.hpp"
#include "base/strings.hpp"
#include "report/preview.hpp"
#include "report/summary.hpp"
#include "terminal.hpp"

namespace atlasbake::cli {
namespace {

/// Reads the config anew each time, since --watch follows that too.
bake::Outcome bake_once(const Given& given) {
    base::Diagnostics found;
    const bake::Options options = bake::load_options(given.values, found);
    bake::Outcome outcome =
        bake::run(options, bake::Mode::bake, std::move(found), options.quiet ? base::Progress() : progress_line());
    if (outcome.atlas && options.preview) {
        outcome.remains.reset();
        base::attempt(outcome.diagnostics, [&] {
            report::Baked baked(options.output + ".atlas");
            outcome.written.push_back(base::write_file(options.output + ".html", report::preview_page(baked)));
        });
    }

    print_diagnostics(outcome.diagnostics, options);
    if (options.quiet || options.report != "text") return outcome;
    if (outcome.atlas) {
        print(report::bake_summary(*outcome.atlas, outcome.frames, outcome.written));
        if (options.verbose)
            print(report::quality_summary(*outcome.atlas, outcome.squared_errors) +
                  report::stage_summary(outcome.stage_seconds));
    } else if (!outcome.stage_seconds.empty()) {
        print(base::cat("Nothing was written: ", report::tally(outcome.diagnostics, outcome.excused), '\n'));
    }
    return outcome;
}

base::ExitStatus run(const Given& given) {
    if (!given.has("watch")) {
        // Never freed, since the process ends next. Being static keeps leak checkers from reporting it.
        static const bake::Outcome* const volatile outcome = new bake::Outcome(bake_once(given));
        return base::exit_status(outcome->diagnostics);
    }
    bool first = true;
    bake::watch([&] {
        bake::Outcome outcome = bake_once(given);
        // A wrong command line will not mend itself.
        if (std::exchange(first, false) && base::exit_status(outcome.diagnostics) == base::ExitStatus::wrong_usage) {
            base::fail(base::Code::bad_usage, {}, "there is nothing to watch yet; mend the above first");
        }
        if (!given.has("quiet")) print_error("Watching for changes. Ctrl-C stops.\n");
        return std::move(outcome.dependencies);
    });
}

}  // namespace

Command bake_command() {
    return {"bake",
            "[DEFINITION...] [-p PACK]... -o STEM [options]",
            "Bake block definitions and texture packs into an atlas.",
            0,
            any_number,
            bake_flags(bake::OptionSpec::check_only),
            {{"A game with its own textures", "atlasbake bake data/blocks.mccpp -o out/blocks"},
             {"A downloaded pack over them, with a page to look at",
              "atlasbake bake data/blocks.mccpp -p faithful.zip -o out/blocks --preview"},
             {"A whole high-resolution pack, compressed",
              "atlasbake bake -p photo -o out/photo --layout grid --encoding bc7"}},
            run};
}

}  // namespace atlasbake::cli
