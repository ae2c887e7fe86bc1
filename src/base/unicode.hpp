// These functions turn whatever an editor or a zip program wrote into one form of UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace atlasbake::base {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes and returns the first character. A byte that is not UTF-8 is removed alone, and returned as U+FFFD.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
std::size_t count_characters(std::string_view text);
bool is_utf8(std::string_view text);

/// Returns the first character's size in bytes if it is a space, even a no-break, wide or zero-width one, or else 0.
std::size_t leading_space(std::string_view text);

/// `windows` and `dos` are code pages 1252 and 437, and apply only where the bytes are not UTF-8.
enum class Charset { windows, dos, utf16_little, utf16_big };
std::string to_utf8(std::string_view bytes, Charset charset = Charset::windows);

/// Returns normal form C. macOS stores an accented name decomposed and editors type it composed, yet it is one name.
std::string composed(std::string text);
/// Returns the same text for any two names that a case-insensitive file system treats as one.
std::string case_folded(std::string_view text);

/// Makes text safe for a terminal or a comment, by escaping control and direction characters, as in \n and \u202e.
std::string printable(std::string_view text);

}  // namespace atlasbake::base
