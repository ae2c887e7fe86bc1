// From whatever an editor or a zip program wrote, to one form of UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace atlasbake::base {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Takes one character off the front. A byte that is not UTF-8 comes off alone, as the replacement character.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
std::size_t count_characters(std::string_view text);
bool is_utf8(std::string_view text);

/// The bytes of the space at the front, or 0. No-break, wide and zero-width spaces count.
std::size_t leading_space(std::string_view text);

/// Keeps what is UTF-8 and reads every other byte as Windows-1252.
std::string from_utf8_or_1252(std::string_view bytes);
/// The code page of zip entries that do not claim UTF-8.
std::string from_cp437(std::string_view bytes);
std::string from_utf16(std::string_view bytes, bool big_endian);

/// Form NFC. macOS stores an accented name decomposed and editors type it composed, yet it is one name.
std::string composed(std::string text);
/// Equal for names that a case-blind disk takes for the same.
std::string case_folded(std::string_view text);

/// For a terminal or a comment: control and direction-changing characters become escapes such as \n and \u202e.
std::string printable(std::string_view text);

}  // namespace atlasbake::base
