#include "packs/pack_metadata.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <utility>

#include "base/json_reader.hpp"
#include "base/strings.hpp"
#include "packs/animation.hpp"
#include "packs/tree.hpp"

namespace atlasbake::packs {
namespace {

using base::cat;
using base::Code;
using base::Json;

constexpr std::uint32_t any_minor = UINT32_MAX;
constexpr std::size_t max_pattern_length = 256;
constexpr std::size_t max_list_length = 256;

struct Release {
    std::array<std::uint64_t, 3> version;
    std::uint32_t format;
};

// The first game version of each format.
constexpr std::array<Release, 23> releases{{
    {{1, 6, 0}, 1},   {{1, 9, 0}, 2},   {{1, 11, 0}, 3},  {{1, 13, 0}, 4},  {{1, 15, 0}, 5},   {{1, 16, 2}, 6},
    {{1, 17, 0}, 7},  {{1, 18, 0}, 8},  {{1, 19, 0}, 9},  {{1, 19, 3}, 12}, {{1, 19, 4}, 13},  {{1, 20, 0}, 15},
    {{1, 20, 2}, 18}, {{1, 20, 3}, 22}, {{1, 20, 5}, 32}, {{1, 21, 0}, 34}, {{1, 21, 2}, 42},  {{1, 21, 4}, 46},
    {{1, 21, 5}, 55}, {{1, 21, 6}, 63}, {{1, 21, 7}, 64}, {{1, 21, 9}, 69}, {{1, 21, 11}, 75},
}};
constexpr Release newest_release{{26, 1, 0}, 84};
constexpr std::uint64_t first_format_with_minor = 65;

/// Nested counts such as (a{99}){99} multiply the automaton, nested lookaheads multiply the search, and the standard
/// library overflows on a long number in a count or back-reference.
bool is_modest(std::string_view pattern) {
    std::size_t counts = 0;
    std::size_t lookaheads = 0;
    for (std::string_view rest = pattern.substr(0, max_pattern_length); !rest.empty(); rest.remove_prefix(1)) {
        counts += rest[0] == '{' ? 1 : 0;
        lookaheads += rest.starts_with("(?=") || rest.starts_with("(?!") ? 1 : 0;
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789", 1), rest.size()) - 1;
        if (rest.find_first_of("{,\\") == 0 && digits > 3) return false;
    }
    return pattern.size() <= max_pattern_length && counts <= 1 && lookaheads <= 2;
}

class Reader {
public:
    explicit Reader(const base::Text& text) : text_(text) {}

    /// The folder, if it is active.
    std::optional<std::string> overlay(const Json& entry, PackFormat format) const {
        const Json* const folder = entry.find("directory");
        if (folder == nullptr || !folder->is(Json::Kind::string))
            refuse(entry, "this overlay has no \"directory\"; add one");
        if (!stays_inside(folder->text)) {
            base::fail(Code::unsafe_path, text_.place(folder->offset),
                       cat("the overlay ", base::quote(folder->text),
                           " leads out of the pack and is skipped; name a folder beside pack.mcmeta"));
        }
        const auto [first, last] = range(entry);
        if (format < first || format > last) return std::nullopt;
        return folder->text;
    }

    Filter filter(const Json& entry) const {
        if (!entry.is(Json::Kind::object))
            refuse(entry, "this filter is not an object; give it a \"namespace\" or a \"path\"");
        return [spaces = pattern(entry.find("namespace")), paths = pattern(entry.find("path"))](
                   const std::string& space, const std::string& path) {
            return std::regex_search(space, spaces) && std::regex_search(path, paths);
        };
    }

    std::span<const Json> list(const Json& root, std::string_view section, std::string_view key,
                               base::Diagnostics& diagnostics) const {
        const Json* found = root.find(section);
        if (found == nullptr) return {};
        const Json* const items = found->find(key);
        if (items == nullptr || !items->is(Json::Kind::array) || items->items.size() > max_list_length) {
            diagnostics.emplace_back(Code::bad_pack_metadata, text_.place(found->offset),
                                     cat(base::quote(section), " needs a list ", base::quote(key), " of at most ",
                                         max_list_length, " entries; correct it"));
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

    std::regex pattern(const Json* json) const {
        auto flags = std::regex::ECMAScript | std::regex::nosubs;
#ifdef __GLIBCXX__
        flags |= std::regex_constants::__polynomial;  // no backtracking, so a stranger's pattern cannot hang the bake
#endif
        if (json == nullptr) return std::regex("", flags);
        try {
            if (json->is(Json::Kind::string) && is_modest(json->text)) return std::regex(json->text, flags);
        } catch (const std::regex_error&) {  // NOLINT(bugprone-empty-catch): refused below
        }
        refuse(*json, "this pattern is invalid or too complex, so the filter is ignored; simplify it");
    }

    const base::Text& text_;
};

}  // namespace

std::optional<PackFormat> parse_pack_format(std::string_view text) {
    const auto parts = base::split(text, '.');
    std::array<std::uint64_t, 3> numbers{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto number = base::parse_whole(parts[index]);
        if (!number || *number > UINT32_MAX || index == numbers.size()) return std::nullopt;
        numbers[index] = *number;
    }
    if (parts.size() == 1 || (parts.size() == 2 && (numbers[0] >= first_format_with_minor || numbers[1] == 0))) {
        return PackFormat{base::u32(numbers[0]), base::u32(numbers[1])};
    }
    if (numbers[0] == newest_release.version[0] && numbers[1] == newest_release.version[1])
        return PackFormat{newest_release.format, 0};
    const auto found = std::find_if(releases.rbegin(), releases.rend(),
                                    [&](const Release& release) { return release.version <= numbers; });
    if (numbers[0] != 1 || found == releases.rend()) return std::nullopt;
    return PackFormat{found->format, 0};
}

PackMetadata parse_pack_metadata(const base::Text& text, std::optional<PackFormat> format,
                                 base::Diagnostics& diagnostics) {
    PackMetadata metadata;
    Json root;
    base::attempt(diagnostics, [&] { root = parse_game_json(text, Code::bad_pack_metadata, diagnostics); });
    const Reader reader(text);
    auto overlays = reader.list(root, "overlays", "entries", diagnostics);
    const auto filters = reader.list(root, "filter", "block", diagnostics);

    if (!format && !overlays.empty()) {
        diagnostics.emplace_back(Code::inactive_overlays, text.place(overlays[0].offset),
                                 "this pack's overlays are left out; choose the game version with --pack-format");
        overlays = {};
    }
    for (const Json& entry : overlays) {
        base::attempt(diagnostics, [&] {
            if (auto folder = reader.overlay(entry, *format)) metadata.overlays.push_back(std::move(*folder));
        });
    }
    for (const Json& entry : filters)
        base::attempt(diagnostics, [&] { metadata.filters.push_back(reader.filter(entry)); });
    return metadata;
}

}  // namespace atlasbake::packs
