// These functions work on UTF-8 text, and none depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#if __has_include(<fmt/base.h>)
#include <fmt/base.h>
#else
#include <fmt/core.h>
#endif

#include "base/size.hpp"

namespace atlasbake::base {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

/// Works like fmt::format. We compile fmt in strings.cpp, since a system's copy would tie us to its C++ library.
template <class... Arguments>
std::string format(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
#if FMT_VERSION < 100000
    return format_arguments(fmt::string_view(pattern), fmt::make_format_args(arguments...));
#else
    return format_arguments(pattern.get(), fmt::make_format_args(arguments...));
#endif
}

template <class List>
std::string join(const List& items, std::string_view separator = ", ") {
    std::string text;
    bool first = true;
    for (const auto& item : items) {
        text.append(first ? "" : separator).append(item);
        first = false;
    }
    return text;
}

/// Returns the text in single quotes, shortened if it is too long for a message.
std::string quote(std::string_view text);
/// Returns a phrase such as "1 tile" or "2 tiles".
std::string counted(std::uint64_t count, std::string_view noun);
/// Returns text such as "16x16".
std::string dimensions(std::uint64_t width, std::uint64_t height);
inline std::string dimensions(Size size) {
    return dimensions(size.width, size.height);
}
/// Returns text such as "1.5 MiB".
std::string byte_size(std::uint64_t bytes);
/// Lists the first `most` items, as in "a, b and 3 more".
std::string first_few(std::span<const std::string> items, std::size_t most);

std::string ascii_lower(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Returns nothing unless the text is all digits, with no sign or space.
std::optional<std::uint64_t> parse_whole(std::string_view text, int radix = 10);
std::optional<double> parse_real(std::string_view text);

/// Finds the likeliest intended word among those offered. Ties go to the first in byte order.
class Speller {
public:
    explicit Speller(std::string_view typed);
    void offer(std::string_view candidate);
    /// Offers a candidate as if it were a perfect match, however it is spelt.
    void prefer(std::string_view candidate) { consider(candidate, 0); }
    /// Returns "" if no candidate was close to the typed word.
    const std::string& best() const { return best_; }
    /// Returns "did you mean 'x'?" for the best candidate, or `otherwise` if none was close.
    std::string advice(std::string_view otherwise) const;

    template <class List>
    Speller& among(const List& candidates) {
        for (const auto& candidate : candidates) offer(candidate);
        return *this;
    }

private:
    void consider(std::string_view candidate, std::size_t distance);

    std::string typed_, best_;
    std::size_t best_distance_ = 0;
};

}  // namespace atlasbake::base
