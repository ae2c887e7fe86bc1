#include "catalog/tokens.hpp"

#include "base/unicode.hpp"

namespace atlasbake::catalog {
namespace {

using base::Quote;

bool at_boundary(std::string_view rest) {
    return rest.empty() || rest[0] == ',' || rest[0] == '#' || base::leading_space(rest) != 0;
}

/// Returns the quoted text that starts the line, or nothing if it is not closed. A closing quote must be followed by a
/// boundary or a bracket, which tells it from the apostrophe in 'Jack's Lantern'. With `exact`, it must also be the
/// same character as the opening one.
std::optional<Token> quoted_token(std::string_view line, bool exact) {
    std::string_view rest = line;
    const char32_t opener = base::take_character(rest);
    const std::string_view body = rest;
    while (!rest.empty()) {
        const std::size_t size = body.size() - rest.size();
        if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
            rest.remove_prefix(2);
            continue;
        }
        const char32_t c = base::take_character(rest);
        const bool matches = exact ? c == opener : base::quote_kind(c) == base::quote_kind(opener);
        const bool certain = exact && c == '"';
        if (matches && (certain || at_boundary(rest) || rest.find_first_of(")]}") == 0)) {
            return Token{Token::Kind::quoted, line.substr(0, line.size() - rest.size()), body.substr(0, size)};
        }
    }
    return std::nullopt;
}

Token word_token(std::string_view line) {
    std::string_view rest = line;
    while (!at_boundary(rest)) {
        std::string_view ahead = rest;
        if (base::quote_kind(base::take_character(ahead)) == Quote::double_) break;
        rest = ahead;
    }
    const std::string_view word = line.substr(0, line.size() - rest.size());
    return {Token::Kind::word, word, word};
}

}  // namespace

std::string Token::value() const {
    if (kind != Kind::quoted) return std::string(inside);
    std::string text;
    for (std::size_t at = 0; at < inside.size(); ++at) {
        if (inside[at] == '\\' && inside.find_first_of("\"\\", at + 1) == at + 1) ++at;
        text += inside[at];
    }
    return text;
}

void tokenize(const base::Text& text, std::string_view line, std::vector<Token>& tokens) {
    tokens.clear();
    for (;; line.remove_prefix(tokens.back().written.size())) {
        while (const std::size_t size = base::leading_space(line)) line.remove_prefix(size);
        if (line.empty() || line[0] == '#') return;

        std::string_view ahead = line;
        const char32_t first = base::take_character(ahead);
        if (first == ',') {
            tokens.push_back({Token::Kind::comma, line.substr(0, 1), {}});
        } else if (base::quote_kind(first) == Quote::none) {
            tokens.push_back(word_token(line));
        } else {
            auto token = first < 0x80 ? quoted_token(line, true) : std::nullopt;
            if (!token) token = quoted_token(line, false);
            if (!token) {
                base::fail(base::Code::definition_syntax, text.place(text.offset_of(line)),
                           "this quote is not closed; close it on the same line");
            }
            tokens.push_back(*token);
        }
    }
}

}  // namespace atlasbake::catalog
