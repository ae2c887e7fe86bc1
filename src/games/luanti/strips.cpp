// Finds which tall images are animations. Luanti's games say that in Lua, and a sheet of icons has the same shape.

#include <algorithm>

#include "base/strings.hpp"
#include "games/luanti/luanti.hpp"

namespace atlasbake::games::luanti {
namespace {

/// Returns the innermost pair of braces around `part`, which is a view into `lua`. It is empty if none is near.
std::string_view table_around(std::string_view lua, std::string_view part) {
    constexpr std::size_t reach = 2000;
    const std::size_t first = base::u32(part.data() - lua.data());
    std::size_t open = first, close = first + part.size();
    for (int depth = 1; depth > 0;) {
        if (open == 0 || first - open >= reach) return {};
        --open;
        depth += lua[open] == '}' ? 1 : lua[open] == '{' ? -1 : 0;
    }
    for (int depth = 1; depth > 0; ++close) {
        if (close == lua.size() || close - first > reach) return {};
        depth += lua[close] == '{' ? 1 : lua[close] == '}' ? -1 : 0;
    }
    return lua.substr(open, close - open);
}

/// Returns the positive number that a flat table gives for a key. Returns `otherwise` if it is no plain number.
double field_of(std::string_view table, std::string_view key, double otherwise) {
    for (const std::string_view field : base::split(table.substr(1, table.size() - 2), ',')) {
        const auto sides = base::split(field, '=');
        const double value = base::parse_real(base::trim(sides.back())).value_or(0);
        if (base::trim(sides.front()) == key && value > 0) return value;
    }
    return otherwise;
}

}  // namespace

std::vector<std::pair<std::string, content::Strip>> find_declared_strips(std::string_view lua) {
    constexpr std::string_view type = "vertical_frames";
    constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    std::vector<std::pair<std::string, content::Strip>> found;
    for (auto at = lua.find(type); at != std::string_view::npos; at = lua.find(type, at + type.size())) {
        const std::string_view animation = table_around(lua, lua.substr(at, type.size()));
        if (animation.empty()) continue;
        const content::Strip strip{field_of(animation, "aspect_h", 16) / field_of(animation, "aspect_w", 16),
                                   field_of(animation, "length", 1)};
        const std::string_view tile = table_around(lua, animation);
        for (auto end = tile.find(".png"); end != std::string_view::npos; end = tile.find(".png", end + 1)) {
            const std::size_t start = tile.find_last_not_of(name_letters, end) + 1;
            found.emplace_back(tile.substr(start, end - start), strip);
        }
    }
    return found;
}

bool is_named_as_animation(std::string_view name) {
    const std::string lower = base::ascii_lower(name);
    return std::ranges::any_of(base::split(lower, '_'), [](std::string_view word) {
        word = word.substr(0, word.find_first_of("0123456789-."));
        return word == "anim" || word.ends_with("animated") || word.ends_with("animation");
    });
}

}  // namespace atlasbake::games::luanti
