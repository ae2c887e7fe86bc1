#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "world.hpp"

namespace viewer {

World read_world(const std::string& path) {
    constexpr int farthest = 1 << 20, most_cells = 1 << 26;
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::vector<std::pair<Cell, std::string>> placed;
    Cell least{farthest, farthest, farthest}, most = least * -1;
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
        std::istringstream words(line.substr(0, line.find_first_of("#\r")));
        if ((words >> std::ws).eof()) continue;
        auto& [cell, state] = placed.emplace_back();
        std::getline(words >> cell.x >> cell.y >> cell.z >> std::ws, state);
        state.erase(state.find_last_not_of(" \t") + 1);
        least = {std::min(least.x, cell.x), std::min(least.y, cell.y), std::min(least.z, cell.z)};
        most = {std::max(most.x, cell.x), std::max(most.y, cell.y), std::max(most.z, cell.z)};
        const std::string place = path + ":" + std::to_string(number);
        if (state.empty())
            throw std::runtime_error(place + ": write three whole numbers and a state, as in 4 0 -2 stone");
        if (std::min({least.x, least.y, least.z}) < -farthest || std::max({most.x, most.y, most.z}) > farthest ||
            (most.x - least.x + 1.0) * (most.y - least.y + 1.0) * (most.z - least.z + 1.0) > most_cells)
            throw std::runtime_error(
                place + ": this block is too far out; keep within 2^20 of the origin, and a box of 2^26 blocks");
    }
    if (placed.empty()) throw std::runtime_error(path + ": has no blocks; write lines such as 4 0 -2 stone");

    const Cell twice = least + most + Cell{1, 1, 1};
    World world(least, most, {float(twice.x) / 2, float(twice.y) / 2, float(twice.z) / 2});
    std::map<std::string, Block> kinds;
    for (const auto& [cell, state] : placed) {
        if (kinds.count(state) == 0) kinds[state] = world.add({0, state});
        world.set(cell, kinds[state]);
    }
    return world;
}

}  // namespace viewer
