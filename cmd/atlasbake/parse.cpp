// The one file that includes CLI11, which is slow to compile.
#include "parse.hpp"

#include <iterator>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "bake/values.hpp"
#include "base/strings.hpp"

namespace atlasbake::cli {
namespace {

using base::cat;

[[noreturn]] void refuse(const std::string& message) {
    base::fail(base::Code::bad_usage, {}, message);
}

[[noreturn]] void refuse_flag(const Command& command, const std::string& typed) {
    const std::string name = typed.substr(0, typed.find('='));
    base::Speller speller(name);
    for (const Flag& flag : command.flags) {
        const std::string spelt = cat("--", flag.name);
        name.size() > 4 && spelt.starts_with(name) ? speller.insist(spelt) : speller.offer(spelt);
    }
    refuse(cat(command.name, " has no option ", base::quote(name), "; ",
               speller.advice(cat("see atlasbake ", command.name, " --help"))));
}

std::string checked(const Flag& flag, const std::string& value) {
    if (flag.value.find('|') == std::string_view::npos) return value;
    const auto choices = base::split(flag.value, '|');
    try {
        return std::string(choices[bake::parse_choice(value, choices)]);
    } catch (const bake::BadValue& error) {
        refuse(cat("--", flag.name, " cannot be ", base::quote(value), "; ", error.what()));
    }
}

}  // namespace

Given parse(const Command& command, const std::vector<std::string>& arguments) {
    CLI::App app;
    app.allow_extras()->allow_windows_style_options(false);
    // Setting up all of bake's options would take a twentieth of a small bake, so only likely ones are.
    std::vector<std::pair<const Flag*, CLI::Option*>> options;
    for (const Flag& flag : command.flags) {
        const std::string name = cat("--", flag.name);
        const auto mentions = [&](const std::string& argument) { return argument.starts_with(name); };
        if (flag.letter == 0 && std::none_of(arguments.begin(), arguments.end(), mentions)) continue;
        const std::string names = flag.letter != 0 ? cat('-', flag.letter, ',', name) : name;
        options.emplace_back(&flag,
                             flag.value.empty() ? app.add_flag(names) : app.add_option(names)->expected(1)->take_all());
    }

    Given given;
    const auto end_of_flags = std::find(arguments.begin(), arguments.end(), "--");
    try {
        app.parse(std::vector<std::string>(std::make_reverse_iterator(end_of_flags), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        given.values["help"] = {"true"};
        return given;
    } catch (const CLI::ParseError& error) {
        refuse(cat(error.what(), "; see atlasbake ", command.name, " --help"));
    }

    for (const auto& [flag, option] : options) {
        for (const std::string& value : option->results())
            given.values[std::string(flag->name)].push_back(checked(*flag, value));
    }
    std::vector<std::string> operands = app.remaining();
    for (const std::string& operand : operands) {
        if (operand.starts_with('-')) refuse_flag(command, operand);
    }
    if (end_of_flags != arguments.end()) operands.insert(operands.end(), end_of_flags + 1, arguments.end());
    if (operands.size() < command.fewest_operands || operands.size() > command.most_operands) {
        refuse(
            cat(operands.size() < command.fewest_operands ? "an argument is missing" : "there are too many arguments",
                "; write atlasbake ", command.name, ' ', command.usage));
    }
    if (!operands.empty()) given.values[""] = std::move(operands);
    return given;
}

}  // namespace atlasbake::cli
