#include "bake/bake.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"
#include "report/inspect.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run(const Arguments& arguments) {
    base::Diagnostics found;
    const config::Options options = config::load_options(arguments.values, found);
    const bake::Outcome outcome =
        bake::run(options, bake::Mode::check, std::move(found), options.quiet ? base::Progress() : progress_line());
    print_diagnostics(outcome.diagnostics, options);
    if (!options.quiet && options.report == "text" && !outcome.stage_seconds.empty()) {
        print(base::format("Checked {}: {}\n", base::counted(outcome.textures, "texture"),
                           report::tally(outcome.diagnostics, outcome.excused)));
        for (const base::Written& file : outcome.written)
            print(base::format("  wrote   {}\n", base::printable(file.path)));
    }
    return base::exit_status(outcome.diagnostics);
}

}  // namespace

Command check_command() {
    return {"check",
            "[DEFINITION...] [-p PACK]... [options]",
            "Run all of bake's checks and a few more, without baking.",
            0,
            any_number,
            bake_flags(config::OptionSpec::bake_only),
            {{"A gate for pull requests", "atlasbake check data/blocks.mccpp --strict --report github"},
             {"Accept today's problems", "atlasbake check -p pack --write-baseline known.json"},
             {"Fail on new ones only", "atlasbake check -p pack --strict --baseline known.json"}},
            run};
}

}  // namespace atlasbake::cli
