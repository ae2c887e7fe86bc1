// Gives the words for each enum's values, in their order, as flags and JSON spell them.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "manifest_layout.hpp"

namespace atlasbake::detail {

template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

constexpr Words<3> words_for(LayoutKind) {
    return {"layers", "grid", "packed"};
}
constexpr Words<2> words_for(Edge) {
    return {"clamp", "wrap"};
}
constexpr Words<2> words_for(Origin) {
    return {"bottom-left", "top-left"};
}
constexpr Words<3> words_for(MipFilter) {
    return {"nearest-mipmap-nearest", "nearest-mipmap-linear", "linear-mipmap-linear"};
}
constexpr Words<3> words_for(Map) {
    return {"color", "normal", "specular"};
}
constexpr Words<3> words_for(Container) {
    return {"ktx2", "png", "dds"};
}
constexpr Words<4> words_for(Encoding) {
    return {"rgba8", "bc7", "bc3", "astc"};
}
constexpr Words<3> words_for(Alpha) {
    return {"opaque", "cutout", "translucent"};
}
constexpr Words<6> words_for(Face) {
    return {"east", "west", "top", "bottom", "south", "north"};
}

constexpr Words<6> words_for(Side) {
    return {"east", "west", "up", "down", "south", "north"};
}

constexpr Words<5> words_for(StateKind) {
    return {"model", "fluid", "empty", "code", "unknown"};
}
constexpr Words<4> words_for(Fluid) {
    return {"none", "water", "lava", "other"};
}
constexpr Words<3> words_for(Waterlogged) {
    return {"no", "by_default", "always"};
}
constexpr Words<6> words_for(TintKind) {
    return {"grass", "foliage", "dry_foliage", "water", "constant", "none"};
}
constexpr Words<9> words_for(DisplayContext) {
    return {"gui",
            "ground",
            "fixed",
            "head",
            "on_shelf",
            "firstperson_righthand",
            "firstperson_lefthand",
            "thirdperson_righthand",
            "thirdperson_lefthand"};
}

template <class Enum>
constexpr std::string_view word_of(Enum value) {
    const auto words = words_for(value);
    const auto index = static_cast<std::size_t>(value);
    return index < words.size() ? words[index] : "unknown";
}

template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view word) {
    const auto words = words_for(Enum{});
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (words[index] == word) return static_cast<Enum>(index);
    }
    return std::nullopt;
}

}  // namespace atlasbake::detail
