// How a texture's frames are made, as plain data. textures/operations.cpp lists what a node can do.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/animation.hpp"
#include "base/size.hpp"

namespace atlasbake::base {

struct Recipe {
    std::string operation;
    std::vector<int> numbers{};
    std::vector<Recipe> inputs{};
    std::string text{};      ///< a file's name
    std::size_t offset = 0;  ///< where it was written, which is no part of its meaning

    static Recipe file(std::string name, std::size_t offset = 0) { return {"file", {}, {}, std::move(name), offset}; }
    bool is_file() const { return operation == "file"; }
    /// Puts one more operation on top.
    void then(std::string next, std::vector<int> arguments = {});

    bool operator==(const Recipe& other) const;
    /// As in `tint(file('grass'), 124, 189, 107)`.
    std::string print() const;
    std::uint64_t hash() const;
};

/// In Luanti's language, not yet parsed.
struct Expression {
    std::string text;
    Spot spot{};
};

/// A recipe with what goes with it, from an expression, a sheet or a pack's own tables.
struct Formula {
    Recipe recipe;
    Spot spot{};
    std::string text{};                      ///< the expression, if it was one. Only then may a part be composed too.
    bool whole = false;                      ///< its parts' metadata does not count
    std::shared_ptr<const Timing> timing{};  ///< in place of that metadata
};

struct Sheet {
    std::string name;
    Size grid;  ///< columns and rows
};

/// How a pack's block wants a texture drawn. Where blocks differ, the later kind here wins.
enum class AlphaWish { opaque, cutout_if_clear, cutout, translucent_if_clear, translucent };

inline constexpr std::uint32_t max_variants = 1024, max_weight = 65535;

/// A texture that may stand in for another.
struct Variant {
    std::string texture;
    std::uint32_t weight = 1;
    Spot spot{};
};

using Variants = std::map<std::string, std::vector<Variant>>;

}  // namespace atlasbake::base
