#include "bake/bake.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "command.hpp"

namespace atlasbake::cli {
namespace {

base::ExitStatus run_init(const Arguments& arguments) {
    const bake::Initialized result = bake::initialize(arguments.value(""));
    print_diagnostics(result.diagnostics);
    for (const std::string& version : result.versions) print(base::format("Found {}.\n", base::printable(version)));
    print(base::format("Wrote {}:\n{}{}", base::printable(result.path), result.config,
                       base::count(result.diagnostics, base::Severity::error) == 0
                           ? "Now run atlasbake bake or atlasbake check in that folder.\n"
                           : "Mend the errors, then run atlasbake bake in that folder.\n"));
    return base::exit_status(result.diagnostics);
}

}  // namespace

Command init_command() {
    return {"init", "[DIR]", "Write an atlasbake.json for the folder of a game, mod or pack.",           0,
            1,      {},      {{"Set up this folder, then bake it", "atlasbake init && atlasbake bake"}}, run_init};
}

}  // namespace atlasbake::cli
