#include "games/java/pack_metadata.hpp"

#include <tuple>
#include <utility>

#include "base/document.hpp"
#include "base/strings.hpp"
#include "packs/tree.hpp"

namespace atlasbake::games::java {
namespace {

using base::Code;
using base::Document;
using base::Json;

constexpr std::uint32_t any_minor = UINT32_MAX;
constexpr std::size_t max_list_length = 4096;

PackFormat parse_bound(const Document& file, const Json& json, std::uint32_t default_minor) {
    const auto whole = [&](const Json& part) {
        const auto value = part.number();
        if (!value || *value < 0) file.refuse(part, "this is not a pack format; write a whole number");
        return base::u32(std::min<double>(*value, UINT32_MAX));
    };
    if (json.items.empty()) return {whole(json), default_minor};
    return {whole(json.items[0]), json.items.size() > 1 ? whole(json.items[1]) : default_minor};
}

/// Returns both ends of a range that is written as one number, a list or an object. An object may lack either.
std::pair<const Json*, const Json*> ends_of(const Json& range) {
    if (range.is(Json::Kind::object)) return {range.find("min_inclusive"), range.find("max_inclusive")};
    if (range.items.empty()) return {&range, &range};
    return {&range.items.front(), &range.items.back()};
}

std::pair<PackFormat, PackFormat> overlay_range(const Document& file, const Json& entry) {
    const Json* low = entry.find("min_format");
    const Json* high = entry.find("max_format");
    const Json* const formats = entry.find("formats");
    if ((low == nullptr || high == nullptr) && formats != nullptr) std::tie(low, high) = ends_of(*formats);
    if (low == nullptr || high == nullptr)
        file.refuse(entry, "this overlay has no range; add \"formats\", or \"min_format\" and \"max_format\"");
    return {parse_bound(file, *low, 0), parse_bound(file, *high, any_minor)};
}

const std::string& overlay_folder(const Document& file, const Json& entry) {
    const Json* const folder = entry.find("directory");
    if (folder == nullptr || !folder->is(Json::Kind::string))
        file.refuse(entry, "this overlay has no \"directory\"; add one");
    if (!packs::stays_inside(folder->text))
        base::fail(Code::unsafe_path, file.position(*folder).place(),
                   base::format("the overlay {} leads out of the pack and is skipped; name a folder beside pack.mcmeta",
                                base::quote(folder->text)));
    return folder->text;
}

Pattern parse_pattern(const Document& file, const Json* json) {
    if (json == nullptr) return {"", file.text->file()};
    if (!json->is(Json::Kind::string))
        file.refuse(*json, "this pattern is not text, so its filter is ignored; put it in quotes");
    return {json->text, file.position(*json).place()};
}

Filter parse_filter(const Document& file, const Json& entry) {
    if (!entry.is(Json::Kind::object))
        file.refuse(entry, "this filter is not an object; give it a \"namespace\" or a \"path\"");
    return {parse_pattern(file, entry.find("namespace")), parse_pattern(file, entry.find("path"))};
}

std::span<const Json> list_in(const Document& file, std::string_view section, std::string_view key,
                              base::Diagnostics& diagnostics) {
    const Json* const found = file.root.find(section);
    if (found == nullptr) return {};
    const Json* const list = found->find(key);
    if (list != nullptr && list->is(Json::Kind::array) && list->items.size() <= max_list_length) return list->items;
    diagnostics.add(file.code, file.position(*found).place(),
                    base::format("{} needs a list {} of at most {} entries; correct it", base::quote(section),
                                 base::quote(key), max_list_length));
    return {};
}

/// Throws at the first thing that makes the game refuse the pack's formats.
void check_formats(const Document& file, PackFormat format) {
    const auto refuse = [&](const Json& at, const std::string& message) {
        base::fail(Code::no_pack_format, file.position(at).place(), message);
    };
    const Json& root = file.root;
    if (!declared_format(root))
        refuse(root,
               "the game does not list a pack whose pack.mcmeta has no format; write " + example_metadata(format));
    const Json& pack = *root.find("pack");
    const PackFormat declared = *declared_format(root);
    const Json *const least = pack.find("min_format"), *const most = pack.find("max_format"),
                      *const supported = pack.find("supported_formats");
    if (least == nullptr && most == nullptr && !has_rule(declared, Rule::format_ranges)) return;
    if (least == nullptr || most == nullptr) {
        const Json* const first = least != nullptr ? least : pack.find("pack_format");
        const PackFormat start = first != nullptr ? std::min(parse_bound(file, *first, 0), declared) : declared;
        refuse(pack, base::format("since format 65 the game needs both ends of the range; "
                                  R"(add "min_format": {} and "max_format": {})",
                                  start.major, declared.major));
    }
    const PackFormat first = parse_bound(file, *least, 0), last = parse_bound(file, *most, any_minor);
    if (first > last) refuse(*least, "min_format is above max_format, so the game refuses the pack; swap them");
    if (has_rule(first, Rule::format_ranges) && supported != nullptr)
        refuse(*supported, "the game refuses supported_formats in a pack that starts at format 65 or later; delete it");
    if (!has_rule(first, Rule::format_ranges) && (supported == nullptr || pack.find("pack_format") == nullptr))
        refuse(*least, base::format("a range that reaches below format 65 needs the older keys too; "
                                    R"(add "pack_format": {0} and "supported_formats": [{0}, {1}])",
                                    first.major, last.major));
    const Json* const entries = root.find("overlays") != nullptr ? root.find("overlays")->find("entries") : nullptr;
    if (entries == nullptr) return;
    for (const Json& entry : entries->items) {
        const bool has_both_ends = entry.find("min_format") != nullptr && entry.find("max_format") != nullptr;
        if (has_both_ends || entry.find("formats") == nullptr) continue;
        const auto [from, to] = overlay_range(file, entry);
        const char* const cure =
            has_rule(from, Rule::format_ranges) ? R"(write those instead of "formats")" : "add them";
        if (has_rule(to, Rule::format_ranges))
            refuse(entry, base::format(R"(since format 65 an overlay needs "min_format": {} and "max_format": {}; {})",
                                       from.major, to.major, cure));
    }
}

std::optional<PackFormat> oldest_format(const Document& file) {
    const Json* const pack = file.root.find("pack");
    if (pack == nullptr || file.root.find("overlays") != nullptr) return std::nullopt;
    const Json* first = pack->find("min_format");
    if (const Json* range = pack->find("supported_formats"); first == nullptr && range != nullptr)
        first = range->is(Json::Kind::object) ? range->find("min_inclusive") : range;
    return first != nullptr ? std::optional(parse_bound(file, *first, 0)) : std::nullopt;
}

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
    if (const Json* range = pack->find("supported_formats"); last == nullptr && range != nullptr)
        last = ends_of(*range).second;
    const auto made_for = major_of(pack->find(pack->find("min_format") != nullptr ? "min_format" : "pack_format"));
    return std::max(made_for, std::min(major_of(last), std::optional(newest_format())));
}

std::string example_metadata(PackFormat format) {
    return has_rule(format, Rule::format_ranges)
               ? base::format(R"({{"pack": {{"min_format": {0}, "max_format": {0}, "description": ""}}}})",
                              format.major)
               : base::format(R"({{"pack": {{"pack_format": {}, "description": ""}}}})", format.major);
}

PackMetadata parse_pack_metadata(const std::shared_ptr<const base::Text>& text, PackFormat format,
                                 base::Diagnostics& diagnostics, bool checks_formats) {
    PackMetadata metadata;
    Document file{text, Code::bad_pack_metadata};
    base::attempt(diagnostics, [&] { file.root = base::parse_strict_json(*text, file.code, diagnostics); });
    if (checks_formats && file.root.is(Json::Kind::object))
        base::attempt(diagnostics, [&] {
            check_formats(file, format);
            metadata.oldest = oldest_format(file);
        });
    const auto overlays = list_in(file, "overlays", "entries", diagnostics);
    const auto filters = list_in(file, "filter", "block", diagnostics);

    for (const Json& entry : overlays) {
        base::attempt(diagnostics, [&] {
            const std::string& folder = overlay_folder(file, entry);
            const auto [first, last] = overlay_range(file, entry);
            if (format >= first && format <= last) metadata.overlays.push_back(folder);
        });
    }
    for (const Json& entry : filters)
        base::attempt(diagnostics, [&] { metadata.filters.push_back(parse_filter(file, entry)); });
    return metadata;
}

}  // namespace atlasbake::games::java
