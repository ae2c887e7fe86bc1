#include "formats/depfile.hpp"

#include <algorithm>
#include <utility>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace atlasbake::formats {
namespace {

/// A file that never exists, so that a rule which depends on it always runs.
constexpr std::string_view always_stale = "atlasbake-always-stale";

/// Make and Ninja share no escape for these, and Make would read some of them as syntax.
bool can_spell(std::string_view path) {
    const bool control = std::any_of(path.begin(), path.end(), [](char c) { return base::u8(c) < ' ' || c == 0x7F; });
    const bool archive_member = path.ends_with(')') && path.find('(') != std::string_view::npos;
    return !control && !archive_member && !path.starts_with('~') && !path.ends_with('&') &&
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
    std::string rule = spell(base::with_forward_slashes(target)) + ':';
    std::string empty_rules;
    bool complete = true;
    const auto add = [&](std::string_view path) {
        rule += base::cat(" \\\n  ", spell(path));
        empty_rules += base::cat('\n', spell(path), ":\n");
    };
    for (const std::string& input : inputs) {
        std::string path = input.empty() ? "." : base::with_forward_slashes(input);
        if (path.ends_with(')') && base::is_folder(path)) path += "/.";  // as in "Faithful (1)"
        if (can_spell(path)) {
            add(path);
        } else if (std::exchange(complete, false)) {
            diagnostics.emplace_back(base::Code::untracked_dependency, base::place_of_file(input),
                                     "a depfile cannot spell this path, so every build will bake; rename it without ; "
                                     "| = % * ? \\ or control characters");
            add(always_stale);
        }
    }
    return base::cat(rule, '\n', empty_rules);
}

}  // namespace atlasbake::formats
