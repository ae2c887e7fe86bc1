#include "command.hpp"

#include <set>
#include <utility>

#include "base/strings.hpp"

namespace atlasbake::cli {
namespace {

using base::replace_all;

constexpr std::string_view exit_statuses =
    "0 done, 1 errors in the assets (diff: differences), 2 wrong usage or config, 3 the system failed";

std::string spelling(const Flag& flag) {
    return base::format("{}--{}{}{}", flag.letter != 0 ? base::format("-{}, ", flag.letter) : "", flag.flag,
                        flag.value.empty() ? "" : " ", flag.value);
}

bool has_choices(const Flag& flag) {
    return flag.value.find('|') != std::string_view::npos;
}

std::string roff(std::string_view text) {
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string zsh_text(std::string_view text) {
    return replace_all(replace_all(replace_all(replace_all(text, "'", "'\\''"), ":", "\\:"), "[", "\\["), "]", "\\]");
}

}  // namespace

std::string overview_footer() {
    return base::format(
        "Example:\n  {}\n\natlasbake COMMAND --help tells more, and --version gives the version.\nExit status: {}.\n",
        bake_command().examples[0].line, exit_statuses);
}

std::string command_footer(const Command& command) {
    std::string text = std::ranges::any_of(command.flags, has_choices)
                           ? "Where an option lists choices, the first is the default.\n\n"
                           : "";
    text += "Examples:\n";
    for (const Example& example : command.examples)
        text += base::format("  # {}\n  {}\n", example.purpose, example.line);
    return text;
}

std::string man_page() {
    std::string text =
        base::format("{}{}\n.SH SYNOPSIS\n.nf\n",
                     ".TH ATLASBAKE 1 \"\" \"atlasbake " ATLASBAKE_VERSION "\"\n.SH NAME\natlasbake \\- ", purpose);
    for (const Command& command : all_commands())
        text += base::format("\\fBatlasbake {}\\fR {}\n", command.name, roff(command.usage));
    text += ".fi\n.SH COMMANDS\nWhere an option lists choices, the first is the default.\n";
    std::set<std::string_view> described;
    for (const Command& command : all_commands()) {
        text += base::format(".SS {}\n{}\n", command.name, roff(command.summary));
        if (command.name == "check") text += "It takes the options of bake, and:\n";
        if (command.name == "icons") text += "It takes the inputs of bake, and:\n";
        for (const Flag& flag : command.flags) {
            if (described.insert(flag.help).second)
                text += base::format(".TP\n\\fB{}\\fR\n{}\n", roff(spelling(flag)), roff(flag.help));
        }
        for (const Example& example : command.examples)
            text += base::format(".PP\n{}:\n.RS\n.nf\n{}\n.fi\n.RE\n", roff(example.purpose), roff(example.line));
    }
    return base::format(
        "{}.SH FILES\n.TP\natlasbake.json\nOptions, rules, aliases and severities, read from the current folder. Flags "
        "override it.\n.SH ENVIRONMENT\n.TP\nNO_COLOR\nTurns colour off.\n.SH EXIT STATUS\n{}.\n",
        text, exit_statuses);
}

std::string options_markdown() {
    std::string text =
        "# Commands and options\n\n"
        "`atlasbake docs options` prints this page. Where an option lists choices, the first is the default. The key\n"
        "is the option's name in [atlasbake.json](configuration.md). A `MANIFEST` is the `.atlas` or `.json` file of "
        "a\n"
        "bake, and a `DEFINITION` is a [definition file](definitions.md).\n";
    std::set<std::string_view> described;
    for (const Command& command : all_commands()) {
        text += base::format("\n## {}\n\n{}\n\n```text\natlasbake {} {}\n```\n", command.name, command.summary,
                             command.name, command.usage);
        std::string_view group;
        std::vector<std::string> shared;
        for (const Flag& flag : command.flags) {
            if (!described.insert(flag.help).second) {
                shared.push_back(base::format("`--{}`", flag.flag));
                continue;
            }
            if (std::exchange(group, flag.group) != flag.group)
                text += base::format("\n| {} | Key | Effect |\n|---|---|---|\n", group);
            const bool has_key = !flag.member.empty() && !flag.has(Flag::flag_only);
            text += base::format("| `{}` | {} | {} |\n", replace_all(spelling(flag), "|", "\\|"),
                                 has_key ? base::format("`{}`", flag.key()) : "", replace_all(flag.help, "_", "\\_"));
        }
        if (!shared.empty()) text += base::format("\nIt shares these with `bake`: {}.\n", base::join(shared, ", "));
    }
    return text;
}

std::string bash_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : all_commands()) {
        names += base::format("{} ", command.name);
        std::string flags = "--help";
        for (const Flag& flag : command.flags) {
            flags += base::format(" --{}", flag.flag);
            if (has_choices(flag))
                cases += base::format("    {}:--{}:*) words='{}' ;;\n", command.name, flag.flag,
                                      replace_all(flag.value, "|", " "));
        }
        cases += base::format("    {}:*:-*) words='{}' ;;\n", command.name, flags);
    }
    return base::format(
        "# Completion for atlasbake. Where it offers nothing, bash offers file names.\n_atlasbake() {{\n    local "
        "word=${{COMP_WORDS[COMP_CWORD]}} words=\n    case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:$word "
        "in\n{}    docs:*) words='{}' ;;\n    esac\n    ((COMP_CWORD > 1)) || words='{}--help --version'\n    # "
        "shellcheck disable=SC2207\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}}\ncomplete -o default -F "
        "_atlasbake atlasbake\n",
        cases, replace_all(docs_command().usage, "|", " "), names);
}

std::string zsh_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : all_commands()) {
        names += base::format("        '{}:{}'\n", command.name, zsh_text(command.summary));
        cases += base::format("{})\n    _arguments -s \\\n", command.name);
        for (const Flag& flag : command.flags) {
            const std::string action = has_choices(flag) ? base::format("({})", replace_all(flag.value, "|", " "))
                                       : flag.has(Flag::is_path) ? "_files"
                                                                 : " ";
            const std::string tail = base::format("[{}]{}' \\\n", zsh_text(flag.help),
                                                  flag.value.empty() ? "" : base::format(":{}:{}", flag.flag, action));
            const char* const start = flag.has(Flag::repeatable) ? "        '*-" : "        '-";
            cases += base::format("{}-{}{}{}", start, flag.flag, tail,
                                  flag.letter != 0 ? base::format("{}{}{}", start, flag.letter, tail) : "");
        }
        cases += command.name == "docs"
                     ? base::format("        '1:document:({})'", replace_all(command.usage, "|", " "))
                     : "        '--help[Show the options.]' '*:file:_files'";
        cases += "\n    ;;\n";
    }
    return base::format(
        "#compdef atlasbake\n\nif ((CURRENT == 2)); then\n    local -a names=(\n{}    )\n    _describe command names\n "
        "   return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
        names, cases);
}

}  // namespace atlasbake::cli
