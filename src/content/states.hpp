// A block's states. They are never listed: a block keeps conditions on its properties, since their product can be huge.
#pragma once

#include <functional>

#include "content/content.hpp"

namespace atlasbake::content {

/// A tree of tests on a block's values. An `all` with nothing inside always holds.
struct Condition {
    enum class Kind { all, any, test };
    Kind kind = Kind::all;
    std::vector<Condition> inner{};
    std::uint32_t value = 0;  ///< an index in Block::values
    bool negated = false;
};

/// Returns the test for one value of a property, and adds that value to the block if it is new.
Condition test_for(Block& block, std::string_view key, std::string_view value);

/// Flattens a condition into the steps that a Part holds.
std::vector<Test> steps_of(const Condition& condition);

/// Chooses a property's default, given its key and the values that the block has for it. It may return a new value.
using DefaultRule = std::function<std::string(std::string_view key, const std::vector<std::string_view>& values)>;

/// Groups the block's values by key with the default first, as Block::values demands. Without a rule, the default is
/// the value that was added first. Call it after the last part has been added.
void sort_values(Block& block, const DefaultRule& default_of = {});

/// Returns the parts that are drawn in a state, written as "facing=east,lit=true". What it leaves out has its default.
std::vector<const Part*> drawn_parts(const Block& block, std::string_view properties = "");

/// Sets each of the block's six faces to the texture that shows most toward that side in its default state. A side
/// with no quads gets the texture that shows most of all, and a block with none gets `otherwise`.
void choose_faces(Block& block, const Meshes& meshes, const std::function<TextureRef()>& otherwise);

}  // namespace atlasbake::content
