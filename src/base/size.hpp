#pragma once

#include <algorithm>
#include <cstdint>

namespace atlasbake::base {

struct Size {
    std::uint32_t width = 0, height = 0;

    std::size_t area() const { return std::size_t{width} * height; }
    bool operator==(const Size&) const = default;
    bool has_shape_of(Size other) const {
        return std::uint64_t{width} * other.height == std::uint64_t{height} * other.width;
    }
    Size at_level(std::uint32_t level) const { return {std::max(1U, width >> level), std::max(1U, height >> level)}; }
};

}  // namespace atlasbake::base
