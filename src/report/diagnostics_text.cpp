#include <map>
#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/diagnostics.hpp"

namespace atlasbake::report {
namespace {

using base::printable;
using base::Severity;

/// Returns how many diagnostics of one code are shown before the rest fold into a count.
std::size_t most_shown(Severity severity) {
    return severity == Severity::error ? 10 : 3;
}

std::string paint(std::string_view text, std::string_view attributes, const TextStyle& style) {
    return style.color ? base::format("\x1B[{}m{}\x1B[0m", attributes, text) : std::string(text);
}

std::string_view attributes_of(Severity severity) {
    return severity == Severity::error ? "1;31" : severity == Severity::warning ? "1;35" : "1;36";
}

std::string headline(const base::Place& place, const base::Diagnostic& diagnostic, std::string_view message,
                     const TextStyle& style) {
    const std::string file = place.file.empty() ? "atlasbake" : printable(place.file);
    const std::string where = place.line != 0 ? base::format("{}:{}:{}:", file, place.line, place.column) : file + ':';
    return base::format(
        "{} {} {} [{}]\n", paint(where, "1", style),
        paint(base::format("{}:", base::name_of(diagnostic.severity)), attributes_of(diagnostic.severity), style),
        printable(message), base::info(diagnostic.code).name);
}

std::string excerpt(const base::Diagnostic& diagnostic, const TextStyle& style) {
    const base::Place& place = diagnostic.place;
    if (base::trim(place.excerpt).empty()) return {};
    const std::string line = base::replace_all(place.excerpt, "\t", " ");
    std::string_view rest = line;
    for (std::uint32_t column = 1; column < place.column; ++column) base::take_character(rest);
    const std::size_t indent =
        base::count_characters(printable(std::string_view(line).substr(0, line.size() - rest.size())));
    const std::string number = std::to_string(place.line);
    return base::format("  {} | {}\n  {} | {}{}\n", number, printable(line), std::string(number.size(), ' '),
                        std::string(indent, ' '), paint("^", attributes_of(diagnostic.severity), style));
}

}  // namespace

std::string diagnostics_text(const base::Diagnostics& diagnostics, const TextStyle& style) {
    struct Folded {
        std::size_t seen = 0;
        const base::Diagnostic* last = nullptr;
    };
    std::map<std::pair<Severity, base::Code>, Folded> repeats;
    std::map<std::pair<Severity, base::Code>, std::size_t> summed;
    for (const base::Diagnostic& diagnostic : diagnostics)
        summed[{diagnostic.severity, diagnostic.code}] += diagnostic.in_sum.empty() ? 0 : 1;
    std::string text;
    for (const base::Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity < style.least) continue;
        if (const std::size_t count = summed[{diagnostic.severity, diagnostic.code}];
            !style.all && count > most_shown(diagnostic.severity)) {
            if (std::exchange(repeats[{diagnostic.severity, diagnostic.code}].last, &diagnostic) == nullptr)
                text +=
                    headline({}, diagnostic, base::format("{} {}, and -v lists them", count, diagnostic.in_sum), style);
            continue;
        }
        if (!style.all) {
            Folded& folded = repeats[{diagnostic.severity, diagnostic.code}];
            folded.last = &diagnostic;
            if (++folded.seen > most_shown(diagnostic.severity)) continue;
        }
        text += headline(diagnostic.place, diagnostic, diagnostic.message, style) + excerpt(diagnostic, style);
    }
    for (const auto& [kind, folded] : repeats) {
        if (folded.seen > most_shown(kind.first))
            text += headline({}, *folded.last,
                             base::format("{} more of this kind; -v lists them", folded.seen - most_shown(kind.first)),
                             style);
    }
    return text;
}

std::string catalogue_markdown() {
    std::string text =
        "# Diagnostics\n\n"
        "Every message ends in one of these codes, and a code keeps its meaning in later releases. A severity in "
        "**bold** is\n"
        "fixed, and [`severities`](configuration.md#severities) can change the others. `atlasbake docs diagnostics` "
        "prints this page.\n\n"
        "| Exit status | Meaning |\n|---|---|\n"
        "| 0 | done, perhaps with warnings |\n"
        "| 1 | the assets have errors, or `diff` found differences |\n"
        "| 2 | wrong usage or config |\n"
        "| 3 | the system failed: cannot write, out of memory |\n"
        "| 130 | stopped by Ctrl-C |\n\n"
        "| Code | Severity | Cause | Cure |\n|---|---|---|---|\n";
    for (const base::CodeInfo& entry : base::catalogue()) {
        const std::string_view mark = entry.blame == base::Blame::asset ? "" : "**";
        const std::string_view status = entry.blame == base::Blame::usage    ? " (exit 2)"
                                        : entry.blame == base::Blame::system ? " (exit 3)"
                                                                             : "";
        text += base::format("| `{}` | {}{}{}{} | {} | {} |\n", entry.name, mark, base::name_of(entry.severity), mark,
                             status, entry.cause, entry.cure);
    }
    return text;
}

}  // namespace atlasbake::report
