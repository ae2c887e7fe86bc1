#include "base/document.hpp"

#include "base/strings.hpp"

namespace atlasbake::base {
namespace {

std::string subject_of(const Json& value) {
    return value.key.empty() ? "this" : quote(value.key);
}

}  // namespace

Json parse_strict_json(const Text& text, Code code, Diagnostics& diagnostics) {
    JsonDocument document = parse_json(text, code);
    if (!document.root.is(Json::Kind::object))
        fail(code, text.place(document.root.offset), "this is not a JSON object; put the settings in { }");
    if (const auto& deviation = document.first_deviation) {
        diagnostics.add(
            Code::loose_json, text.place(deviation->offset),
            base::format("the game refuses {} in this file; save it as strict JSON in UTF-8", deviation->what));
    }
    if (document.unread)
        diagnostics.add(Code::loose_json, text.place(*document.unread),
                        "this follows the file's closing brace, so it is ignored; delete the extra brace before it");
    return std::move(document.root);
}

const Json& Document::need(const Json& object, std::string_view key) const {
    if (const Json* found = object.get(key)) return *found;
    Speller speller(key);
    for (const Json& member : members(&object)) speller.offer(member.key);
    refuse(object, base::format("{} has no {}; {}", subject_of(object), quote(key),
                                speller.best().empty() || speller.best() == key ? "add it"
                                                                                : "correct " + quote(speller.best())));
}

const std::string& Document::string(const Json& value) const {
    if (!value.is(Json::Kind::string))
        refuse(value, base::format("{} is not text; write a name in quotes", subject_of(value)));
    return value.text;
}

double Document::number(const Json& value, double least, double most) const {
    const auto number = value.number();
    if (number && *number >= least && *number <= most) return *number;
    refuse(value, base::format("{} is {}; write a number from {} to {}", subject_of(value),
                               number ? value.text + ", which is out of range" : "not a number", least, most));
}

bool Document::boolean(const Json* value, bool absent) const {
    if (value == nullptr) return absent;
    if (const auto flag = value->boolean()) return *flag;
    refuse(*value, base::format("{} is neither true nor false; write one of them", subject_of(*value)));
}

std::span<const Json> Document::list(const Json* value) const {
    if (value == nullptr) return {};
    if (!value->is(Json::Kind::array))
        refuse(*value, base::format("{} is not a list; put its entries in [ ]", subject_of(*value)));
    return value->items;
}

std::span<const Json> Document::members(const Json* value) const {
    if (value == nullptr) return {};
    if (!value->is(Json::Kind::object))
        refuse(*value, base::format("{} is not an object; put its members in {{ }}", subject_of(*value)));
    return value->items;
}

}  // namespace atlasbake::base
