// Each subcommand is described as data. Parsing, help, the man page and the completions are all made from that.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/catalogue.hpp"
#include "base/workers.hpp"
#include "config/options.hpp"

namespace atlasbake::cli {

/// The parser enforces a flag's choices. Only the flags of a bake have a member of Options to store into.
using Flag = config::OptionSpec;

/// Holds the command line's values by flag. The operands are under "".
struct Arguments {
    config::Arguments values;

    bool has(std::string_view flag) const { return values.contains(flag); }
    std::string value(std::string_view flag, std::string_view otherwise = "") const {
        return std::string(has(flag) ? values.find(flag)->second.back() : otherwise);
    }
    std::vector<std::string> operands() const { return has("") ? values.at("") : std::vector<std::string>(); }
};

struct Example {
    std::string_view purpose, line;
};

struct Command {
    std::string_view name;
    std::string_view usage;  ///< This follows the name in the usage line.
    std::string_view summary;
    std::size_t fewest_operands = 0, most_operands = 0;
    std::vector<Flag> flags;
    std::vector<Example> examples;
    /// A base::Failure that it throws is printed, and decides the exit status.
    base::ExitStatus (*run)(const Arguments&) = nullptr;
};

inline constexpr std::size_t any_number = SIZE_MAX;

Command bake_command();
Command check_command();
Command icons_command();
Command inspect_command();
Command diff_command();
Command extract_command();
Command preview_command();
Command init_command();
Command docs_command();

std::vector<Command> all_commands();

void print(std::string_view text);

void print_error(std::string_view text);
/// Prints in the format and with the verbosity that the options ask for.
void print_diagnostics(const base::Diagnostics& diagnostics, const config::Options& options = {});

/// Returns a callback that shows a line on the terminal once work has gone on for a while. The next print clears it.
base::Progress progress_line();

struct Invocation {
    const Command* command = nullptr;  ///< This is null if the command line only asks for help or the version.
    Arguments arguments;
    std::string text;  ///< Without a command, this is printed.
};

/// `words` are the arguments after the program's name. A mistake in them throws bad-usage.
Invocation parse(const std::vector<Command>& commands, std::vector<std::string> words);

inline constexpr std::string_view purpose = "bake texture packs into a mipmapped atlas for a block game";

/// These return the text that follows the list of commands, or of a command's flags, in --help.
std::string overview_footer();
std::string command_footer(const Command& command);
std::string man_page();
/// Returns the text of docs/reference/options.md.
std::string options_markdown();
std::string bash_completion();
std::string zsh_completion();

/// Returns the bake's options as flags, except those with the given trait.
inline std::vector<Flag> bake_flags(config::OptionSpec::Trait without) {
    std::vector<Flag> flags(config::option_specs().begin(), config::option_specs().end());
    std::erase_if(
        flags, [&](const Flag& flag) { return flag.flag.empty() || flag.has(without) || flag.has(Flag::icons_only); });
    return flags;
}

}  // namespace atlasbake::cli
