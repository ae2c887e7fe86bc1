// Finds what differs between two bakes, from their manifests alone. A change of a texture's source does not count.
#pragma once

#include <string>
#include <vector>

#include "atlasbake/atlas.hpp"

namespace atlasbake::report {

/// Part of a sentence about a block or an item. Each `{}` stands for the next of the literals, which a user wrote.
struct Remark {
    std::string pattern;
    std::vector<std::string> literals{};

    bool operator==(const Remark&) const = default;
    std::string text(std::string (*quote)(std::string_view)) const;
};

struct Change {
    std::string what, before, after;
    std::vector<Remark> remarks{};  ///< If there are any, they say more than the two values do.
    std::string state{};            ///< This is a state in which a block's change of shape shows.
};

/// Textures are matched by name, and items by key. Blocks are matched by key, else by name, else by id.
struct DiffEntry {
    std::string_view name;
    std::uint32_t id = 0;  ///< If both bakes have the entry, this is its id in the later one. An item has its index.
    std::vector<Change> changes;
};

struct DiffSection {
    std::vector<DiffEntry> added, removed, changed;

    bool empty() const { return added.empty() && removed.empty() && changed.empty(); }
};

struct Move {
    std::string_view name;
    std::uint32_t id_before = 0, id_after = 0, tile_before = 0, tile_after = 0;
};

/// The string views point into the two atlases, which must outlive this.
struct Diff {
    std::vector<Change> layout;
    DiffSection textures, blocks, items;
    std::vector<Move> moved, moved_blocks;  ///< A block has no tile.
    std::uint64_t bytes_before = 0, bytes_after = 0;
    bool valid_by_tile = true, valid_by_id = true;

    bool identical() const {
        return layout.empty() && textures.empty() && blocks.empty() && items.empty() && moved.empty() &&
               moved_blocks.empty();
    }
    /// Counts the blocks whose quads changed, which no mesh made before has, whatever it stores.
    std::size_t reshaped_blocks() const;
};

Diff compare(const Atlas& before, const Atlas& after);

std::string diff_text(const Diff& diff);
std::string diff_json(const Diff& diff);
/// The text stays short enough for a pull request's comment, however much changed.
std::string diff_markdown(const Diff& diff);

}  // namespace atlasbake::report
