#include "bake/bake.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"
#include "report/inspect.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_check(const Arguments& arguments) {
    base::Diagnostics found;
    const config::Options options = config::load_options(arguments.values, found);
    const bake::Outcome outcome =
        bake::run(options, options.describes_atlas ? bake::Goal::check_atlas : bake::Goal::check_packs,
                  std::move(found), options.quiet ? base::Progress() : progress_line());
    print_diagnostics(outcome.diagnostics, options);
    if (!options.quiet && options.report == "text" && !outcome.stage_seconds.empty()) {
        print(base::format("Checked {}: {}\n", base::counted(outcome.textures, "texture"),
                           report::count_findings(outcome.diagnostics, outcome.excused)));
        print(base::format(
            "  opened  {} and {}; skipped {} of other types\n", base::counted(outcome.coverage.images, "image"),
            base::counted(outcome.coverage.documents, "text file"), base::counted(outcome.coverage.skipped, "file")));
        const std::vector<std::string> folders(outcome.coverage.skipped_folders.begin(),
                                               outcome.coverage.skipped_folders.end());
        if (!folders.empty())
            print(base::format("  unread  {}: {}\n", base::counted(folders.size(), "folder"),
                               base::printable(base::first_few(folders, 8))));
        for (const base::Written& file : outcome.written)
            print(base::format("  wrote   {}\n", base::printable(file.path)));
    }
    return base::exit_status(outcome.diagnostics);
}

}  // namespace

Command check_command() {
    return {"check",
            "[DEFINITION...] [-p PACK]... [options]",
            "Find the mistakes in packs and definitions, without baking.",
            0,
            any_number,
            bake_flags(config::OptionSpec::bake_only),
            {{"Fail a pull request on any warning", "atlasbake check data/blocks.mccpp --strict --report github"},
             {"A mod's source tree, against the game", "atlasbake check -p . --fallback 1.21.jar --strict"},
             {"Accept today's problems", "atlasbake check -p pack --write-baseline known.json"},
             {"Fail on new ones only", "atlasbake check -p pack --strict --baseline known.json"}},
            run_check};
}

}  // namespace atlasbake::cli
