#include "config/values.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "content/names.hpp"

namespace atlasbake::config {
namespace {

std::string tidy(std::string_view text) {
    return base::ascii_lower(base::trim(text));
}

}  // namespace

bool is_unset(std::string_view text) {
    const std::string word = tidy(text);
    return word == "auto" || word == "none" || word == "off" || word == "false";
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> words) {
    const auto found = std::find(words.begin(), words.end(), tidy(text));
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    throw BadValue(base::Speller(text).among(words).advice(
        base::format("use {} or {}", base::join(words.first(words.size() - 1)), words.back())));
}

std::string_view checked_choice(std::string_view text, std::string_view choices) {
    const auto words = base::split(choices, '|');
    return words.size() > 1 ? words[parse_choice(text, words)] : text;
}

bool parse_switch(std::string_view text) {
    return checked_choice(text, "false|true") == "true";
}

std::string parse_text(std::string_view text) {
    return std::string(text);
}

std::string parse_path(std::string_view text) {
    if (text.empty()) throw BadValue("give a path");
    return std::string(text);
}

std::string parse_glob(std::string_view text) {
    return base::composed(std::string(text));
}

std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most) {
    const double value = base::parse_real(base::trim(text)).value_or(-1);
    if (value < least || value > most || value != std::trunc(value))
        throw BadValue(base::format("use a whole number from {} to {}", least, most));
    return base::u32(value);
}

std::optional<base::Size> parse_tile_size(std::string_view text) {
    if (is_unset(text)) return std::nullopt;
    const std::string size = tidy(text);
    const auto sides = base::split(size, 'x');
    try {
        if (sides.size() <= 2)
            return base::Size{parse_count(sides.front(), 1, detail::max_tile_side),
                              parse_count(sides.back(), 1, detail::max_tile_side)};
    } catch (const BadValue&) {  // NOLINT(bugprone-empty-catch): reworded below
    }
    throw BadValue(base::format("use auto, a size such as 16, or two such as 16x32, up to {}", detail::max_tile_side));
}

std::optional<std::uint64_t> parse_byte_size(std::string_view text) {
    if (is_unset(text)) return std::nullopt;
    constexpr std::array<std::pair<std::string_view, double>, 11> units{{
        {"", 1},
        {"b", 1},
        {"k", 0x1p10},
        {"kib", 0x1p10},
        {"kb", 1e3},
        {"m", 0x1p20},
        {"mib", 0x1p20},
        {"mb", 1e6},
        {"g", 0x1p30},
        {"gib", 0x1p30},
        {"gb", 1e9},
    }};
    const std::string size = tidy(text);
    const std::size_t split = std::min(size.find_first_not_of("0123456789."), size.size());
    const double count = base::parse_real(size.substr(0, split)).value_or(0);
    for (const auto& [name, bytes] : units) {
        if (base::trim(std::string_view(size).substr(split)) == name && count * bytes >= 1 && count * bytes < 0x1p60)
            return static_cast<std::uint64_t>(count * bytes);
    }
    throw BadValue("use a size such as 512KiB, 64MiB or 1GiB");
}

std::optional<Rgb> parse_color(std::string_view text) {
    if (is_unset(text)) return std::nullopt;
    std::string_view digits = base::trim(text);
    if (digits.starts_with('#')) digits.remove_prefix(1);
    const auto value = base::parse_whole(digits, 16);
    if (!value || digits.size() != 6) throw BadValue("use six hex digits, such as FF00FF");
    return Rgb{base::u8(*value >> 16), base::u8(*value >> 8), base::u8(*value)};
}

std::string parse_version(std::string_view text) {
    if (is_unset(text)) return "";
    const auto parts = base::split(base::trim(text), '.');
    if (parts.size() > 3 ||
        !std::ranges::all_of(parts, [](std::string_view part) { return base::parse_whole(part).has_value(); }))
        throw BadValue("use a pack format such as 46 or 69.0, or a game version such as 1.21.4");
    return std::string(base::trim(text));
}

std::optional<LayoutKind> parse_layout(std::string_view text) {
    return is_unset(text) ? std::nullopt : std::optional(parse_word<LayoutKind>(text));
}

double parse_cutoff(std::string_view text) {
    const double value = base::parse_real(base::trim(text)).value_or(-1);
    if (value == 0) throw BadValue("if your shader discards only at alpha 0, leave this out and use --binary-cutouts");
    if (value <= 0 || value > 1) throw BadValue("use a number above 0 and up to 1, such as 0.5");
    return value;
}

content::Sheet parse_sheet(std::string_view text) {
    constexpr std::uint32_t most_cells = 1 << 16;
    const std::size_t equals = std::min(text.rfind('='), text.size());
    const std::string name = content::canonical_name(base::composed(std::string(base::trim(text.substr(0, equals)))));
    const std::string grid = tidy(text.substr(std::min(equals + 1, text.size())));
    const auto sides = base::split(grid, 'x');
    const auto side = [](std::string_view digits) {
        return base::u32(std::min<std::uint64_t>(base::parse_whole(base::trim(digits)).value_or(0), most_cells + 1));
    };
    const base::Size cells{side(sides.front()), side(sides.back())};
    if (name.empty() || sides.size() != 2 || cells.area() == 0 || cells.area() > most_cells)
        throw BadValue(base::format(
            "give a texture, its columns and its rows, as in terrain=16x16, with up to {} cells", most_cells));
    return {name, cells};
}

std::string parse_slot(std::string_view text) {
    std::string name = base::ascii_lower(base::trim(text));
    if (name.starts_with("texture.")) name.erase(0, name.find('.') + 1);
    const std::string_view faces = " all sides x y z right east left west top bottom front south back north ";
    if (name.empty() || name.find_first_of(" ,#\"") != std::string::npos ||
        faces.find(' ' + name + ' ') != std::string_view::npos)
        throw BadValue("give one word that is no face, such as overlay");
    return name;
}

}  // namespace atlasbake::config
