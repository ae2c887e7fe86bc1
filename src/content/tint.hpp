// The colours that a game multiplies into grey textures.
#pragma once

#include <array>
#include <cstdint>

namespace atlasbake::content {

/// The first three come from a colour map, by climate. `none` is an index that the game leaves white.
enum class TintKind : std::uint32_t { grass, foliage, dry_foliage, water, constant, none };

using Rgba = std::array<std::uint8_t, 4>;

/// Returns the opaque colour that is written 0xRRGGBB.
constexpr Rgba rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex),
            255};
}

/// The colour of the quads of a mesh that have one tint index.
struct Tint {
    std::int32_t index = 0;
    TintKind kind = TintKind::none;
    Rgba color = rgb(0xFFFFFF);                 ///< a colour map, if the packs have one for the kind, replaces this
    float temperature = 0.8F, downfall = 0.4F;  ///< where that map is read; the default is the plains
    /// Set where only a mod's code knows the tint. The guess is dropped if the texture has colours of its own.
    std::uint32_t is_guess = 0;
};

/// Returns a tint of this kind with the colour that it has in the plains.
constexpr Tint plains_tint(TintKind kind, std::int32_t index = 0) {
    constexpr std::array<std::uint32_t, 6> colors{0x91BD59, 0x77AB2F, 0xA37546, 0x3F76E4, 0xFFFFFF, 0xFFFFFF};
    return {index, kind, rgb(colors[static_cast<std::uint32_t>(kind)])};
}

}  // namespace atlasbake::content
