// A text file as any editor saved it, made uniform for the parsers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/diagnostics.hpp"

namespace atlasbake::base {

class Text {
public:
    /// Takes UTF-8 or UTF-16 with or without a byte order mark, Windows-1252, and any line ends.
    Text(Place file, ByteView bytes);

    /// Composed UTF-8 whose lines end in "\n".
    std::string_view content() const { return content_; }
    bool was_utf16() const { return was_utf16_; }
    const Place& file() const { return file_; }

    std::size_t line_count() const { return line_starts_.size(); }
    /// From 0, without its line end.
    std::string_view line(std::size_t index) const;

    /// `part` is a view into content().
    std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - content_.data());
    }
    Place place(std::size_t offset) const;

private:
    Place file_;
    std::string content_;
    std::vector<std::size_t> line_starts_;
    bool was_utf16_ = false;
};

/// Where something was written. It is cheaper to keep than a Place.
struct TextPosition {
    std::shared_ptr<const Text> text{};
    std::size_t offset = 0;

    Place place() const { return text ? text->place(offset) : Place{}; }
};

/// Throws `unreadable` if the file cannot be read.
Text read_text(const std::string& path, Code unreadable);

/// Straight, curly and angled quotes, single and double, since word processors swap one for another.
enum class Quote { none, single, double_ };
Quote quote_kind(char32_t character);

}  // namespace atlasbake::base
