#include "base/platform.hpp"
#include "base/strings.hpp"
#include "command.hpp"

namespace atlasbake::cli {
namespace {

using base::Code;
using base::ExitStatus;

ExitStatus dispatch(const std::vector<std::string>& words) {
    const std::vector<Command> commands = all_commands();
    if (words.empty()) {
        print_error(parse(commands, {"--help"}).text);
        return ExitStatus::wrong_usage;
    }
    const Invocation invocation = parse(commands, words);
    if (invocation.command != nullptr) return invocation.command->run(invocation.arguments);
    print(invocation.text);
    return ExitStatus::done;
}

/// Returns options that hold only --report, so that a script gets its report even if the command line cannot be parsed.
config::Options reporting(const std::vector<std::string>& arguments) {
    config::Options options;
    const std::string line = base::replace_all(base::join(arguments, "\n"), "--report=", "--report\n") + '\n';
    for (const char* format : {"json", "sarif", "github"}) {
        if (!line.starts_with("diff\n") && line.find(base::format("\n--report\n{}\n", format)) != std::string::npos)
            options.report = format;
    }
    return options;
}

ExitStatus run(const std::vector<std::string>& arguments) {
    base::Diagnostics failures;
    try {
        const ExitStatus status = dispatch(arguments);
        if (std::ferror(stdout) == 0) return status;
        failures.add(Code::cannot_write, base::Place{}, "cannot write to standard output; check where it goes");
    } catch (const base::Failure& failure) {
        failures.add(failure.diagnostic);
    } catch (const std::bad_alloc&) {
        failures.add(Code::out_of_memory, base::Place{},
                     "there is not enough memory; close other programs, or use a smaller atlas");
    } catch (const std::system_error& error) {
        failures.add(Code::cannot_write, base::Place{},
                     base::format("the system refused ({}); check the paths", error.what()));
    } catch (const base::Interrupted&) {
        print_error("\nStopped. The outputs are whole.\n");
        return ExitStatus::interrupted;
    }
    print_diagnostics(failures, std::ferror(stdout) == 0 ? reporting(arguments) : config::Options());
    return base::exit_status(failures);
}

}  // namespace

std::vector<Command> all_commands() {
    return {bake_command(),    check_command(),   icons_command(), inspect_command(), diff_command(),
            extract_command(), preview_command(), init_command(),  docs_command()};
}

}  // namespace atlasbake::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only our own mistakes get this far
    atlasbake::base::catch_interrupts();
    return static_cast<int>(atlasbake::cli::run(atlasbake::base::start_process(argc, argv)));
}
