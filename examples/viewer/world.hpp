// The scene, as blocks and their properties. It knows no texture and no shape.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace viewer {

/// The ids of examples/game/blocks.mccpp. World::add numbers more from `count` on.
enum class Block : std::uint32_t {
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

/// A block by its id, or else by its key. With no properties it is in its first state.
struct Kind {
    std::uint32_t id = 0;
    std::string key{}, properties{};
};

class World {
public:
    static constexpr int height = 32;
    explicit World(int side);

    int side() const { return side_; }
    /// By Block.
    const std::vector<Kind>& kinds() const { return kinds_; }
    Block add(const Kind& kind);

    /// Everything outside is air.
    Block at(Cell cell) const { return inside(cell) ? blocks_[index(cell)] : Block::air; }
    void set(Cell cell, Block block) {
        if (inside(cell)) blocks_[index(cell)] = block;
    }

private:
    bool inside(Cell c) const { return c.x >= 0 && c.x < side_ && c.y >= 0 && c.y < height && c.z >= 0 && c.z < side_; }
    int index(Cell c) const { return (c.y * side_ + c.z) * side_ + c.x; }

    int side_;
    std::vector<Kind> kinds_;
    std::vector<Block> blocks_;
};

/// A cottage and a greenhouse by a lake, under a snowy hill. Always the same one.
World make_village();
/// Each of these blocks once, in rows.
World make_gallery(const std::vector<std::uint32_t>& ids);

}  // namespace viewer
