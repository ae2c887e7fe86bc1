// Streams JSON into a string. A manifest of 100,000 blocks takes a fraction of the time that building a tree would.
#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/workers.hpp"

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
            put(content ? "true" : "false");
        } else if constexpr (std::is_arithmetic_v<T>) {
            constexpr std::size_t most_digits = 32;
            char* const digits = room(most_digits);
            used_ += static_cast<std::size_t>(std::to_chars(digits, digits + most_digits, content).ptr - digits);
        } else {
            put_string(content);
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

    using FillPart = std::function<void(JsonWriter& part, std::size_t index)>;
    using Drain = std::function<void(std::string_view text)>;

    /// The same for a long array, which is written in parts side by side. Whenever much text has piled up, `drain`
    /// takes it; finish() then returns only the rest.
    JsonWriter& objects(std::size_t count, const Workers& workers, const Drain& drain, const FillPart& fill);

    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    std::string finish();

private:
    // Appending to a std::string takes a library call for each comma, so out_ grows ahead and used_ marks its end.
    char* room(std::size_t size) {
        if (out_.size() - used_ < size) grow(size);
        return &out_[used_];
    }

    void put(std::string_view text) {
        std::copy(text.begin(), text.end(), room(text.size()));
        used_ += text.size();
    }

    void grow(std::size_t size);
    void put_string(std::string_view text);
    void separate();
    void open(char bracket);
    JsonWriter& close(char bracket);
    void new_line();

    std::string out_;
    std::size_t used_ = 0;
    int open_depth_;
    int depth_ = 0;
    bool first_ = true;
    bool after_key_ = false;
};

}  // namespace atlasbake::base
