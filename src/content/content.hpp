// Blocks and items as definitions and games give them. Textures are still names here; the catalog gives them ids.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "base/text.hpp"
#include "content/geometry.hpp"
#include "content/names.hpp"
#include "content/recipe.hpp"
#include "content/tint.hpp"

namespace atlasbake::content {

inline constexpr std::uint32_t max_block_id = (1U << 24) - 1;
inline constexpr std::size_t max_parts = 512, max_values = 1024, max_quads = 1 << 20;
inline constexpr std::string_view plain_cube = "cube";
/// A definition's face shows this texture when nothing sets it.
inline constexpr std::string_view unknown_texture = "unknown";
/// The sides as definitions name them, in the order of side_names.
inline constexpr std::array<std::string_view, 6> face_names{"east", "west", "top", "bottom", "south", "north"};

/// A texture's name, and the place where it is written.
struct TextureRef {
    std::uint32_t name = 0;  ///< an index in Content::names
    std::uint32_t file = 0;  ///< an index in Content::files
    std::uint32_t offset = 0;
};

struct Property {
    std::string key, value;
};

struct Slot {
    std::string name;
    TextureRef texture;
};

/// One step of a condition. It asks whether a state has one of the block's values, and names the next step for each
/// answer. The condition holds if the next step is just past its last, and fails if it is further on.
struct Test {
    std::uint32_t value = 0;
    bool negated = false;
    std::uint32_t pass = 0, fail = 0;
};

struct Choice {
    std::uint32_t mesh = 0, weight = 1;
};

/// `empty` is drawn as nothing, like air. `code` is drawn by the game's code, and has no quads or only stand-ins.
enum class StateKind : std::uint32_t { model, fluid, empty, code };

/// Something that a block draws in the states where a condition holds. One of the choices is picked by position.
struct Part {
    std::vector<Test> when;
    std::vector<Choice> choices;
    StateKind kind = StateKind::model;
    float fluid_height = 0;  ///< the height of a fluid's surface in blocks, where no neighbour changes it
};

/// Whether a block stands in water when its state has no `waterlogged` property.
enum class Waterlogged : std::uint32_t { no, by_default, always };
enum class Fluid : std::uint32_t { none, water, lava, other };

struct Block {
    std::uint32_t id = 0;
    std::string name, key;
    std::string model{plain_cube};
    std::array<TextureRef, 6> faces;
    std::optional<TextureRef> all;
    std::vector<Property> properties;  ///< those of a definition that only the engine understands
    std::vector<Slot> slots;

    bool from_pack = false;
    std::vector<Property>
        values;  ///< the values that its states may have. Those of one key are together, with the default first.
    /// The first variant that holds is drawn. If none does, every part that holds is.
    std::vector<Part> variants, parts;
    Waterlogged waterlogged = Waterlogged::no;
    Fluid fluid = Fluid::none;  ///< a fluid has the slots "still" and "flow", and water also "overlay"
    bool joins = false;         ///< a side that touches the same block is hidden, as with glass
    std::string why_code;  ///< completes "It has no shape of its own because ...", if a state is of the kind `code`
};

/// A shape with a texture for each of its slots.
struct Mesh {
    std::uint32_t shape = 0;
    std::vector<TextureRef> textures;
    std::vector<Tint> tints{};  ///< a quad whose tint index is not listed stays white
};

/// Stores each distinct shape and each distinct mesh once.
class Meshes {
public:
    std::vector<std::vector<Quad>> shapes;
    std::vector<Mesh> meshes;

    /// Finishes the quads, and returns their index in `shapes`. Throws past max_quads.
    std::uint32_t add_shape(const std::vector<Quad>& quads);
    /// Returns an index in `meshes`.
    std::uint32_t add_mesh(std::uint32_t shape, std::vector<TextureRef> textures, std::vector<Tint> tints = {});

private:
    std::unordered_map<std::string, std::uint32_t> by_quads_, by_textures_;
    std::size_t quads_ = 0;
};

/// The places where an item is shown. A Display's index in Item::display is its index here.
inline constexpr std::array<std::string_view, 9> display_contexts{"gui",
                                                                  "ground",
                                                                  "fixed",
                                                                  "head",
                                                                  "on_shelf",
                                                                  "firstperson_righthand",
                                                                  "firstperson_lefthand",
                                                                  "thirdperson_righthand",
                                                                  "thirdperson_lefthand"};

/// How an item is posed in one context, in the units of Minecraft Java's models: degrees, and sixteenths of a block.
struct Display {
    Vector rotation{}, translation{}, scale{1, 1, 1};

    bool operator==(const Display&) const = default;
    /// Returns the map from a point of the block to the posed item, whose centre is the origin.
    Transform transform() const;
};

/// How the game poses a block in the inventory.
inline constexpr Display block_in_gui{{30, 225, 0}, {}, {0.625, 0.625, 0.625}};

struct Item {
    std::string key;
    std::uint32_t mesh = 0;
    StateKind kind = StateKind::model;
    std::array<std::optional<Display>, display_contexts.size()> display{};  ///< an absent one changes nothing
    bool front_lit = false;  ///< in the inventory it is lit from the front, like a flat item, and not from above
    std::string why_code{};  ///< as for a Block
};

/// A pack's request to give some faces of a block another texture.
struct FaceOverride {
    std::string block;
    unsigned faces = 0;  ///< a bit for each side
    Expression texture;
};

struct Content {
    std::vector<std::shared_ptr<const base::Text>> files;
    std::vector<std::string> names;  ///< canonical texture names and expressions, each once
    std::unordered_map<std::string, std::uint32_t> name_indexes;
    std::vector<Block> blocks;  ///< those of the definitions in their order, then those of the packs
    std::vector<Item> items;
    Meshes meshes;
    std::map<std::string, AlphaRequest> alpha_requests;  ///< by texture name
    std::map<TintKind, std::string> color_maps;          ///< the names of the images that hold them
    std::vector<std::vector<FaceOverride>> overrides;    ///< a list for each pack that has any, bottom first
    std::set<std::string> reported;                      ///< textures whose absence a game has already reported

    /// Adds the name as it is, if it is new. Pass what a file wrote through name_or_expression first.
    TextureRef refer(std::string name, std::uint32_t file, std::size_t offset);
    /// As above, but the text joins `files` if need be.
    TextureRef refer(std::string name, const base::TextPosition& position);
    base::TextPosition position(const TextureRef& texture) const { return {files[texture.file], texture.offset}; }
    base::Place place(const TextureRef& texture) const { return position(texture).place(); }
    void request_alpha(const std::string& texture, AlphaRequest alpha);
};

}  // namespace atlasbake::content
