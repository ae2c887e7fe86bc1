// Finds what differs between two bakes, from their manifests alone. A change of a texture's source does not count.
#pragma once

#include <string>
#include <vector>

#include "atlasbake/atlas.hpp"

namespace atlasbake::report {

struct Change {
    std::string_view what;
    std::string before, after;
};

/// Textures are matched by name, and blocks by id.
struct DiffEntry {
    std::string_view name;
    std::uint32_t id = 0;  ///< If both bakes have the entry, this is its id in the later one.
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
    DiffSection textures, blocks;
    std::vector<Move> moved;
    std::uint64_t bytes_before = 0, bytes_after = 0;
    bool valid_by_tile = true, valid_by_id = true;

    bool identical() const { return layout.empty() && textures.empty() && blocks.empty() && moved.empty(); }
};

Diff compare(const Atlas& before, const Atlas& after);

std::string diff_text(const Diff& diff);
std::string diff_json(const Diff& diff);
/// The text stays short enough for a pull request's comment, however much changed.
std::string diff_markdown(const Diff& diff);

}  // namespace atlasbake::report
