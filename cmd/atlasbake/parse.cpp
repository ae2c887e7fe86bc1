// The one file that includes CLI11, which is slow to compile.
#include "command.hpp"

#include <iterator>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/strings.hpp"
#include "config/values.hpp"

namespace atlasbake::cli {
namespace {

[[noreturn]] void refuse(const std::string& message) {
    base::fail(base::Code::bad_usage, {}, message);
}

[[noreturn]] void refuse_flag(const Command& command, const std::string& typed) {
    const std::string name = typed.substr(0, typed.find('='));
    base::Speller speller(name);
    for (const Flag& flag : command.flags) {
        const std::string spelt = base::format("--{}", flag.flag);
        name.size() > 4 && spelt.starts_with(name) ? speller.prefer(spelt) : speller.offer(spelt);
    }
    refuse(base::format("{} has no option {}; {}", command.name, base::quote(name),
                        speller.advice(base::format("see atlasbake {} --help", command.name))));
}

std::string checked(const Flag& flag, const std::string& value) {
    try {
        return std::string(config::checked_choice(value, flag.value));
    } catch (const config::BadValue& error) {
        refuse(base::format("--{} cannot be {}; {}", flag.flag, base::quote(value), error.what()));
    }
}

std::string long_name(const Flag& flag) {
    return base::format("--{}", flag.flag);
}

void add_flags(CLI::App& sub, const Command& command) {
    for (const Flag& flag : command.flags) {
        const std::string names = (flag.letter != 0 ? base::format("-{},", flag.letter) : "") + long_name(flag);
        CLI::Option* const option = flag.value.empty() ? sub.add_flag(names) : sub.add_option(names)->take_all();
        if (!flag.value.empty()) option->expected(1)->option_text(std::string(flag.value));
        option->description(std::string(flag.help))->group(std::string(flag.group));
    }
}

/// Writes the usage line with the operands, which CLI11 does not parse and would leave out.
struct UsageFormatter : CLI::Formatter {
    std::string usage = "COMMAND [options]";

    std::string make_usage(const CLI::App*, std::string) const override { return "Usage: atlasbake " + usage + '\n'; }
};

Arguments arguments_of(const Command& command, const CLI::App& parsed, std::span<const std::string> after_flags) {
    Arguments arguments;
    for (const Flag& flag : command.flags) {
        for (const std::string& value : parsed.get_option(long_name(flag))->results())
            arguments.values[std::string(flag.flag)].push_back(checked(flag, value));
    }
    std::vector<std::string> operands = parsed.remaining();
    for (const std::string& operand : operands) {
        if (operand.starts_with('-')) refuse_flag(command, operand);
    }
    operands.insert(operands.end(), after_flags.begin(), after_flags.end());
    if (operands.size() < command.fewest_operands || operands.size() > command.most_operands) {
        refuse(base::format(
            "{}; write atlasbake {} {}",
            operands.size() < command.fewest_operands ? "an argument is missing" : "there are too many arguments",
            command.name, command.usage));
    }
    if (!operands.empty()) arguments.values[""] = std::move(operands);
    return arguments;
}

}  // namespace

Invocation parse(const std::vector<Command>& commands, std::vector<std::string> words) {
    if (words[0] == "help") words = {words.size() > 1 ? words[1] : "--help", "--help"};
    if (words[0] == "--version") return {nullptr, {}, "atlasbake " ATLASBAKE_VERSION "\n"};
    const auto command = std::ranges::find(commands, words[0], &Command::name);
    if (command == commands.end() && words[0] != "--help" && words[0] != "-h") {
        base::Speller speller(words[0]);
        for (const Command& known : commands) speller.offer(known.name);
        refuse(
            base::format("there is no command {}; {}", base::quote(words[0]), speller.advice("see atlasbake --help")));
    }

    CLI::App app(base::format("atlasbake: {}", purpose), "atlasbake");
    const auto formatter = std::make_shared<UsageFormatter>();
    app.formatter(formatter)->allow_extras()->allow_windows_style_options(false)->require_subcommand(0, 1);
    for (const Command& known : commands) app.add_subcommand(std::string(known.name), std::string(known.summary));
    if (command == commands.end()) return {nullptr, {}, app.help() + overview_footer()};

    add_flags(*app.get_subcommand(words[0]), *command);
    const auto end_of_flags = std::find(words.begin(), words.end(), "--");
    try {
        app.parse(std::vector<std::string>(std::make_reverse_iterator(end_of_flags), words.rend()));
    } catch (const CLI::CallForHelp&) {
        formatter->usage = base::format("{} {}", command->name, command->usage);
        return {nullptr, {}, app.help() + command_footer(*command)};
    } catch (const CLI::ParseError& error) {
        refuse(base::format("{}; see atlasbake {} --help", error.what(), command->name));
    }
    const std::span after_flags(end_of_flags + (end_of_flags == words.end() ? 0 : 1), words.end());
    return {&*command, arguments_of(*command, *app.get_subcommand(words[0]), after_flags), {}};
}

}  // namespace atlasbake::cli
