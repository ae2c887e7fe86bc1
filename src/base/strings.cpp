#define FMT_HEADER_ONLY
#include "base/strings.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <system_error>

#include "base/unicode.hpp"

namespace atlasbake::base {
namespace {

constexpr std::size_t longest_spelt = 96;

/// Counts the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::array<std::array<std::size_t, longest_spelt + 1>, 3> rows;  // NOLINT(*-member-init): filled as it goes
    for (std::size_t i = 0; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.size() % 3][b.size()];
}

}  // namespace

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::string_view rest = text;
    while (!rest.empty() && text.size() - rest.size() < longest) take_character(rest);
    return base::format("'{}{}", text.substr(0, text.size() - rest.size()), rest.empty() ? "'" : "...'");
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return base::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string dimensions(std::uint64_t width, std::uint64_t height) {
    return base::format("{}x{}", width, height);
}

std::string byte_size(std::uint64_t bytes) {
    if (bytes < 1024) return base::format("{} B", bytes);
    constexpr std::array units{" KiB", " MiB", " GiB", " TiB"};
    double value = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
    return base::format("{:.1f}{}", value, units[unit]);
}

std::string first_few(std::span<const std::string> items, std::size_t most) {
    return items.size() <= most ? join(items)
                                : base::format("{} and {} more", join(items.first(most)), items.size() - most);
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string_view trim(std::string_view text) {
    while (const std::size_t size = leading_space(text)) text.remove_prefix(size);
    std::size_t end = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size = leading_space(text.substr(at));
        at += std::max<std::size_t>(size, 1);
        if (size == 0) end = at;
    }
    return text.substr(0, end);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        parts.push_back(text.substr(0, end));
    }
    parts.push_back(text);
    return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
        result.append(text.substr(0, at)).append(to);
    }
    return result.append(text);
}

std::optional<std::uint64_t> parse_whole(std::string_view text, int radix) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, radix);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

// Not from_chars, which libc++ lacks for double. The program never leaves the C locale.
std::optional<double> parse_real(std::string_view text) {
    if (const auto whole = parse_whole(text)) return static_cast<double>(*whole);
    if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        return std::nullopt;
    const std::string digits(text);
    char* end = nullptr;
    const double value = std::strtod(digits.c_str(), &end);
    return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Speller::Speller(std::string_view typed) : typed_(ascii_lower(typed)) {
    // Long folders that all candidates share must not make room for a wholly different name.
    const std::size_t length = typed.size() - (typed.rfind('/') + 1);
    best_distance_ = length < 6 ? 1 : length < 12 ? 2 : 3;
}

void Speller::offer(std::string_view candidate) {
    const std::size_t longer = std::max(typed_.size(), candidate.size());
    if (longer > longest_spelt || longer - std::min(typed_.size(), candidate.size()) > best_distance_) return;
    consider(candidate, edit_distance(typed_, ascii_lower(candidate)));
}

void Speller::consider(std::string_view candidate, std::size_t distance) {
    if (distance < best_distance_ || (distance == best_distance_ && (best_.empty() || candidate < best_))) {
        best_ = candidate;
        best_distance_ = distance;
    }
}

std::string Speller::advice(std::string_view otherwise) const {
    return best_.empty() ? std::string(otherwise) : base::format("did you mean {}?", quote(best_));
}

}  // namespace atlasbake::base
