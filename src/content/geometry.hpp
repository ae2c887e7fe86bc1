// Quads, which are the one geometry that every game's shapes end as. Lengths are in blocks.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/transform.hpp"

namespace atlasbake::content {

/// A side is an index here. The order is that of the runtime's Face.
inline constexpr std::array<std::string_view, 6> side_names{"east", "west", "up", "down", "south", "north"};
inline constexpr std::uint32_t no_side = UINT32_MAX;

/// Returns no_side for any other word.
std::uint32_t side_named(std::string_view name);

/// A point of a texture, from 0 to 1, with v running down.
using Uv = std::array<double, 2>;
/// The part of a texture that a face shows: left, top, right and bottom. Reversed ends mirror it.
using UvRect = std::array<double, 4>;

/// Its corners run counter-clockwise as seen from outside. It has no padding, so quads can be compared as bytes.
struct Quad {
    std::array<Vector, 4> positions{};
    std::array<Uv, 4> uvs{};
    std::uint32_t slot = 0;        ///< which of its shape's textures it shows
    std::uint32_t cull = no_side;  ///< the side whose neighbour can hide it
    std::uint32_t facing = 0;      ///< the side that it is nearest to facing; `finished` sets this
    std::int32_t tint = -1;
    std::uint16_t light = 0;
    bool shade = true, occlusion = true, two_sided = false;
    /// These two serve only until it is finished: whether it has been tilted, and the side of a box that it started as.
    bool is_tilted = false;
    std::uint16_t box_side = 0;
};

/// Quads whose textures are still names of variables.
struct Shape {
    std::vector<Quad> quads{};
    std::vector<std::string> variables{};  ///< indexed by slot

    /// Adds the variable if it is new.
    std::uint32_t slot_of(std::string_view variable);
};

struct Box {
    Vector from{}, to{};
};

/// Returns a box given in sixteenths of a block, as the games write them.
Box box_in_texels(const Vector& from, const Vector& to);

/// Returns one side of a box. Without `uv`, it shows the part of the texture that lies over it in a whole block.
/// `quarter_turns` turn the picture clockwise.
Quad box_side(const Box& box, std::uint32_t side, const std::optional<UvRect>& uv = {},
              std::uint32_t quarter_turns = 0);

/// Moves a quad and the side that culls it. Under a mirror it still faces outward.
Quad transformed(Quad quad, const Transform& transform);
/// Moves only the corners, as when one element of a model is turned.
Quad tilted(Quad quad, const Transform& transform);
/// Changes the UVs so that, after the quad is turned by `turn`, its picture lies as on a block that was not turned.
Quad with_locked_uvs(Quad quad, const Transform& turn);

/// Returns the quads as they are stored: without those of no area, rounded, and each with its facing.
std::vector<Quad> finished(const std::vector<Quad>& quads);

/// Returns a finished quad's area as seen from the side that it faces.
double shown_area(const Quad& quad);
/// Returns a bit for each side of the block that these finished quads cover whole.
std::uint32_t covered_sides(const std::vector<const Quad*>& quads);

}  // namespace atlasbake::content
