#include "base/globs.hpp"

#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {
namespace {

/// Takes one element off the front of a glob, and says whether it matches `character`.
bool take_element(std::string_view& pattern, char32_t character) {
    const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
    const std::size_t first = negated ? 2 : 1;
    const std::size_t close = pattern.starts_with('[') ? pattern.find(']', first + 1) : std::string_view::npos;
    if (close == std::string_view::npos) {
        const char32_t literal = take_character(pattern);
        return literal == '?' || literal == character;
    }
    std::string_view set = pattern.substr(first, close - first);
    pattern.remove_prefix(close + 1);
    bool found = false;
    while (!set.empty()) {
        const char32_t low = take_character(set);
        char32_t high = low;
        if (set.size() > 1 && set[0] == '-') high = take_character(set = set.substr(1));
        found = found || (low <= character && character <= high);
    }
    return found != negated;
}

/// Returns the pieces of literal text in a glob. Every text that it matches holds all of them.
std::set<std::string> plain_runs(std::string_view glob) {
    std::set<std::string> runs;
    std::string run;
    while (!glob.empty()) {
        const std::string_view before = glob;
        take_element(glob, 0);
        const std::string_view element = before.substr(0, before.size() - glob.size());
        if (element.size() == 3 && element[0] == '[') {
            run += element[1];  // a set of one, as glob_for writes
        } else if (element != "*" && element != "?" && (element[0] != '[' || element.size() == 1)) {
            run += element;
        } else if (!run.empty()) {
            runs.insert(std::exchange(run, {}));
        }
    }
    if (!run.empty() || runs.empty()) runs.insert(run);
    return runs;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text) {
    // Only the latest star ever needs to take more, so there is no recursion.
    bool starred = false;
    std::string_view after_star;
    std::string_view retry;
    while (!text.empty()) {
        if (pattern.starts_with('*')) {
            starred = true;
            after_star = pattern = pattern.substr(1);
            retry = text;
        } else if (pattern.empty() || !take_element(pattern, take_character(text))) {
            if (!starred) return false;
            take_character(retry);
            pattern = after_star;
            text = retry;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool any_glob_matches(const std::vector<std::string>& patterns, std::string_view text) {
    return std::any_of(patterns.begin(), patterns.end(),
                       [&](const std::string& pattern) { return glob_matches(pattern, text); });
}

std::string glob_for(std::string_view text) {
    std::string glob;
    // The dot too, because a glob that ends in .png is taken to mean the name without it.
    for (const char c : text)
        glob +=
            std::string_view("[*?.").find(c) == std::string_view::npos ? std::string(1, c) : base::format("[{}]", c);
    return glob;
}

GlobSet::GlobSet(std::vector<std::string> globs) : globs_(std::move(globs)) {
    std::unordered_map<std::string, std::size_t> demands;
    for (const std::string& glob : globs_) {
        for (const std::string& run : plain_runs(glob)) ++demands[run];
    }
    for (std::uint32_t index = 0; index < globs_.size(); ++index) {
        const std::string rarest =
            std::ranges::min(plain_runs(globs_[index]), {}, [&](const std::string& run) { return demands[run]; });
        by_run_[rarest].push_back(index);
        run_sizes_.insert(rarest.size());
    }
}

std::vector<std::uint32_t> GlobSet::matches(std::string_view text) const {
    std::set<std::uint32_t> candidates;
    for (const std::size_t size : run_sizes_) {
        for (std::size_t at = 0; at + size <= text.size() && (size > 0 || at == 0); ++at) {
            const auto found = by_run_.find(std::string(text.substr(at, size)));
            if (found != by_run_.end()) candidates.insert(found->second.begin(), found->second.end());
        }
    }
    std::erase_if(candidates, [&](std::uint32_t index) { return !glob_matches(globs_[index], text); });
    return {candidates.begin(), candidates.end()};
}

}  // namespace atlasbake::base
