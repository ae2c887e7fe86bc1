// Option values from text, for flags and the config alike. Each throws BadValue.
#pragma once

#include "bake/options.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::bake {

/// The index of the word, in any case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> words);

template <class Enum>
Enum parse_word(std::string_view text) {
    return static_cast<Enum>(parse_choice(text, detail::words_for(Enum{})));
}

/// False for the first word, true for the second.
bool parse_either(std::string_view text, std::string_view first, std::string_view second);
bool parse_switch(std::string_view text);
std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most);
/// Nothing for "auto", "none" or "off".
std::optional<std::uint32_t> parse_optional_count(std::string_view text, std::uint32_t least, std::uint32_t most);
std::optional<image::Size> parse_tile_size(std::string_view text);
std::optional<std::uint64_t> parse_byte_size(std::string_view text);
std::optional<image::Texel> parse_color(std::string_view text);
std::optional<packs::PackFormat> parse_game_format(std::string_view text);
double parse_cutoff(std::string_view text);

}  // namespace atlasbake::bake
