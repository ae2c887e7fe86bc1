// Holds the scene as blocks and their properties. It knows no texture and no shape.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace viewer {

/// These are the ids of examples/game/blocks.mccpp. World::add numbers further blocks from `count` on.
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

/// Names a block by its state, such as "stairs[facing=east]", or else by its id.
struct Kind {
    std::uint32_t id = 0;
    std::string state{};
};

class World {
public:
    /// The world reaches from `least` to `most`, both included. The camera circles around `focus`.
    World(Cell least, Cell most, std::array<float, 3> focus);

    /// Returns the world's length along x or z, whichever is longer.
    int side() const { return std::max(size_.x, size_.z); }
    const std::array<float, 3>& focus() const { return focus_; }

    template <class Visit>
    void for_each_cell(const Visit& visit) const {
        for (int y = 0; y < size_.y; ++y) {
            for (int z = 0; z < size_.z; ++z) {
                for (int x = 0; x < size_.x; ++x) visit(least_ + Cell{x, y, z});
            }
        }
    }
    /// These are indexed by Block, and the first is air.
    const std::vector<Kind>& kinds() const { return kinds_; }
    Block add(const Kind& kind);

    /// Everything outside is air.
    Block at(Cell cell) const { return inside(cell) ? blocks_[index(cell)] : Block::air; }
    void set(Cell cell, Block block) {
        if (inside(cell)) blocks_[index(cell)] = block;
    }

private:
    bool inside(Cell cell) const {
        const Cell c = cell + least_ * -1;
        return c.x >= 0 && c.x < size_.x && c.y >= 0 && c.y < size_.y && c.z >= 0 && c.z < size_.z;
    }
    int index(Cell c) const { return ((c.y - least_.y) * size_.z + c.z - least_.z) * size_.x + c.x - least_.x; }

    Cell least_, size_;
    std::array<float, 3> focus_;
    std::vector<Kind> kinds_;
    std::vector<Block> blocks_;
};

/// Builds a cottage and a greenhouse by a lake, under a snowy hill. The result is always the same.
World make_village();
/// Places each of these blocks once, in rows.
World make_gallery(const std::vector<std::uint32_t>& ids);
/// Reads lines of "x y z state", where a # starts a comment. It throws std::runtime_error at the first bad line.
World read_world(const std::string& path);

}  // namespace viewer
