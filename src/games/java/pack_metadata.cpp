#include "games/java/pack_metadata.hpp"

#include <utility>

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

PackMetadata parse_pack_metadata(const base::Text& text, PackFormat format, base::Diagnostics& diagnostics) {
    PackMetadata metadata;
    Json root;
    base::attempt(diagnostics, [&] { root = base::parse_strict_json(text, Code::bad_pack_metadata, diagnostics); });
    const Reader reader(text);
    metadata.format = declared_format(root);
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
