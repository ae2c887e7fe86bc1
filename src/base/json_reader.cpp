#include "base/json_reader.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {
namespace {

class Parser {
public:
    Parser(const Text& text, Code code) : text_(text), code_(code), rest_(text.content()) {}

    JsonDocument document() {
        if (text_.was_utf16()) allow("UTF-16");
        skip_blanks();
        if (rest_.empty()) refuse("the file is empty; it needs at least {}");
        Json root = value(0);
        skip_blanks();
        // Games stop reading here. A spare brace does no harm, but a setting after it is lost.
        if (rest_.find(':') != std::string_view::npos) unread_ = offset();
        return {std::move(root), deviation_, unread_};
    }

private:
    std::size_t offset() const { return text_.offset_of(rest_); }
    [[noreturn]] void refuse(const std::string& message) const { refuse_at(offset(), message); }
    [[noreturn]] void refuse_at(std::size_t at, const std::string& message) const {
        fail(code_, text_.place(at), message);
    }

    void allow(std::string_view what) {
        if (!deviation_) deviation_ = {offset(), what};
    }

    bool take(char wanted) {
        skip_blanks();
        const bool found = rest_.starts_with(wanted);
        if (found) rest_.remove_prefix(1);
        return found;
    }

    void skip_blanks() {
        for (;;) {
            while (rest_.starts_with(' ') || rest_.starts_with('\n')) rest_.remove_prefix(1);
            if (const std::size_t size = leading_space(rest_)) {
                if (size > 1) allow("a no-break or other special space");
                rest_.remove_prefix(size);
            } else if (rest_.starts_with("//") || rest_.starts_with('#')) {
                allow("a comment");
                rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
            } else if (rest_.starts_with("/*")) {
                allow("a comment");
                const std::size_t end = rest_.find("*/", 2);
                if (end == std::string_view::npos) refuse("this comment is not closed; end it with */");
                rest_.remove_prefix(end + 2);
            } else {
                return;
            }
        }
    }

    bool at_quote() const {
        std::string_view ahead = rest_;
        return quote_kind(take_character(ahead)) != Quote::none;
    }

    std::optional<char32_t> take_utf16_unit() {
        const auto unit =
            rest_.starts_with("\\u") && rest_.size() >= 6 ? parse_whole(rest_.substr(2, 4), 16) : std::nullopt;
        if (!unit) return std::nullopt;
        rest_.remove_prefix(6);
        return static_cast<char32_t>(*unit);
    }

    char32_t escape() {
        if (const auto unit = take_utf16_unit()) {
            const auto low = *unit >> 10 == 0x36 ? take_utf16_unit() : std::nullopt;
            return low ? 0x10000 + ((*unit & 0x3FF) << 10 | (*low & 0x3FF)) : *unit;
        }
        constexpr std::string_view letters = "\"'\\/bfnrt";
        constexpr std::string_view meanings = "\"'\\/\b\f\n\r\t";
        const std::size_t known = rest_.size() > 1 ? letters.find(rest_[1]) : std::string_view::npos;
        if (known == std::string_view::npos) refuse("this backslash starts no escape; in a path, write / or \\\\");
        rest_.remove_prefix(2);
        return u8(meanings[known]);
    }

    std::string string() {
        const std::size_t start = offset();
        if (!rest_.starts_with('"')) allow("single or curly quotes");
        const char32_t opener = take_character(rest_);
        const auto is_plain = [](char c) { return c >= ' ' && c != '"' && c != '\'' && c != '\\' && u8(c) < 0x80; };
        std::string result(rest_.begin(), std::ranges::find_if_not(rest_, is_plain));
        rest_.remove_prefix(result.size());
        bool spans_lines = false;
        while (!rest_.empty()) {
            spans_lines = spans_lines || rest_[0] == '\n';
            const bool escaped = rest_[0] == '\\';
            const char32_t c = escaped ? escape() : take_character(rest_);
            // Curly quotes inside straight ones are text.
            const bool closes = opener < 0x80 ? c == opener : quote_kind(c) == quote_kind(opener);
            if (closes && !escaped) {
                // The game takes a line break in a string. A forgotten quote runs on into the next key instead.
                const std::size_t next = spans_lines ? rest_.find_first_not_of(" \t\n") : 0;
                if (spans_lines && (next == std::string_view::npos ||
                                    std::string_view(",]}").find(rest_[next]) == std::string_view::npos))
                    break;
                return composed(std::move(result));
            }
            append_character(result, c);
        }
        refuse_at(start, "this quote is not closed; close it on the same line");
    }

    std::string_view word() {
        std::size_t size = 0;
        while (size < rest_.size() && leading_space(rest_.substr(size)) == 0 &&
               std::string_view("{}[],:/#\"").find(rest_[size]) == std::string_view::npos) {
            ++size;
        }
        const std::string_view found = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return found;
    }

    void read_scalar(Json& json) {
        const std::string_view written = word();
        json.text = ascii_lower(written);
        if (json.text == "true" || json.text == "false") {
            json.kind = Json::Kind::boolean;
        } else if (parse_real(written)) {
            json.kind = Json::Kind::number;
        } else if (json.text != "null") {
            refuse_at(json.offset, written.empty() ? "a value is missing here; add one"
                                                   : base::format("{} is not a JSON value; put text in double quotes",
                                                                  quote(written)));
        }
        if (json.text != written && !json.is(Json::Kind::number)) allow("capitals in true, false or null");
    }

    Json member(std::size_t depth) {
        const std::size_t key_offset = offset();
        const bool quoted = at_quote();
        if (!quoted) allow("a key without quotes");
        std::string key = quoted ? string() : std::string(word());
        if (!quoted && key.empty())
            refuse("a key is missing here; add one in double quotes, or delete the extra comma");
        if (!take(':')) refuse(base::format("the key {} has no colon; add one", quote(key)));
        Json json = value(depth);
        json.key = std::move(key);
        json.key_offset = key_offset;
        return json;
    }

    void read_items(Json& json, char closer, std::size_t depth) {
        if (depth > max_json_depth)
            refuse(base::format("brackets nest more than {} deep; flatten them", max_json_depth));
        json.items.reserve(4);
        while (!take(closer)) {
            if (rest_.empty())
                refuse_at(json.offset,
                          base::format("this bracket is never closed; the file may be cut off, or lacks a {}", closer));
            json.items.push_back(json.is(Json::Kind::object) ? member(depth) : value(depth));
            const bool comma = take(',');
            skip_blanks();
            if (comma && rest_.starts_with(closer)) allow("a trailing comma");
            if (!comma && !rest_.starts_with(closer) && !rest_.empty())
                refuse(base::format("a comma or {} is missing before this; add it", closer));
        }
    }

    Json value(std::size_t depth) {
        skip_blanks();
        Json json;
        json.offset = offset();
        if (take('{')) {
            json.kind = Json::Kind::object;
            read_items(json, '}', depth + 1);
        } else if (take('[')) {
            json.kind = Json::Kind::array;
            read_items(json, ']', depth + 1);
        } else if (at_quote()) {
            json.kind = Json::Kind::string;
            json.text = string();
        } else {
            read_scalar(json);
        }
        return json;
    }

    const Text& text_;
    Code code_;
    std::string_view rest_;
    std::optional<Deviation> deviation_;
    std::optional<std::size_t> unread_;
};

}  // namespace

const Json* Json::find(std::string_view name) const {
    const std::string wanted = ascii_lower(name);
    for (auto item = items.rbegin(); kind == Kind::object && item != items.rend(); ++item) {
        if (ascii_lower(trim(item->key)) == wanted) return item->is(Kind::null) ? nullptr : &*item;
    }
    return nullptr;
}

const Json* Json::get(std::string_view name) const {
    for (auto item = items.rbegin(); kind == Kind::object && item != items.rend(); ++item) {
        if (item->key == name) return item->is(Kind::null) ? nullptr : &*item;
    }
    return nullptr;
}

std::optional<double> Json::number() const {
    return parse_real(trim(text));
}

std::optional<bool> Json::boolean() const {
    const std::string word = ascii_lower(trim(text));
    if (word != "true" && word != "false") return std::nullopt;
    return word == "true";
}

JsonDocument parse_json(const Text& text, Code code) {
    return Parser(text, code).document();
}

}  // namespace atlasbake::base
