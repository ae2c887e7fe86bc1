// A geometry's bones and cubes, as quads in the block's own axes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/document.hpp"
#include "content/content.hpp"

namespace atlasbake::games::bedrock {

inline constexpr std::size_t max_bones = 1024, max_cubes = 4096, max_ancestors = 64;

struct Face {
    content::Quad quad;
    std::uint32_t bone = 0;
    std::uint32_t cube = 0;  ///< its place among the cubes of its bone
    std::string instance{};  ///< the material instance that it asks for, if any
};

/// How the game poses a block as an item, in the order of content::display_contexts.
inline constexpr decltype(content::Item::display) default_poses{
    content::block_in_gui,
    content::Display{{}, {0, 3, 0}, {0.25, 0.25, 0.25}},
    content::Display{{}, {}, {0.5, 0.5, 0.5}},
    std::nullopt,
    std::nullopt,
    content::Display{{0, 45, 0}, {}, {0.4, 0.4, 0.4}},
    content::Display{{0, -135, 0}, {}, {0.4, 0.4, 0.4}},
    content::Display{{75, 45, 0}, {0, 2.5, 0}, {0.375, 0.375, 0.375}},
    content::Display{{75, 45, 0}, {0, 2.5, 0}, {0.375, 0.375, 0.375}}};

struct Geometry {
    std::vector<std::string> bones{};  ///< their names in lower case, since the game ignores it
    std::vector<Face> faces{};
    decltype(content::Item::display) display = default_poses;
    bool has_mesh = false;                    ///< if so, `faces` lacks that part of it
    bool is_cube = false, has_backs = false;  ///< these are set for the built-in block and cross

    std::optional<std::uint32_t> bone_named(std::string_view name) const;
};

/// One geometry within a file.
struct WrittenGeometry {
    const base::Document* file = nullptr;
    const base::Json* json = nullptr;
    std::string identifier{}, parent{};
    std::size_t offset = 0;  ///< where its identifier is written
};

/// Lists a file's geometries, in the form of 1.8 or in that of 1.12.
std::vector<WrittenGeometry> geometries_in(const base::Document& file);

/// Reads the last geometry of `lineage`, which inherits from those before it. A bone whose parent is missing, or is its
/// own descendant, is reported and drawn without one. Throws for any other mistake.
Geometry read_geometry(std::span<const WrittenGeometry> lineage, base::Diagnostics& diagnostics);

/// Reads a list of three numbers, and throws for anything else. Returns `absent` if `value` is null.
content::Vector read_vector(const base::Document& file, const base::Json* value, const content::Vector& absent = {});

Geometry full_block(bool turns_bottom);
Geometry cross();

}  // namespace atlasbake::games::bedrock
