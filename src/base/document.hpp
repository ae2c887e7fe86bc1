// A Document is a parsed JSON file, with the type checks that all its readers share.
#pragma once

#include <span>

#include "base/json_reader.hpp"

namespace atlasbake::base {

struct Document {
    std::shared_ptr<const Text> text;
    Code code;  ///< every mistake in the file is reported under this code
    Json root{};

    TextPosition position(const Json& at) const { return {text, at.offset}; }
    [[noreturn]] void refuse(const Json& at, const std::string& message) const {
        fail(code, text->place(at.offset), message);
    }
    /// Refuses a file that the game would take, because it is past one of our limits.
    [[noreturn]] void refuse_size(const Json& at, const std::string& message) const {
        stop_bake(code, text->place(at.offset), message);
    }

    // Each of these throws a Failure if the value is missing, of another kind or out of range.
    const Json& need(const Json& object, std::string_view key) const;
    const std::string& string(const Json& value) const;
    double number(const Json& value, double least, double most) const;
    bool boolean(const Json* value, bool absent) const;
    /// These two return an empty span if `value` is null.
    std::span<const Json> list(const Json* value) const;
    std::span<const Json> members(const Json* value) const;
};

/// Parses a file that must hold an object, and warns wherever a strict parser would refuse it.
Json parse_strict_json(const Text& text, Code code, Diagnostics& diagnostics);

}  // namespace atlasbake::base
