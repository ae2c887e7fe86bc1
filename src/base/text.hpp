// A Text holds a file in one encoding and with one kind of line end, however an editor saved it.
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

    /// Returns the text as UTF-8 in normal form C, with "\n" for every line end.
    std::string_view content() const { return content_; }
    bool was_utf16() const { return was_utf16_; }
    const Place& file() const { return file_; }

    std::size_t line_count() const { return line_starts_.size(); }
    /// Returns a line without its line end. The first has the index 0.
    std::string_view line(std::size_t index) const;

    /// Returns where `part` starts. It must be a view into content().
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

/// Remembers where in a file something was written. It is cheaper to keep than a Place.
struct TextPosition {
    std::shared_ptr<const Text> text{};
    std::size_t offset = 0;

    Place place() const { return text ? text->place(offset) : Place{}; }
};

/// Throws a Failure with the code `unreadable` if the file cannot be read.
Text read_text(const std::string& path, Code unreadable);

/// Curly and angled quotation marks count as straight ones, since word processors swap one for another.
enum class Quote { none, single, double_ };
Quote quote_kind(char32_t character);

}  // namespace atlasbake::base
