// The scene, as block ids. It knows no texture.
#pragma once

#include <cstdint>
#include <vector>

namespace viewer {

/// The ids of examples/game/blocks.mccpp.
enum class Block : std::uint8_t {
    air,
    stone,
    grass,
    dirt,
    sand,
    gravel,
    snow,
    copper_ore,
    water,
    ice,
    log,
    birch_log,
    leaves,
    birch_leaves,
    pine_needles,
    tall_grass,
    poppy,
    daisy,
    reeds,
    planks,
    cobblestone,
    mossy_cobblestone,
    bricks,
    plaster,
    roof_tiles,
    glass,
    amber_glass,
    crate,
    lantern,
    count,
};

/// x is east, y up and z south.
struct Cell {
    int x = 0, y = 0, z = 0;

    Cell operator+(Cell other) const { return {x + other.x, y + other.y, z + other.z}; }
    Cell operator*(int factor) const { return {x * factor, y * factor, z * factor}; }
};

class World {
public:
    static constexpr int side = 48, height = 32;

    /// Everything outside is air.
    Block at(Cell cell) const { return inside(cell) ? blocks_[index(cell)] : Block::air; }
    void set(Cell cell, Block block) {
        if (inside(cell)) blocks_[index(cell)] = block;
    }

private:
    static bool inside(Cell c) { return c.x >= 0 && c.x < side && c.y >= 0 && c.y < height && c.z >= 0 && c.z < side; }
    static int index(Cell c) { return (c.y * side + c.z) * side + c.x; }

    std::vector<Block> blocks_ = std::vector<Block>(side * side * height);
};

/// A cottage and a greenhouse by a lake, under a snowy hill. Always the same one.
World make_world();

}  // namespace viewer
