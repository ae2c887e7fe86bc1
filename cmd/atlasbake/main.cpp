#include "base/platform.hpp"
#include "base/strings.hpp"
#include "manuals.hpp"
#include "parse.hpp"
#include "terminal.hpp"

namespace atlasbake::cli {
namespace {

using base::Code;
using base::ExitStatus;

ExitStatus show(const std::string& text) {
    print(text);
    return ExitStatus::done;
}

ExitStatus dispatch(std::vector<std::string> arguments) {
    if (arguments.empty()) {
        print_error(overview_help());
        return ExitStatus::wrong_usage;
    }
    if (arguments[0] == "help" && arguments.size() > 1) arguments = {arguments[1], "--help"};
    const std::string name = arguments[0];
    if (name == "help" || name == "--help" || name == "-h") return show(overview_help());
    if (name == "--version") return show("atlasbake " ATLASBAKE_VERSION "\n");

    base::Speller speller(name);
    for (const Command& command : all_commands()) {
        speller.offer(command.name);
        if (command.name != name) continue;
        const Given given = parse(command, {arguments.begin() + 1, arguments.end()});
        return given.has("help") ? show(command_help(command)) : command.run(given);
    }
    base::fail(Code::bad_usage, {},
               base::cat("there is no command ", base::quote(name), "; ", speller.advice("see atlasbake --help")));
}

/// A program that asked for a report gets one even if the rest of the command line cannot be parsed.
bake::Options reporting(const std::vector<std::string>& arguments) {
    bake::Options options;
    const std::string line = base::replace_all(base::join(arguments, "\n"), "--report=", "--report\n") + '\n';
    for (const char* format : {"json", "sarif", "github"}) {
        if (!line.starts_with("diff\n") && line.find(base::cat("\n--report\n", format, '\n')) != std::string::npos)
            options.report = format;
    }
    return options;
}

ExitStatus run(const std::vector<std::string>& arguments) {
    base::Diagnostics failures;
    try {
        const ExitStatus status = dispatch(arguments);
        if (std::ferror(stdout) == 0) return status;
        failures.emplace_back(Code::cannot_write, base::Place{},
                              "cannot write to standard output; check where it goes");
    } catch (const base::Failure& failure) {
        failures.push_back(failure.diagnostic);
    } catch (const std::bad_alloc&) {
        failures.emplace_back(Code::out_of_memory, base::Place{},
                              "there is not enough memory; close other programs, or use a smaller atlas");
    } catch (const std::system_error& error) {
        failures.emplace_back(Code::cannot_write, base::Place{},
                              base::cat("the system refused (", error.what(), "); check the paths"));
    } catch (const base::Interrupted&) {
        print_error("\nStopped. The outputs are whole.\n");
        return ExitStatus::interrupted;
    }
    print_diagnostics(failures, std::ferror(stdout) == 0 ? reporting(arguments) : bake::Options());
    return base::exit_status(failures);
}

}  // namespace

std::vector<Command> all_commands() {
    return {bake_command(),    check_command(),   inspect_command(), diff_command(),
            extract_command(), preview_command(), init_command(),    docs_command()};
}

}  // namespace atlasbake::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only our own mistakes get this far
    atlasbake::base::catch_interrupts();
    return static_cast<int>(atlasbake::cli::run(atlasbake::base::start_process(argc, argv)));
}
