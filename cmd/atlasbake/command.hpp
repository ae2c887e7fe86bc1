// A subcommand as data. Parsing, help, the man page and the completions are all made from these.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/catalogue.hpp"

namespace atlasbake::cli {

struct Flag {
    std::string_view name;  ///< without its dashes
    char letter = 0;
    std::string_view value{};  ///< "FILE", or choices as "a|b", which the parser enforces; empty for a switch
    std::string_view help{};
    bool is_path = false;
    bool repeatable = false;
    std::string_view group = "Options";
};

/// What the command line said, by flag. The operands are under "".
struct Arguments {
    std::map<std::string, std::vector<std::string>, std::less<>> values;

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
    std::string_view usage;    ///< what follows the name
    std::string_view summary;  ///< one sentence
    std::size_t fewest_operands = 0, most_operands = 0;
    std::vector<Flag> flags;
    std::vector<Example> examples;
    /// A base::Failure that it throws is printed, and decides the exit status.
    base::ExitStatus (*run)(const Arguments&) = nullptr;
};

inline constexpr std::size_t any_number = SIZE_MAX;

Command bake_command();
Command check_command();
Command inspect_command();
Command diff_command();
Command extract_command();
Command preview_command();
Command init_command();
Command docs_command();

std::vector<Command> all_commands();

/// To standard output.
void print(std::string_view text);

}  // namespace atlasbake::cli
