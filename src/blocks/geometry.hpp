// From boxes to quads, as Minecraft Java does it. x is east, y up and z south.
#pragma once

#include <array>
#include <optional>

#include "base/text.hpp"

namespace atlasbake::blocks {

/// In the runtime's order of faces.
inline constexpr std::array<std::string_view, 6> side_names{"east", "west", "up", "down", "south", "north"};
inline constexpr std::uint32_t no_side = UINT32_MAX;

using Vector = std::array<double, 3>;
using Matrix = std::array<Vector, 3>;  ///< by rows

inline constexpr Matrix identity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// About x first, then y, then z, each right-handed and in degrees.
Matrix rotation(const Vector& angles);
/// Stretched so that a turned box spans what it did before.
Matrix rescaled(Matrix turn);

struct BoxFace {
    std::uint32_t side = 0;
    std::uint32_t slot = 0;  ///< which of the model's textures
    std::optional<std::array<double, 4>> uv{};
    std::uint32_t quarter_turns = 0, cull = no_side;
    std::int32_t tint = -1;
};

/// In sixteenths of a block.
struct Box {
    Vector from{}, to{};
    std::vector<BoxFace> faces{};
    std::optional<Matrix> turn{};
    Vector origin{8, 8, 8};
    bool shade = true;
    std::uint32_t light = 0;
};

struct Boxes {
    std::vector<Box> boxes{};
    std::vector<std::string> variables{};  ///< by slot

    std::uint32_t slot_of(std::string_view variable);
};

/// How a blockstate puts a model down.
struct Pose {
    std::array<int, 3> quarter_turns{};
    bool uvlock = false, occlusion = true;

    auto operator<=>(const Pose&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// In blocks, counter-clockwise from outside. It has no padding, so its bytes can be compared.
struct Quad {
    std::array<std::array<float, 3>, 4> positions{};
    std::array<std::array<float, 2>, 4> uvs{};
    std::uint32_t slot = 0, cull = no_side, facing = 0;
    std::int32_t tint = -1;
    std::uint32_t shade = 1, occlusion = 1, light = 0;
};

/// Faces of no area give none.
std::vector<Quad> make_quads(const Boxes& model, const Pose& pose);

/// As seen from the side that it faces.
double shown_area(const Quad& quad);
/// A bit for each side of the block that these quads cover whole.
std::uint32_t covered_sides(const std::vector<const Quad*>& quads);

}  // namespace atlasbake::blocks
