// We write JSON with nlohmann/json. An object's members keep the order in which they were added.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace atlasbake::base {

using JsonValue = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as a path may hold, become the replacement character.
inline std::string json_line(const JsonValue& value, int indent = -1) {
    return value.dump(indent, ' ', false, JsonValue::error_handler_t::replace);
}

inline std::string json_document(const JsonValue& value) {
    return json_line(value, 2) + '\n';
}

}  // namespace atlasbake::base
