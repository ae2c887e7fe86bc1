#include "world.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace viewer {
namespace {

constexpr int village_side = 48, water_level = 4, meadow_level = 5, snow_line = 15;

/// Returns a number in 0..99 that looks random.
int chance(Cell cell) {
    auto bits = static_cast<std::uint32_t>(cell.x + 131 * cell.z + 17159 * cell.y);
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x9E3779B1U;
    return static_cast<int>((bits >> 16) % 100);
}

/// Returns the y of the highest ground block.
int ground(int x, int z) {
    const double east = x + 1.3 * std::sin(z * 0.45), south = z + 1.3 * std::sin(x * 0.38 + 1);
    const auto bump = [&](double centre_x, double centre_z, double radius) {
        return std::exp(-(std::pow(east - centre_x, 2) + std::pow(south - centre_z, 2)) / (radius * radius));
    };
    const double hills = 14 * bump(6, 5, 9.5) + 4 * bump(20, 1, 8) + 3 * bump(0, 20, 7);
    const double lake = 4.2 * bump(37, 38, 8.5) + 3.2 * bump(47, 46, 8);
    return std::max(1, static_cast<int>(meadow_level + 0.75 + hills - lake));
}

void fill(World& world, Cell from, Cell to, Block block) {
    for (int y = from.y; y <= to.y; ++y) {
        for (int z = from.z; z <= to.z; ++z) {
            for (int x = from.x; x <= to.x; ++x) world.set({x, y, z}, block);
        }
    }
}

void add_column(World& world, int x, int z) {
    const int top = ground(x, z);
    for (int y = 0; y <= top; ++y) world.set({x, y, z}, chance({x, y, z}) < 7 ? Block::copper_ore : Block::stone);

    const int luck = chance({x, 0, z});
    if (top <= water_level) {
        fill(world, {x, top - 1, z}, {x, top, z}, Block::sand);
        fill(world, {x, top + 1, z}, {x, water_level, z}, Block::water);
    } else if (top + luck % 2 < snow_line - 3) {
        fill(world, {x, top - 1 - luck % 2, z}, {x, top, z}, Block::dirt);
        world.set({x, top, z}, Block::grass);
    } else if (top + luck % 2 >= snow_line) {
        world.set({x, top, z}, Block::snow);
    }
}

void add_crown(World& world, Cell centre, double radius, int half_height, Block leaves) {
    for (int y = -half_height; y <= half_height; ++y) {
        for (int z = -4; z <= 4; ++z) {
            for (int x = -4; x <= 4; ++x) {
                const Cell cell = centre + Cell{x, y, z};
                const double reach = std::hypot(x / radius, y / (half_height + 0.6), z / radius);
                if (reach < 1 - chance(cell) * 0.001 && world.at(cell) == Block::air) world.set(cell, leaves);
            }
        }
    }
}

/// Returns the top of the trunk.
Cell add_trunk(World& world, int x, int z, int height, Block log) {
    const Cell top{x, ground(x, z) + height, z};
    fill(world, {x, top.y - height + 1, z}, top, log);
    return top;
}

void add_trees(World& world) {
    using Spots = std::initializer_list<std::pair<int, int>>;
    for (const auto& [x, z] : Spots{{43, 5}, {4, 43}, {5, 31}, {34, 3}}) {
        add_crown(world, add_trunk(world, x, z, 6, Block::log), 3.7, 2, Block::leaves);
    }
    for (const auto& [x, z] : Spots{{45, 13}, {12, 45}, {13, 23}}) {
        add_crown(world, add_trunk(world, x, z, 7, Block::birch_log), 2.6, 2, Block::birch_leaves);
    }
    for (const auto& [x, z] : Spots{{19, 3}, {26, 3}, {3, 19}, {9, 18}, {16, 10}}) {
        Cell tier = add_trunk(world, x, z, 6, Block::log) + Cell{0, -3, 0};
        for (const double radius : {2.8, 1.7, 2.4, 1.3, 1.7, 0.5, 0.5}) {
            add_crown(world, tier, radius, 0, Block::pine_needles);
            ++tier.y;
        }
    }
}

void add_cottage(World& world, Cell corner) {
    const auto box = [&](Cell from, Cell to, Block block) { fill(world, corner + from, corner + to, block); };
    box({0, 0, 0}, {8, 1, 8}, Block::cobblestone);
    for (int x = 0; x <= 8; x += 3) box({x, 1, 8}, {x, 1, 8}, Block::mossy_cobblestone);
    box({0, 2, 0}, {8, 4, 8}, Block::plaster);
    for (const int x : {0, 8}) {
        for (const int z : {0, 4, 8}) box({x, 1, z}, {x, 4, z}, Block::log);
    }
    const Block rising = world.add({0, "cottage:stairs[facing=east]"});
    const Block falling = world.add({0, "cottage:stairs[facing=west]"});
    box({4, 10, -1}, {4, 10, 9}, Block::roof_tiles);
    for (int step = 0; step < 5; ++step) {
        box({step - 1, 5 + step, -1}, {step - 1, 5 + step, 9}, rising);
        box({9 - step, 5 + step, -1}, {9 - step, 5 + step, 9}, falling);
        box({step, 5 + step, 0}, {8 - step, 5 + step, 8}, step == 0 ? Block::planks : Block::plaster);
    }
    for (const int across : {2, 6}) {
        box({across, 2, 0}, {across, 3, 8}, Block::glass);
        box({0, 2, across}, {8, 3, across}, Block::glass);
    }
    box({4, 6, 8}, {4, 7, 8}, Block::amber_glass);
    box({1, 1, 1}, {7, 4, 7}, Block::air);
    box({4, 1, 8}, {4, 3, 8}, Block::air);
    box({7, 5, 2}, {7, 11, 2}, Block::bricks);
    box({10, 1, 6}, {10, 1, 7}, Block::crate);
    box({10, 2, 6}, {10, 2, 6}, Block::crate);
}

void add_greenhouse(World& world, Cell corner) {
    const auto box = [&](Cell from, Cell to, Block block) { fill(world, corner + from, corner + to, block); };
    box({0, 0, 0}, {6, 1, 4}, Block::bricks);
    box({0, 2, 0}, {6, 3, 4}, Block::glass);
    box({0, 4, 1}, {6, 4, 3}, Block::glass);
    box({1, 1, 1}, {5, 1, 3}, Block::grass);
    box({1, 2, 1}, {5, 3, 3}, Block::air);
    box({1, 2, 1}, {5, 2, 3}, Block::poppy);
}

/// Lays a path from the cottage's door to the end of the jetty, with a branch to the greenhouse.
void add_paths(World& world) {
    const auto pave = [&](int x, int z) { world.set({x, ground(x, z), z}, Block::gravel); };
    for (int z = 21; z <= 25; ++z) pave(30, z);
    for (int x = 21; x <= 36; ++x) pave(x, 25);
    for (int z = 26; z <= 34; ++z) pave(21, z);
    fill(world, {35, meadow_level, 26}, {36, meadow_level, 37}, Block::planks);
    for (const int x : {34, 37}) {
        for (const int z : {33, 37}) fill(world, {x, 1, z}, {x, meadow_level, z}, Block::log);
    }
    for (const Cell post : {Cell{37, meadow_level + 1, 37}, Cell{22, meadow_level + 1, 24}}) {
        world.set(post, Block::log);
        world.set(post + Cell{0, 1, 0}, Block::lantern);
    }
}

/// Each post reaches out to the posts beside it.
void add_fence(World& world, Cell from, Cell to) {
    const auto flag = [](const char* side, bool joins) { return side + std::string(joins ? "=true," : "=false,"); };
    for (int z = from.z; z <= to.z; ++z) {
        for (int x = from.x; x <= to.x; ++x) {
            const bool along_x = z == from.z || z == to.z, along_z = x == from.x || x == to.x;
            if (!along_x && !along_z) continue;
            const std::string joins = flag("east", along_x && x < to.x) + flag("west", along_x && x > from.x) +
                                      flag("south", along_z && z < to.z) + flag("north", along_z && z > from.z);
            world.set({x, from.y, z}, world.add({0, "cottage:fence[" + joins + "]"}));
            if (along_x && along_z) world.set({x, from.y + 1, z}, world.add({0, "cottage:torch"}));
        }
    }
}

void add_plant(World& world, int x, int z) {
    const Cell soil{x, ground(x, z), z}, above = soil + Cell{0, 1, 0};
    if (world.at(above) != Block::air) return;
    const int luck = chance(above);
    if (world.at(soil) == Block::sand && luck < 14) world.set(above, Block::reeds);
    if (world.at(soil) != Block::grass) return;

    // Flowers grow in drifts.
    const double drift = std::sin(x * 0.42 + 1) * std::sin(z * 0.37);
    if (luck < 70 * std::abs(drift) - 22) {
        world.set(above, drift > 0 ? Block::poppy : Block::daisy);
    } else if (luck > 83) {
        world.set(above, Block::tall_grass);
    }
}

World meadow(int side) {
    return {{}, {side - 1, 31, side - 1}, {float(side) / 2, meadow_level + 0.5F, float(side) / 2}};
}

}  // namespace

World::World(Cell least, Cell most, std::array<float, 3> focus)
    : least_(least),
      size_(most + least * -1 + Cell{1, 1, 1}),
      focus_(focus),
      kinds_(1),
      blocks_(std::size_t(size_.x) * size_.y * size_.z) {}

Block World::add(const Kind& kind) {
    kinds_.push_back(kind);
    return static_cast<Block>(kinds_.size() - 1);
}

World make_gallery(const std::vector<std::uint32_t>& ids) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(ids.size())));
    World world = meadow(2 * columns + 1);
    for (int index = 0; index < static_cast<int>(ids.size()); ++index)
        world.set({1 + index % columns * 2, meadow_level, 1 + index / columns * 2}, world.add({ids[index]}));
    return world;
}

World make_village() {
    World world = meadow(village_side);
    for (std::uint32_t id = 1; id < static_cast<std::uint32_t>(Block::count); ++id) world.add({id});
    for (int z = 0; z < world.side(); ++z) {
        for (int x = 0; x < world.side(); ++x) add_column(world, x, z);
    }
    add_cottage(world, {26, meadow_level, 12});
    add_greenhouse(world, {13, meadow_level, 32});
    add_paths(world);
    add_fence(world, {38, meadow_level + 1, 16}, {44, meadow_level + 1, 22});
    add_trees(world);
    for (int z = 0; z < world.side(); ++z) {
        for (int x = 0; x < world.side(); ++x) add_plant(world, x, z);
    }
    return world;
}

}  // namespace viewer
