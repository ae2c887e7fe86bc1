// JSON as people write it. General parsers stop at a trailing comma or a curly quote, and forget where each value
// stood; a message about metadata or a config needs both.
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
    std::string text;         ///< a string's value, or a number or word as written (words in lower case)
    std::vector<Json> items;  ///< of an array or object
    std::string key;          ///< under which it stands in an object
    std::size_t offset = 0, key_offset = 0;

    bool is(Kind wanted) const { return kind == wanted; }
    /// The last member with this key, in any case. Null if there is none, or if its value is null.
    const Json* find(std::string_view name) const;
    /// The same in its exact case, as the games read their own files.
    const Json* get(std::string_view name) const;
    /// These take quoted values too.
    std::optional<double> number() const;
    std::optional<bool> boolean() const;
};

/// Something that was understood but is not strict JSON.
struct Deviation {
    std::size_t offset = 0;
    std::string_view what;
};

struct JsonDocument {
    Json root;
    std::optional<Deviation> first_deviation;
    std::optional<std::size_t> unread;  ///< where more settings follow the closing brace
};

inline constexpr std::size_t max_json_depth = 64;

/// Throws `code`, with the place, for what cannot be understood.
JsonDocument parse_json(const Text& text, Code code);

}  // namespace atlasbake::base
