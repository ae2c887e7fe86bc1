#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace atlasbake::base {

/// `*` matches any text, even with `/` in it. `?` matches any one character, and `[a-z]` or `[!a-z]` one of a set.
bool glob_matches(std::string_view pattern, std::string_view text);
bool any_glob_matches(const std::vector<std::string>& patterns, std::string_view text);
/// Returns a glob that matches `text` and nothing else.
std::string glob_for(std::string_view text);

/// Matches a text against many globs without trying each. A config from `extract` has two for each texture of a mod.
class GlobSet {
public:
    explicit GlobSet(std::vector<std::string> globs = {});

    /// Returns the indices of the globs that match, in rising order.
    std::vector<std::uint32_t> matches(std::string_view text) const;

private:
    std::vector<std::string> globs_;
    /// Each glob is filed under one piece of literal text in it, which may be "": the one that fewest globs share.
    std::unordered_map<std::string, std::vector<std::uint32_t>> by_run_;
    std::set<std::size_t> run_sizes_;
};

}  // namespace atlasbake::base
