#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace atlasbake::base {

/// `*` matches any run, `/` included; `?` one character; `[a-z]` and `[!a-z]` one of a set.
bool glob_matches(std::string_view pattern, std::string_view text);
bool any_glob_matches(const std::vector<std::string>& patterns, std::string_view text);
/// A glob that matches this text alone.
std::string glob_for(std::string_view text);

/// Many globs, against which a text is matched without trying each.
class GlobSet {
public:
    explicit GlobSet(std::vector<std::string> globs = {});

    /// The indices of those that match, rising.
    std::vector<std::uint32_t> matches(std::string_view text) const;

private:
    std::vector<std::string> globs_;
    /// Each glob stands under the rarest run of plain characters that it demands, which may be "".
    std::unordered_map<std::string, std::vector<std::uint32_t>> by_run_;
    std::set<std::size_t> run_sizes_;
};

}  // namespace atlasbake::base
