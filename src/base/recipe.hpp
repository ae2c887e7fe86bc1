// How a texture's frames are made, as plain data. textures/operations.cpp lists what a node can do.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace atlasbake::base {

struct Recipe {
    std::string operation;
    std::vector<int> numbers{};
    std::vector<Recipe> inputs{};
    std::string text{};  ///< a file's name

    static Recipe file(std::string name) { return {"file", {}, {}, std::move(name)}; }
    /// Puts one more operation on top.
    void then(std::string next, std::vector<int> arguments = {});

    bool operator==(const Recipe& other) const;
    /// As in `tint(file('grass'), 124, 189, 107)`.
    std::string print() const;
    std::uint64_t hash() const;
};

}  // namespace atlasbake::base
