#include "manuals.hpp"

#include <set>
#include <utility>

#include "base/strings.hpp"

namespace atlasbake::cli {
namespace {

using base::cat;
using base::replace_all;

constexpr std::string_view purpose = "bake texture packs into a mipmapped atlas for a block game";
constexpr std::string_view exit_statuses =
    "0 done, 1 errors in the assets (diff: differences), 2 wrong usage or config, 3 the system failed";

std::string row(const std::string& left, std::size_t width, std::string_view right) {
    return cat("  ", left,
               left.size() < width ? std::string(width - left.size(), ' ') : '\n' + std::string(width + 2, ' '), right,
               '\n');
}

std::string spelling(const Flag& flag) {
    return cat(flag.letter != 0 ? cat('-', flag.letter, ", ") : "", "--", flag.name, flag.value.empty() ? "" : " ",
               flag.value);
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

std::string overview_help() {
    std::string text = cat("atlasbake: ", purpose, "\n\nUsage: atlasbake COMMAND [options]\n\n");
    for (const Command& command : all_commands()) text += row(std::string(command.name), 10, command.summary);
    return cat(text, "\nExample:\n  ", bake_command().examples[0].line,
               "\n\natlasbake COMMAND --help tells more, and --version gives the version.\nExit status: ",
               exit_statuses, ".\n");
}

std::string command_help(const Command& command) {
    std::string text = cat(command.summary, "\n\nUsage: atlasbake ", command.name, ' ', command.usage, '\n');
    std::string_view group;
    bool any_choices = false;
    for (const Flag& flag : command.flags) {
        if (std::exchange(group, flag.group) != flag.group) text += cat('\n', group, ":\n");
        text += row(spelling(flag), 26, flag.help);
        any_choices = any_choices || has_choices(flag);
    }
    if (any_choices) text += "\nOf several choices, the first is the default.\n";
    text += "\nExamples:\n";
    for (const Example& example : command.examples) text += cat("  # ", example.purpose, "\n  ", example.line, '\n');
    return text;
}

std::string man_page() {
    std::string text = cat(".TH ATLASBAKE 1 \"\" \"atlasbake " ATLASBAKE_VERSION "\"\n.SH NAME\natlasbake \\- ",
                           purpose, "\n.SH SYNOPSIS\n.nf\n");
    for (const Command& command : all_commands())
        text += cat("\\fBatlasbake ", command.name, "\\fR ", roff(command.usage), '\n');
    text += ".fi\n.SH COMMANDS\nOf several choices, the first is the default.\n";
    std::set<std::string_view> described;
    for (const Command& command : all_commands()) {
        text += cat(".SS ", command.name, '\n', roff(command.summary), '\n');
        if (command.name == "check") text += "It takes the options of bake, and:\n";
        for (const Flag& flag : command.flags) {
            if (described.insert(flag.help).second)
                text += cat(".TP\n\\fB", roff(spelling(flag)), "\\fR\n", roff(flag.help), '\n');
        }
        for (const Example& example : command.examples)
            text += cat(".PP\n", roff(example.purpose), ":\n.RS\n.nf\n", roff(example.line), "\n.fi\n.RE\n");
    }
    return cat(text,
               ".SH FILES\n.TP\natlasbake.json\nOptions, rules, aliases and severities, read from the current folder. "
               "Flags beat it.\n",
               ".SH ENVIRONMENT\n.TP\nNO_COLOR\nTurns colour off.\n.SH EXIT STATUS\n", exit_statuses, ".\n");
}

std::string bash_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : all_commands()) {
        names += cat(command.name, ' ');
        std::string flags = "--help";
        for (const Flag& flag : command.flags) {
            flags += cat(" --", flag.name);
            if (has_choices(flag))
                cases += cat("    ", command.name, ":--", flag.name, ":*) words='", replace_all(flag.value, "|", " "),
                             "' ;;\n");
        }
        cases += cat("    ", command.name, ":*:-*) words='", flags, "' ;;\n");
    }
    return cat(
        "# Completion for atlasbake. Where it offers nothing, bash offers file names.\n_atlasbake() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - "
        "1]}:$word in\n",
        cases, "    docs:*) words='", replace_all(docs_command().usage, "|", " "),
        "' ;;\n    esac\n    ((COMP_CWORD > 1)) || words='", names,
        "--help --version'\n"
        "    # shellcheck disable=SC2207\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o "
        "default -F _atlasbake atlasbake\n");
}

std::string zsh_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : all_commands()) {
        names += cat("        '", command.name, ':', zsh_text(command.summary), "'\n");
        cases += cat(command.name, ")\n    _arguments -s \\\n");
        for (const Flag& flag : command.flags) {
            const std::string action = has_choices(flag) ? cat('(', replace_all(flag.value, "|", " "), ')')
                                       : flag.is_path    ? "_files"
                                                         : " ";
            const std::string tail = cat('[', zsh_text(flag.help), ']',
                                         flag.value.empty() ? "" : cat(':', flag.name, ':', action), "' \\\n");
            const char* const start = flag.repeatable ? "        '*-" : "        '-";
            cases += cat(start, '-', flag.name, tail, flag.letter != 0 ? cat(start, flag.letter, tail) : "");
        }
        cases += command.name == "docs" ? cat("        '1:document:(", replace_all(command.usage, "|", " "), ")'")
                                        : "        '--help[Show the options.]' '*:file:_files'";
        cases += "\n    ;;\n";
    }
    return cat("#compdef atlasbake\n\nif ((CURRENT == 2)); then\n    local -a names=(\n", names,
               "    )\n    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n",
               cases, "esac\n");
}

}  // namespace atlasbake::cli
