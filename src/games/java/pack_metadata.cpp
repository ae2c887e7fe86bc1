#include "games/java/pack_metadata.hpp"

#include <utility>

#include "base/document.hpp"
#include "base/json_reader.hpp"
#include "base/strings.hpp"
#include "content/timing.hpp"
#include "packs/tree.hpp"

namespace atlasbake::games::java {
namespace {

using base::Code;
using base::Json;

constexpr std::uint32_t any_minor = UINT32_MAX;
constexpr std::size_t max_list_length = 4096;

class Reader {
public:
    explicit Reader(const base::Text& text) : text_(text) {}

    /// The folder, if it is active.
    std::optional<std::string> overlay(const Json& entry, PackFormat format) const {
        const Json* const folder = entry.find("directory");
        if (folder == nullptr || !folder->is(Json::Kind::string))
            refuse(entry, "this overlay has no \"directory\"; add one");
        if (!packs::stays_inside(folder->text)) {
            base::fail(
                Code::unsafe_path, text_.place(folder->offset),
                base::format("the overlay {} leads out of the pack and is skipped; name a folder beside pack.mcmeta",
                             base::quote(folder->text)));
        }
        const auto [first, last] = range(entry);
        if (format < first || format > last) return std::nullopt;
        return folder->text;
    }

    Filter filter(const Json& entry) const {
        if (!entry.is(Json::Kind::object))
            refuse(entry, "this filter is not an object; give it a \"namespace\" or a \"path\"");
        return {pattern(entry.find("namespace")), pattern(entry.find("path"))};
    }

    std::span<const Json> list(const Json& root, std::string_view section, std::string_view key,
                               base::Diagnostics& diagnostics) const {
        const Json* found = root.find(section);
        if (found == nullptr) return {};
        const Json* const items = found->find(key);
        if (items == nullptr || !items->is(Json::Kind::array) || items->items.size() > max_list_length) {
            diagnostics.add(Code::bad_pack_metadata, text_.place(found->offset),
                            base::format("{} needs a list {} of at most {} entries; correct it", base::quote(section),
                                         base::quote(key), max_list_length));
            return {};
        }
        return items->items;
    }

    /// Throws at the first thing that makes the game refuse the pack's formats.
    void check_formats(const Json& root, PackFormat format) const {
        const auto object = [&](const Json& at, const std::string& message) {
            base::fail(Code::no_pack_format, text_.place(at.offset), message);
        };
        if (!declared_format(root))
            object(root,
                   "the game does not list a pack whose pack.mcmeta has no format; write " + example_metadata(format));
        const Json& pack = *root.find("pack");
        const PackFormat declared = *declared_format(root);
        const Json *const least = pack.find("min_format"), *const most = pack.find("max_format"),
                          *const supported = pack.find("supported_formats");
        if (least == nullptr && most == nullptr && !has_rule(declared, Rule::format_ranges)) return;
        if (least == nullptr || most == nullptr) {
            const Json* const first = least != nullptr ? least : pack.find("pack_format");
            object(
                pack,
                base::format(
                    R"(since format 65 the game needs both ends of the range; add "min_format": {} and "max_format": {})",
                    first != nullptr ? std::min(bound(*first, 0), declared).major : declared.major, declared.major));
        }
        const PackFormat first = bound(*least, 0), last = bound(*most, any_minor);
        if (first > last) object(*least, "min_format is above max_format, so the game refuses the pack; swap them");
        if (has_rule(first, Rule::format_ranges) && supported != nullptr)
            object(*supported,
                   "the game refuses supported_formats in a pack that starts at format 65 or later; delete it");
        if (!has_rule(first, Rule::format_ranges) && (supported == nullptr || pack.find("pack_format") == nullptr))
            object(
                *least,
                base::format(
                    R"(a range that reaches below format 65 needs the older keys too; add "pack_format": {0} and "supported_formats": [{0}, {1}])",
                    first.major, last.major));
        const Json* const entries = root.find("overlays") != nullptr ? root.find("overlays")->find("entries") : nullptr;
        for (const Json& entry : entries != nullptr ? std::span<const Json>(entries->items) : std::span<const Json>()) {
            if (entry.find("formats") == nullptr ||
                (entry.find("min_format") != nullptr && entry.find("max_format") != nullptr))
                continue;
            const auto [from, to] = range(entry);
            if (has_rule(to, Rule::format_ranges))
                object(entry,
                       base::format(
                           R"(since format 65 an overlay needs "min_format": {} and "max_format": {}; {})", from.major,
                           to.major,
                           has_rule(from, Rule::format_ranges) ? R"(write those instead of "formats")" : "add them"));
        }
    }

    std::optional<PackFormat> oldest(const Json& root) const {
        const Json* const pack = root.find("overlays") == nullptr ? root.find("pack") : nullptr;
        const Json* first = pack != nullptr ? pack->find("min_format") : nullptr;
        if (const Json* range = pack != nullptr && first == nullptr ? pack->find("supported_formats") : nullptr)
            first = range->is(Json::Kind::object) ? range->find("min_inclusive") : range;
        return first != nullptr ? std::optional(bound(*first, 0)) : std::nullopt;
    }

private:
    [[noreturn]] void refuse(const Json& at, const std::string& message) const {
        base::fail(Code::bad_pack_metadata, text_.place(at.offset), message);
    }

    std::uint32_t whole(const Json& json) const {
        const auto value = json.number();
        if (!value || *value < 0) refuse(json, "this is not a pack format; write a whole number");
        return static_cast<std::uint32_t>(std::min<double>(*value, UINT32_MAX));
    }

    PackFormat bound(const Json& json, std::uint32_t default_minor) const {
        if (json.items.empty()) return {whole(json), default_minor};
        return {whole(json.items[0]), json.items.size() > 1 ? whole(json.items[1]) : default_minor};
    }

    std::pair<PackFormat, PackFormat> range(const Json& entry) const {
        const Json* low = entry.find("min_format");
        const Json* high = entry.find("max_format");
        const Json* const formats = entry.find("formats");
        if ((low == nullptr || high == nullptr) && formats != nullptr) {
            const bool named = formats->is(Json::Kind::object);
            low = named ? formats->find("min_inclusive") : formats->items.empty() ? formats : &formats->items.front();
            high = named ? formats->find("max_inclusive") : formats->items.empty() ? formats : &formats->items.back();
        }
        if (low == nullptr || high == nullptr)
            refuse(entry, "this overlay has no range; add \"formats\", or \"min_format\" and \"max_format\"");
        return {bound(*low, 0), bound(*high, any_minor)};
    }

    Pattern pattern(const Json* json) const {
        if (json == nullptr) return {"", text_.file()};
        if (!json->is(Json::Kind::string))
            refuse(*json, "this pattern is not text, so its filter is ignored; put it in quotes");
        return {json->text, text_.place(json->offset)};
    }

    const base::Text& text_;
};

}  // namespace

std::optional<PackFormat> declared_format(const Json& root) {
    const Json* const pack = root.find("pack");
    if (pack == nullptr) return std::nullopt;
    const auto major_of = [](const Json* json) {
        const double major =
            json == nullptr ? -1 : (json->items.empty() ? *json : json->items[0]).number().value_or(-1);
        return major >= 0 ? std::optional(PackFormat{base::u32(std::min<double>(major, UINT32_MAX))}) : std::nullopt;
    };
    const Json* last = pack->find("max_format");
    if (const Json* range = last == nullptr ? pack->find("supported_formats") : nullptr)
        last = range->is(Json::Kind::object) ? range->find("max_inclusive")
               : range->items.empty()        ? range
                                             : &range->items.back();
    const auto made_for = major_of(pack->find(pack->find("min_format") != nullptr ? "min_format" : "pack_format"));
    return std::max(made_for, std::min(major_of(last), std::optional(newest_format())));
}

std::string example_metadata(PackFormat format) {
    return has_rule(format, Rule::format_ranges)
               ? base::format(R"({{"pack": {{"min_format": {0}, "max_format": {0}, "description": ""}}}})",
                              format.major)
               : base::format(R"({{"pack": {{"pack_format": {}, "description": ""}}}})", format.major);
}

PackMetadata parse_pack_metadata(const base::Text& text, PackFormat format, base::Diagnostics& diagnostics,
                                 bool checks_formats) {
    PackMetadata metadata;
    Json root;
    base::attempt(diagnostics, [&] { root = base::parse_strict_json(text, Code::bad_pack_metadata, diagnostics); });
    const Reader reader(text);
    if (checks_formats && root.is(Json::Kind::object))
        base::attempt(diagnostics, [&] {
            reader.check_formats(root, format);
            metadata.oldest = reader.oldest(root);
        });
    const auto overlays = reader.list(root, "overlays", "entries", diagnostics);
    const auto filters = reader.list(root, "filter", "block", diagnostics);

    for (const Json& entry : overlays) {
        base::attempt(diagnostics, [&] {
            if (auto folder = reader.overlay(entry, format)) metadata.overlays.push_back(std::move(*folder));
        });
    }
    for (const Json& entry : filters)
        base::attempt(diagnostics, [&] { metadata.filters.push_back(reader.filter(entry)); });
    return metadata;
}

}  // namespace atlasbake::games::java
