#include "base/json_writer.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace atlasbake::base {

namespace {

/// Resizing fills the room with zeroes, so it takes little at a time.
constexpr std::size_t growth_step = 4096;

constexpr auto plain_bytes = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = ' '; c <= '~'; ++c) table[c] = c != '"' && c != '\\' && c != '<';
    return table;
}();

constexpr auto plain = [](char c) { return plain_bytes[u8(c)]; };

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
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
    put_string(name);
    put(": ");
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    put(json);
    return *this;
}

std::string JsonWriter::finish() {
    put("\n");
    out_.resize(used_);
    return std::move(out_);
}

JsonWriter& JsonWriter::objects(std::size_t count, const Workers& workers, const Drain& drain, const FillPart& fill) {
    constexpr std::size_t per_part = 64;
    constexpr std::size_t per_round = 64 * per_part;
    constexpr std::size_t much_text = 512 << 10;
    open('[');
    std::vector<std::string> parts;
    for (std::size_t done = 0; done < count; done += per_round) {
        parts.resize(divide_up(std::min(count - done, per_round), per_part));
        workers.for_each("describing", parts.size(), [&](std::size_t part, std::size_t) {
            const std::size_t first = done + part * per_part;
            JsonWriter json(open_depth_);
            json.out_ = std::move(parts[part]);  // for its memory
            json.depth_ = depth_;
            json.first_ = first == 0;
            for (std::size_t index = first; index < std::min(first + per_part, count); ++index)
                json.object([&] { fill(json, index); });
            json.out_.resize(json.used_);
            parts[part] = std::move(json.out_);
        });
        std::size_t size = 0;
        for (const std::string& part : parts) size += part.size();
        room(size);
        for (const std::string& part : parts) put(part);
        first_ = false;
        if (used_ >= much_text) drain({out_.data(), std::exchange(used_, 0)});
    }
    return close(']');
}

void JsonWriter::grow(std::size_t size) {
    out_.resize(used_ + size + growth_step);
}

void JsonWriter::put_string(std::string_view text) {
    char* const out = room(text.size() + 2);
    std::size_t size = 0;
    for (; size < text.size() && plain(text[size]); ++size) out[size + 1] = text[size];
    if (size == text.size()) {
        out[0] = out[size + 1] = '"';
        used_ += size + 2;
        return;
    }
    std::string escaped;
    append_json_string(escaped, text);
    put(escaped);
}

void JsonWriter::separate() {
    if (!after_key_ && depth_ > 0) {
        if (!first_) put(",");
        if (!first_ && depth_ > open_depth_) put(" ");
        if (depth_ <= open_depth_) new_line();
    }
    first_ = after_key_ = false;
}

void JsonWriter::open(char bracket) {
    separate();
    put({&bracket, 1});
    ++depth_;
    first_ = true;
}

JsonWriter& JsonWriter::close(char bracket) {
    if (depth_-- <= open_depth_ && !first_) new_line();
    put({&bracket, 1});
    first_ = false;
    return *this;
}

void JsonWriter::new_line() {
    put("\n");
    for (int depth = 0; depth < depth_; ++depth) put("  ");
}

}  // namespace atlasbake::base
