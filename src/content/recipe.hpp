// How a texture's frames are made, as plain data. textures/operations.cpp lists what a node can do.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/size.hpp"
#include "content/timing.hpp"

namespace atlasbake::content {

struct Recipe {
    std::string operation;
    std::vector<int> numbers{};
    std::vector<Recipe> inputs{};
    std::string text{};      ///< a file's name
    std::size_t offset = 0;  ///< where it was written, which is no part of its meaning

    static Recipe file(std::string name, std::size_t offset = 0) { return {"file", {}, {}, std::move(name), offset}; }
    bool is_file() const { return operation == "file"; }
    /// Makes this recipe the input of one more operation.
    void then(std::string next, std::vector<int> arguments = {});

    bool operator==(const Recipe& other) const;
    /// Returns text such as `tint(file('grass'), 124, 189, 107)`.
    std::string print() const;
    std::uint64_t hash() const;
    /// Calls `visit` for each file node.
    void for_each_file(const std::function<void(const Recipe&)>& visit) const;
};

/// A texture expression in Luanti's language, not yet parsed.
struct Expression {
    std::string text;
    base::TextPosition position{};
};

/// A recipe and its origin, which is an expression, a sheet or one of a pack's tables.
struct Formula {
    Recipe recipe;
    base::TextPosition position{};
    std::string text{};                      ///< the expression, if it was one. Only then may a part be composed too.
    bool whole = false;                      ///< the images are taken whole, whatever their metadata says
    std::shared_ptr<const Timing> timing{};  ///< if set, this times the images instead of their metadata
    std::shared_ptr<const base::Diagnostic> fault{};  ///< if set, it cannot be made, for this reason
};

struct Sheet {
    std::string name;
    base::Size grid;  ///< columns and rows
};

/// The alpha class that a block asks for. Where blocks disagree about a texture, the later value here wins.
enum class AlphaRequest { opaque, cutout_if_clear, cutout, translucent_if_clear, translucent };

inline constexpr std::uint32_t max_variants = 1024, max_weight = 65535;

/// A texture that may stand in for another.
struct Variant {
    std::string texture;
    std::uint32_t weight = 1;
    base::TextPosition position{};
};

using Variants = std::map<std::string, std::vector<Variant>>;

}  // namespace atlasbake::content
