#include "base/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>

#include "base/bytes.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"

namespace atlasbake::base {
namespace {

bool is_ascii(std::string_view text) {
    std::uint8_t bits = 0;
    for (const char c : text) bits |= u8(c);
    return bits < 0x80;
}

std::string mapped(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const auto size = utf8proc_map(as_bytes(text).data(), std::ssize(text), &result,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
    return std::string(size < 0 ? text : as_text({result, static_cast<std::size_t>(size)}));
}

/// Decodes the first character, and returns its size in bytes, or 0 if it is not valid UTF-8.
std::size_t decode(std::string_view text, char32_t& character) {
    utf8proc_int32_t value = 0;
    const auto size = utf8proc_iterate(as_bytes(text).data(), std::ssize(text), &value);
    character = static_cast<char32_t>(value);
    return size > 0 ? static_cast<std::size_t>(size) : 0;
}

}  // namespace

char32_t take_character(std::string_view& text) {
    if (text.empty()) return 0;
    char32_t character = u8(text[0]);
    const std::size_t size = character < 0x80 ? 1 : decode(text, character);
    text.remove_prefix(std::max<std::size_t>(size, 1));
    return size == 0 ? replacement_character : character;
}

void append_character(std::string& text, char32_t character) {
    if (character < 0x80) return text.push_back(static_cast<char>(character));
    if (!utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(character))) character = replacement_character;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text += as_text({bytes.data(), static_cast<std::size_t>(size)});
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) take_character(text);
    return count;
}

bool is_utf8(std::string_view text) {
    if (is_ascii(text)) return true;
    char32_t ignored = 0;
    while (const std::size_t size = decode(text, ignored)) text.remove_prefix(size);
    return text.empty();
}

std::size_t leading_space(std::string_view text) {
    if (text.empty()) return 0;
    if (u8(text[0]) < 0x80) return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') ? 1 : 0;
    char32_t c = 0;
    const std::size_t size = decode(text, c);
    const bool space =
        c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
    return space ? size : 0;
}

std::string to_utf8(std::string_view bytes, Charset charset) {
    if (charset < Charset::utf16_little && is_utf8(bytes)) return std::string(bytes);
    return convert_to_utf8(std::string(bytes), charset);
}

std::string composed(std::string text) {
    if (!is_ascii(text)) text = mapped(text, 0);
    return text;
}

std::string case_folded(std::string_view text) {
    return is_ascii(text) ? ascii_lower(text) : mapped(text, UTF8PROC_CASEFOLD);
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const char32_t c = take_character(text);
        if (c == '\n' || c == '\r' || c == '\t') {
            safe += c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
        } else if (c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
                   (c >= 0x2066 && c <= 0x2069)) {
            safe += "\\u" + base::format("{:04x}", base::u32(c));
        } else {
            append_character(safe, c);
        }
    }
    return safe;
}

}  // namespace atlasbake::base
