#include "base/text.hpp"

#include "base/files.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {

Text::Text(Place file, ByteView bytes) : file_(std::move(file)) {
    std::string_view raw = as_text(bytes);
    if (raw.starts_with("\xEF\xBB\xBF")) raw.remove_prefix(3);
    // Without a mark, UTF-16 shows by the zero half of its first, surely ASCII, character.
    const bool little = raw.starts_with("\xFF\xFE") || (raw.size() >= 2 && raw[0] != 0 && raw[1] == 0);
    const bool big = raw.starts_with("\xFE\xFF") || (raw.size() >= 2 && raw[0] == 0 && raw[1] != 0);
    was_utf16_ = little || big;
    content_ = composed(to_utf8(raw, little ? Charset::utf16_little : big ? Charset::utf16_big : Charset::windows));

    std::string_view rest = content_;
    while (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    while (rest.ends_with('\x1A') || rest.ends_with('\0')) rest.remove_suffix(1);  // DOS's end mark, or padding
    if (rest.size() != content_.size() || rest.find('\r') != std::string_view::npos)
        content_ = replace_all(replace_all(rest, "\r\n", "\n"), "\r", "\n");

    line_starts_.push_back(0);
    for (std::size_t end = 0; (end = content_.find('\n', end)) != std::string::npos;) line_starts_.push_back(++end);
}

std::string_view Text::line(std::size_t index) const {
    const std::size_t end = index + 1 < line_starts_.size() ? line_starts_[index + 1] - 1 : content_.size();
    return content().substr(line_starts_[index], end - line_starts_[index]);
}

Place Text::place(std::size_t offset) const {
    constexpr std::size_t longest_excerpt = 400;
    const auto number = static_cast<std::size_t>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                                                 line_starts_.begin());
    const std::string_view text = line(number - 1);
    const std::size_t column = count_characters(text.substr(0, offset - line_starts_[number - 1])) + 1;
    return {file_.file, file_.label, u32(number), u32(column), std::string(text.size() <= longest_excerpt ? text : ""),
            file_.owner};
}

Text read_text(const std::string& path, Code unreadable) {
    return {place_of_file(path), read_file(path, unreadable)};
}

Quote quote_kind(char32_t character) {
    switch (character) {
    case U'"':
    case U'“':
    case U'”':
    case U'„':
    case U'«':
    case U'»': return Quote::double_;
    case U'\'':
    case U'‘':
    case U'’':
    case U'‚': return Quote::single;
    default: return Quote::none;
    }
}

}  // namespace atlasbake::base
