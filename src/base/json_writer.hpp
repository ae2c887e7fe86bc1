// Streams JSON into a string. A manifest of 100,000 blocks takes a fraction of the time that building a tree would.
#pragma once

#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

namespace atlasbake::base {

/// In double quotes. `<` is escaped too, so that the result can sit in an HTML script element.
void append_json_string(std::string& out, std::string_view text);

class JsonWriter {
public:
    /// Brackets nested deeper than `open_depth` stay on one line, which gives a readable diff one record to a line.
    explicit JsonWriter(int open_depth = 2) : open_depth_(open_depth) {}

    JsonWriter& key(std::string_view name);

    template <class T>
    JsonWriter& value(const T& content) {
        separate();
        if constexpr (std::is_same_v<T, bool>) {
            out_ += content ? "true" : "false";
        } else if constexpr (std::is_arithmetic_v<T>) {
            char digits[32];
            out_ += std::string_view(digits, std::to_chars(digits, digits + sizeof digits, content).ptr);
        } else {
            append_json_string(out_, content);
        }
        return *this;
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    /// `fill` writes the members or items.
    template <class Fill>
    JsonWriter& object(const Fill& fill) {
        open('{');
        fill();
        return close('}');
    }

    template <class Fill>
    JsonWriter& array(const Fill& fill) {
        open('[');
        fill();
        return close(']');
    }

    template <class List>
    JsonWriter& values(const List& list) {
        return array([&] {
            for (const auto& item : list) value(item);
        });
    }

    /// An array of `count` objects, whose members `fill(index)` writes.
    template <class Count, class Fill>
    JsonWriter& objects(Count count, const Fill& fill) {
        return array([&] {
            for (Count index = 0; index < count; ++index) object([&] { fill(index); });
        });
    }

    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    std::string finish() { return std::move(out_ += '\n'); }

private:
    void separate();
    void open(char bracket);
    JsonWriter& close(char bracket);
    void new_line();

    std::string out_;
    int open_depth_;
    int depth_ = 0;
    bool first_ = true;
    bool after_key_ = false;
};

}  // namespace atlasbake::base
