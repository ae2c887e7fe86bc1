// Definition text to blocks, in both syntaxes. docs/definitions.md describes them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"

namespace atlasbake::blocks {

inline constexpr std::uint32_t max_block_id = (1U << 24) - 1;
inline constexpr std::size_t max_line_length = 64 << 10;
inline constexpr std::string_view plain_cube = "cube";
/// What a face shows when nothing sets it.
inline constexpr std::string_view unknown_texture = "unknown";
/// In the runtime's order.
inline constexpr std::array<std::string_view, 6> face_names{"east", "west", "top", "bottom", "south", "north"};

/// A texture's name where a definition writes it.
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

struct Block {
    std::uint32_t id = 0;
    std::string name, key;
    std::string model{plain_cube};
    std::array<Mention, 6> faces;
    std::optional<Mention> all;
    std::vector<Property> properties;  ///< the engine's own
    std::vector<Slot> slots;
};

struct Definitions {
    std::vector<std::shared_ptr<const base::Text>> files;
    std::vector<std::string> names;  ///< canonical names and expressions, each once
    std::vector<Block> blocks;       ///< as written, less those that a later line replaced

    std::unordered_map<std::string, std::uint32_t> name_indexes;

    Mention mention(std::string name, std::uint32_t file, std::size_t offset);
    /// The same in any text, which joins `files`.
    Mention mention(std::string name, const base::Spot& spot);
    base::Spot spot(const Mention& mention) const { return {files[mention.file], mention.offset}; }
    base::Place place(const Mention& mention) const { return spot(mention).place(); }
};

/// A bad line is reported and left out, so that one run finds every problem.
Definitions parse_definitions(std::vector<base::Text> files, base::Diagnostics& diagnostics,
                              const std::vector<std::string>& slots = {});

}  // namespace atlasbake::blocks
