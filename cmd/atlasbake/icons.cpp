#include "bake/bake.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"
#include "report/inspect.hpp"

namespace atlasbake::cli {
namespace {

/// Returns the options for drawing icons. A config describes a bake, so only its inputs are taken from it.
config::Options icon_options(const Arguments& arguments, base::Diagnostics& found) {
    config::Arguments values = arguments.values;
    values.erase("output");
    config::Options options = config::load_options(values, found);
    options.draw_icons();
    options.output = arguments.value("output");
    options.lock = options.depfile = "";
    options.maps = false;
    options.max_textures.reset();
    return options;
}

base::ExitStatus run_icons(const Arguments& arguments) {
    if (arguments.value("output").empty())
        base::fail(base::Code::bad_usage, {}, "there is nowhere to write; give a folder with -o");
    base::Diagnostics found;
    const config::Options options = icon_options(arguments, found);
    const bake::Outcome outcome =
        bake::run(options, bake::Goal::icons, std::move(found), options.quiet ? base::Progress() : progress_line());
    print_diagnostics(outcome.diagnostics, options);
    const base::ExitStatus status = base::exit_status(outcome.diagnostics);
    if (options.quiet || options.report != "text" || !outcome.icon_files) return status;

    const bake::IconFiles& files = *outcome.icon_files;
    print(base::format("Drew {} of {} into {}{}\n", base::counted(files.count, "icon"),
                       base::dimensions(options.size, options.size), base::printable(options.output),
                       files.unchanged != 0 ? base::format(" ({} unchanged)", files.unchanged) : ""));
    for (const std::string& version : outcome.choices.versions)
        print(base::format("  game    {}\n", base::printable(version)));
    for (const auto& [key, path] : files.renamed)
        print(base::format("  wrote   {} for {}\n", base::printable(path), base::printable(base::quote(key))));
    if (options.verbose) print(report::stage_summary(outcome.stage_seconds));
    return status;
}

std::vector<Flag> icon_flags() {
    constexpr std::array<std::string_view, 8> shared{"color-key", "strict", "lenient", "baseline",
                                                     "report",    "jobs",   "quiet",   "verbose"};
    std::vector<Flag> flags{{"output", 'o', "DIR", Flag::is_path, "Outputs", "Write DIR/NAMESPACE/NAME.png."}};
    for (const Flag& flag : config::option_specs()) {
        const bool is_input = flag.group == "Inputs" && !flag.flag.empty();
        if (is_input || flag.has(Flag::icons_only) || std::ranges::count(shared, flag.flag) != 0) flags.push_back(flag);
    }
    return flags;
}

}  // namespace

Command icons_command() {
    return {
        "icons",
        "[DEFINITION...] [-p PACK]... -o DIR [options]",
        "Draw a PNG icon of every item and block.",
        0,
        any_number,
        icon_flags(),
        {{"A mod's items, for its wiki", "atlasbake icons -p mod.jar --fallback 1.21.jar -o icons"},
         {"One state of a block, large", "atlasbake icons -p 1.21.jar --only 'furnace[lit=true]' --size 512 -o icons"}},
        run_icons};
}

}  // namespace atlasbake::cli
