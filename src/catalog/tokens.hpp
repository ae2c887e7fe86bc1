// Splits one line of a definition into words, quoted texts and commas.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace atlasbake::catalog {

struct Token {
    enum class Kind { word, quoted, comma };

    Kind kind = Kind::word;
    std::string_view written;  ///< the text as it is in the file, with any quotes
    std::string_view inside;   ///< the text without its quotes

    /// Returns `inside`, with \" and \\ resolved in a quoted text.
    std::string value() const;
};

/// `line` is a view into `text`. Stops at a comment, and throws for an unclosed quote.
void tokenize(const base::Text& text, std::string_view line, std::vector<Token>& tokens);

}  // namespace atlasbake::catalog
