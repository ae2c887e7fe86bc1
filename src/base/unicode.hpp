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

/// `windows` and `dos` are code pages 1252 and 437, and apply only where the bytes are not UTF-8.
enum class Charset { windows, dos, utf16_little, utf16_big };
std::string to_utf8(std::string_view bytes, Charset charset = Charset::windows);

/// Form NFC. macOS stores an accented name decomposed and editors type it composed, yet it is one name.
std::string composed(std::string text);
/// Equal for names that a case-blind disk takes for the same.
std::string case_folded(std::string_view text);

/// For a terminal or a comment: control and direction-changing characters become escapes such as \n and \u202e.
std::string printable(std::string_view text);

}  // namespace atlasbake::base
