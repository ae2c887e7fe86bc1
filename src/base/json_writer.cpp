#include "base/json_writer.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {

void append_json_string(std::string& out, std::string_view text) {
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<'; };
    out += '"';
    for (;;) {
        const auto run = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), plain) - text.begin());
        out.append(text.data(), run);
        text.remove_prefix(run);
        if (text.empty()) break;
        const char32_t c = take_character(text);
        if (c == '"' || c == '\\' || c == '\n') {
            out += '\\';
            out += c == '\n' ? 'n' : static_cast<char>(c);
        } else if (c < 0xA0 || c == 0x2028 || c == 0x2029) {
            out += "\\u" + hex(c, 4);
        } else {
            append_character(out, c);
        }
    }
    out += '"';
}

JsonWriter& JsonWriter::key(std::string_view name) {
    separate();
    append_json_string(out_, name);
    out_ += ':';
    out_ += ' ';
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    out_ += json;
    return *this;
}

void JsonWriter::separate() {
    if (!after_key_ && depth_ > 0) {
        if (!first_) out_ += depth_ <= open_depth_ ? "," : ", ";
        if (depth_ <= open_depth_) new_line();
    }
    first_ = after_key_ = false;
}

void JsonWriter::open(char bracket) {
    separate();
    out_ += bracket;
    ++depth_;
    first_ = true;
}

JsonWriter& JsonWriter::close(char bracket) {
    if (depth_-- <= open_depth_ && !first_) new_line();
    out_ += bracket;
    first_ = false;
    return *this;
}

void JsonWriter::new_line() {
    out_ += '\n';
    out_.append(2 * static_cast<std::size_t>(depth_), ' ');
}

}  // namespace atlasbake::base
