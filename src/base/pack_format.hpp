// Minecraft's numbers for the layout of its packs.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

namespace atlasbake::base {

struct PackFormat {
    std::uint32_t major = 0, minor = 0;
    auto operator<=>(const PackFormat&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct GameFormat {
    PackFormat format;
    bool guessed = false;  ///< from the nearest earlier version
};

/// A format such as "46" or "69.0", or a game version such as "1.21.4".
std::optional<GameFormat> parse_pack_format(std::string_view text);

}  // namespace atlasbake::base
