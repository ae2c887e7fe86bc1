#include "bake/bake.hpp"
#include "bake/live_page.hpp"

#include "base/strings.hpp"
#include "command.hpp"
#include "report/inspect.hpp"

namespace atlasbake::cli {
namespace {

/// Holds what lasts from one bake of --watch to the next.
struct Watching {
    textures::Memory memory;
    bake::LivePage page;
};

/// Reads the config anew each time, since --watch follows that too.
bake::Outcome bake_once(const Arguments& arguments, Watching* watching = nullptr) {
    base::Diagnostics found;
    const config::Options options = config::load_options(arguments.values, found);
    bake::Outcome outcome =
        bake::run(options, bake::Goal::bake, std::move(found), options.quiet ? base::Progress() : progress_line(),
                  watching != nullptr ? &watching->memory : nullptr);
    if (watching != nullptr) watching->page.tell(options, outcome);

    print_diagnostics(outcome.diagnostics, options);
    if (options.quiet || options.report != "text") return outcome;
    if (outcome.atlas) {
        print(
            report::bake_summary(*outcome.atlas, outcome.frames, outcome.choices, outcome.icon_atlas, outcome.written));
        if (options.verbose)
            print(report::quality_summary(*outcome.atlas, outcome.squared_errors) +
                  (options.watch || !options.cache.empty() ? bake::reuse_summary(outcome.reuse) : "") +
                  report::stage_summary(outcome.stage_seconds));
    } else if (!outcome.stage_seconds.empty()) {
        print(base::format("Nothing was written: {}\n", report::count_findings(outcome.diagnostics, outcome.excused)));
    }
    return outcome;
}

base::ExitStatus run_bake(const Arguments& arguments) {
    if (arguments.value("list-images") == "true") {
        base::Diagnostics found;
        const config::Options options = config::load_options(arguments.values, found);
        print_diagnostics(found);
        if (base::exit_status(found) == base::ExitStatus::done)
            print(base::join(bake::certain_images(options), "\n") + '\n');
        return base::exit_status(found);
    }
    if (!arguments.has("watch")) return base::exit_status(bake_once(arguments).diagnostics);
    bool first = true;
    Watching watching;
    const auto bake_and_list_inputs = [&] {
        bake::Outcome outcome = bake_once(arguments, &watching);
        // A wrong command line will not mend itself.
        if (std::exchange(first, false) && base::exit_status(outcome.diagnostics) == base::ExitStatus::wrong_usage) {
            base::fail(base::Code::bad_usage, {}, "there is nothing to watch yet; mend the above first");
        }
        return std::move(outcome.dependencies);
    };
    bake::watch(bake_and_list_inputs, [&] {
        if (!arguments.has("quiet")) print_error("Watching for changes. Ctrl-C stops.\n");
    });
}

}  // namespace

Command bake_command() {
    return {"bake",
            "[DEFINITION...] [-p PACK]... -o STEM [options]",
            "Bake block definitions and texture packs into an atlas.",
            0,
            any_number,
            bake_flags(config::OptionSpec::check_only),
            {{"A game with its own textures", "atlasbake bake data/blocks.mccpp -o out/blocks"},
             {"A downloaded pack over them, with a page to look at",
              "atlasbake bake data/blocks.mccpp -p faithful.zip -o out/blocks --preview"},
             {"Minecraft's blocks in their shapes, with a pack over them",
              "atlasbake bake -p client.jar -p faithful.zip --models -o out/blocks"},
             {"A whole high-resolution pack, compressed",
              "atlasbake bake -p photo -o out/photo --layout grid --encoding bc7"}},
            run_bake};
}

}  // namespace atlasbake::cli
