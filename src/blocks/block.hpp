// Blocks as their sources give them: with textures by name, and with states if they have a shape.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/recipe.hpp"
#include "blocks/geometry.hpp"
#include "packs/stack.hpp"

namespace atlasbake::blocks {

inline constexpr std::uint32_t max_block_id = (1U << 24) - 1;
inline constexpr std::size_t max_parts = 512, max_values = 1024, max_quads = 1 << 20;
inline constexpr std::string_view plain_cube = "cube";
/// What a face shows when nothing sets it.
inline constexpr std::string_view unknown_texture = "unknown";
inline constexpr std::string_view placeholder_texture = "atlasbake:missing";
/// In the runtime's order.
inline constexpr std::array<std::string_view, 6> face_names{"east", "west", "top", "bottom", "south", "north"};

/// A texture's name where it is written.
struct Mention {
    std::uint32_t name = 0;  ///< in Definitions::names
    std::uint32_t file = 0;
    std::uint32_t offset = 0;
};

struct Property {
    std::string key, value;
};

struct Slot {
    std::string name;
    Mention texture;
};

/// One step of a condition: whether a state has one of the block's values, and which step comes next. The condition
/// holds if that is just past its last step, and fails if it is further.
struct Test {
    std::uint32_t value = 0;
    bool negated = false;
    std::uint32_t pass = 0, fail = 0;
};

struct Choice {
    std::uint32_t mesh = 0, weight = 1;
};

struct Part {
    std::vector<Test> when;
    std::vector<Choice> choices;
};

struct Block {
    std::uint32_t id = 0;
    std::string name, key;
    std::string model{plain_cube};
    std::array<Mention, 6> faces;
    std::optional<Mention> all;
    std::vector<Property> properties;  ///< the engine's own
    std::vector<Slot> slots;
    bool from_pack = false;
    std::vector<Property> values;  ///< those that its states are tested for, by key
    /// The first variant that holds is drawn; if there is none, every part that holds.
    std::vector<Part> variants, parts;
};

/// A shape in textures.
struct Mesh {
    std::uint32_t shape = 0;
    std::vector<Mention> textures;  ///< by slot
};

/// Each shape and each mesh once.
class Meshes {
public:
    std::vector<std::vector<Quad>> shapes;
    std::vector<Mesh> meshes;
    bool wants_quads = true;

    /// It remembers `boxes` by their address. Throws past max_quads.
    std::uint32_t add(const Boxes& boxes, const Pose& pose, std::vector<Mention> textures);
    /// Call it before any boxes that it has seen are freed.
    void forget_boxes() { by_pose_.clear(); }

private:
    std::map<std::pair<const Boxes*, Pose>, std::uint32_t> by_pose_;
    std::unordered_map<std::string, std::uint32_t> by_quads_, by_textures_;
    std::size_t quads_ = 0;
};

struct Definitions {
    std::vector<std::shared_ptr<const base::Text>> files;
    std::vector<std::string> names;  ///< canonical names and expressions, each once
    std::vector<Block> blocks;       ///< as written, less those that a later line replaced; then those of packs
    std::unordered_map<std::string, std::uint32_t> name_indexes;
    Meshes meshes;

    // From reading the packs' blocks:
    std::vector<packs::FileRef> consulted;
    std::map<std::string, base::AlphaWish> alpha_wishes;
    std::set<std::string> reported;  ///< textures whose absence has been told already

    Mention mention(std::string name, std::uint32_t file, std::size_t offset);
    /// The same in any text, which joins `files`.
    Mention mention(std::string name, const base::Spot& spot);
    base::Spot spot(const Mention& mention) const { return {files[mention.file], mention.offset}; }
    base::Place place(const Mention& mention) const { return spot(mention).place(); }
    void wish(const std::string& texture, base::AlphaWish alpha);
};

}  // namespace atlasbake::blocks
