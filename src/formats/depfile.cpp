#include <map>

#include "formats/generated.hpp"

#include "base/files.hpp"
#include "base/globs.hpp"
#include "base/strings.hpp"

namespace atlasbake::formats {
namespace {

/// This file never exists, so a rule that depends on it always runs.
constexpr std::string_view always_stale = "atlasbake-always-stale";

/// Returns the inputs and their folders that Make would take for another file. Make reads `stone[1].png` as a pattern,
/// and takes it as written only if it matches nothing.
std::set<std::string> ambiguous_paths(const std::vector<std::string>& inputs) {
    std::map<std::string, std::set<std::string>> patterns_by_folder;
    for (const std::string& input : inputs) {
        for (std::string path = base::with_forward_slashes(input); path.find('[') != std::string::npos;
             path = base::parent_of(path)) {
            if (const std::string_view name = base::file_name(path);
                name.find('[') < name.rfind(']') && name.rfind(']') != std::string_view::npos)
                patterns_by_folder[base::parent_of(path)].emplace(name);
        }
    }
    std::set<std::string> ambiguous;
    for (const auto& [folder, names] : patterns_by_folder) {
        const std::vector<std::string> patterns(names.begin(), names.end());
        const base::GlobSet globs(patterns);
        try {
            for (const base::FolderEntry& entry : base::list_folder(folder)) {
                for (const std::uint32_t index : globs.matches(entry.name)) {
                    if (patterns[index] != entry.name) ambiguous.insert(base::join_path(folder, patterns[index]));
                }
            }
        } catch (const std::system_error&) {
            continue;  // nor could Make list it
        }
    }
    return ambiguous;
}

bool passes_through(const std::set<std::string>& ambiguous, std::string path) {
    for (; path.find('[') != std::string::npos; path = base::parent_of(path)) {
        if (ambiguous.contains(base::join_path(base::parent_of(path), base::file_name(path)))) return true;
    }
    return false;
}

/// False if the path has a character for which Make and Ninja share no escape, or which Make would read as syntax.
bool can_spell(std::string_view path) {
    const bool control = std::ranges::any_of(path, [](char c) { return base::u8(c) < ' ' || c == 0x7F; });
    const bool archive_member = path.ends_with(')') && path.find('(') != std::string_view::npos;
    return !control && !archive_member && !path.starts_with('~') && !path.ends_with('&') && !path.ends_with(':') &&
           path.find_first_of(";|=%*?\\") == std::string_view::npos;
}

std::string spell(std::string_view path) {
    std::string text;
    for (std::size_t at = 0; at < path.size(); ++at) {
        const bool drive = at == 1 && path.substr(1).starts_with(":/");
        if (path[at] == ' ' || path[at] == '#' || (path[at] == ':' && !drive)) text += '\\';
        if (path[at] == '$') text += '$';
        text += path[at];
    }
    return text;
}

}  // namespace

std::string depfile(const std::string& target, const std::vector<std::string>& inputs, base::Diagnostics& diagnostics) {
    if (!can_spell(base::with_forward_slashes(target))) {
        diagnostics.add(base::Code::bad_usage, base::place_of_file(target),
                        "a depfile cannot spell this path as its target; give a relative --stamp without ; | "
                        "= % * ? \\ or control characters");
    }
    std::string rule = spell(base::with_forward_slashes(target)) + ':';
    std::string empty_rules;
    const std::set<std::string> ambiguous = ambiguous_paths(inputs);
    bool complete = true;
    const auto add = [&](std::string_view path) {
        rule += base::format(" \\\n  {}", spell(path));
        empty_rules += base::format("\n{}:\n", spell(path));
    };
    for (const std::string& input : inputs) {
        std::string path = input.empty() ? "." : base::with_forward_slashes(input);
        if (path.ends_with(')') && base::is_folder(path)) path += "/.";  // as in "Faithful (1)"
        if (can_spell(path) && !passes_through(ambiguous, path)) {
            add(path);
        } else if (std::exchange(complete, false)) {
            diagnostics.add(base::Code::untracked_dependency, base::place_of_file(input),
                            "a depfile cannot spell this path, so every build will bake; rename it without ; "
                            "| = % * ? [ \\ or control characters");
            add(always_stale);
        }
    }
    return base::format("{}\n{}", rule, empty_rules);
}

bool is_depfile(std::string_view text) {
    const std::string_view first_line = text.substr(0, text.find('\n'));
    if (!first_line.ends_with(": \\")) return false;
    // atlasbake_add_atlas() edits its own after each bake, and keeps the stamp in a folder of ours.
    if (first_line.find("CMakeFiles/atlasbake/") != std::string_view::npos && first_line.ends_with("/stamp: \\"))
        return true;

    const std::size_t rule_end = text.find("\n\n");
    if (rule_end == std::string_view::npos) return false;
    std::string empty_rules;
    for (std::string_view line :
         base::split(text.substr(0, rule_end).substr(std::min(rule_end, first_line.size() + 1)), '\n')) {
        if (!line.starts_with("  ")) return false;
        if (line.ends_with(" \\")) line.remove_suffix(2);
        empty_rules += base::format("\n{}:\n", line.substr(std::min<std::size_t>(2, line.size())));
    }
    return text.substr(rule_end + 1) == empty_rules;
}

}  // namespace atlasbake::formats
