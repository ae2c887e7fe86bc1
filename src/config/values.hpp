// Parsers of option values, for flags and the config alike. Each throws BadValue.
#pragma once

#include <stdexcept>

#include "config/rules.hpp"
#include "content/recipe.hpp"
#include "runtime/manifest_layout.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::config {

/// Its text is the cure, as in "use layers or grid".
struct BadValue : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Returns the index of the word, whatever its case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> words);

template <class Enum>
Enum parse_word(std::string_view text) {
    return static_cast<Enum>(parse_choice(text, detail::words_for(Enum{})));
}

/// Returns the choice that `text` names, where `choices` is written "a|b". If it has no |, any text is returned.
std::string_view checked_choice(std::string_view text, std::string_view choices);

std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most);
/// True for "auto", "none", "off" and "false".
bool is_unset(std::string_view text);

template <std::uint32_t least, std::uint32_t most>
std::uint32_t parse_number(std::string_view text) {
    return parse_count(text, least, most);
}

template <std::uint32_t least, std::uint32_t most>
std::optional<std::uint32_t> parse_optional(std::string_view text) {
    return is_unset(text) ? std::nullopt : std::optional(parse_count(text, least, most));
}

bool parse_switch(std::string_view text);
std::string parse_text(std::string_view text);
std::string parse_path(std::string_view text);
std::string parse_glob(std::string_view text);
std::optional<base::Size> parse_tile_size(std::string_view text);
std::optional<std::uint64_t> parse_byte_size(std::string_view text);
std::optional<Rgb> parse_color(std::string_view text);
std::string parse_version(std::string_view text);
std::optional<LayoutKind> parse_layout(std::string_view text);
double parse_cutoff(std::string_view text);
content::Sheet parse_sheet(std::string_view text);
std::string parse_slot(std::string_view text);

}  // namespace atlasbake::config
