// Reads JSON as people write it. General parsers stop at a trailing comma or a curly quote, and they forget where
// each value stood, which our messages must say.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace atlasbake::base {

struct Json {
    enum class Kind { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    std::string text;         ///< a string's value, a number as written, or a word such as `true` in lower case
    std::vector<Json> items;  ///< an array's elements or an object's members
    std::string key;          ///< the name of this value, if it is a member of an object
    std::size_t offset = 0, key_offset = 0;

    bool is(Kind wanted) const { return kind == wanted; }
    /// Returns the last member with this key, ignoring case. Returns null if there is none, or if its value is null.
    const Json* find(std::string_view name) const;
    /// Works like `find`, but the case must match, as it must when a game reads its own files.
    const Json* get(std::string_view name) const;
    /// These two also accept a value in quotes, such as "3" or "true".
    std::optional<double> number() const;
    std::optional<bool> boolean() const;
};

/// Marks something that we understood but strict JSON forbids, such as a trailing comma.
struct Deviation {
    std::size_t offset = 0;
    std::string_view what;
};

struct JsonDocument {
    Json root;
    std::optional<Deviation> first_deviation;
    std::optional<std::size_t> unread;  ///< the offset of any settings that follow the closing brace
};

inline constexpr std::size_t max_json_depth = 64;

/// Throws a Failure with `code` and the place of the first thing that it cannot understand.
JsonDocument parse_json(const Text& text, Code code);

}  // namespace atlasbake::base
