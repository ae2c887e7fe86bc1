// Findings that need definitions, packs and pixels to be seen together. Each family has a file.
#pragma once

#include "blocks/catalog.hpp"
#include "formats/lock_file.hpp"
#include "layout/placement.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::checks {

using base::Diagnostics;

/// What each name of a catalog came to mean.
struct Resolution {
    const blocks::Catalog& catalog;
    const packs::Stack& stack;
    const std::vector<textures::Resolved>& textures;
};

// names.cpp
void check_missing(const Resolution& resolution, const textures::Lookup& lookup, Diagnostics& diagnostics);
void check_missed_overrides(const Resolution& resolution, Diagnostics& diagnostics);
void check_unused(const Resolution& resolution, const std::vector<std::string>& exclude, Diagnostics& diagnostics);
/// A definition may have grown into an id that the lock keeps for the block of a pack.
void check_block_ids(const blocks::Catalog& catalog, const std::string& lock, Diagnostics& diagnostics);
void check_lock(const formats::LockFile& lock, const std::string& path, Diagnostics& diagnostics);

// packs.cpp
/// `exempt` is how many packs at the bottom may be replaced whole.
void check_idle_packs(const Resolution& resolution, std::uint32_t exempt, bool maps, Diagnostics& diagnostics);
void check_rivals(const Resolution& resolution, Diagnostics& diagnostics);
/// Files that no bake would use as their author meant: clashing case, and orphan or misnamed metadata.
void check_files(const packs::Stack& stack, Diagnostics& diagnostics);

// pixels.cpp
void check_cubes(const Resolution& resolution, const textures::Evaluated& evaluated, Diagnostics& diagnostics);
/// Without a tile size, only the strips that Minecraft Java would squeeze onto a face.
void check_shapes(const Resolution& resolution, std::optional<base::Size> tile, Diagnostics& diagnostics);
/// Gives one warning that names the textures which lose texels in equal tiles of the `limited` size.
void check_shrinking(const Resolution& resolution, base::Size requested, const layout::LimitedSize& limited,
                     std::string_view cause, Diagnostics& diagnostics);

struct LikelySheet {
    base::Sheet sheet;
    bool keyed = false;  ///< magenta seems to mean transparent
};

std::vector<LikelySheet> check_sheets(const Resolution& resolution, Diagnostics& diagnostics);

// game.cpp
void check_game_names(const packs::Stack& stack, Diagnostics& diagnostics);
void check_java_sizes(const Resolution& resolution, Diagnostics& diagnostics);
/// What a bake of every texture leaves out or takes in for its ending.
void check_suffixes(const Resolution& resolution, bool maps, Diagnostics& diagnostics);

// unbaked.cpp
/// How many of the packs' files were opened, and how many in the same folders are of no type that we know.
struct Coverage {
    std::size_t images = 0, documents = 0, skipped = 0;
};

/// Unless `all`, only those that a flipbook times.
void check_unbaked_recipes(const Resolution& resolution, const textures::Lookup& lookup, bool all,
                           Diagnostics& diagnostics);
Coverage check_unbaked_files(const Resolution& resolution, const textures::Lookup& lookup, const base::Workers& workers,
                             Diagnostics& diagnostics);

// limits.cpp
void check_texture_count(const blocks::Catalog& catalog, std::optional<std::uint32_t> most, Diagnostics& diagnostics);
/// `wanted` is the tile size that the budget did not allow.
base::Diagnostic over_budget(base::Size wanted, const textures::Tiling& tiling, const blocks::Catalog& catalog,
                             const layout::Request& request);
/// Whether a packed tile with a side this long does.
bool fit_a_page(std::uint32_t side, const Layout& plan, const layout::Request& request);
/// Names the textures that were halved for `allowed` or, below that, for the budget. Throws at one that no page holds.
void check_own_sizes(const Resolution& resolution, const textures::Tiling& tiling, const Layout& plan,
                     const layout::Request& request, std::uint32_t allowed, Diagnostics& diagnostics);
/// What a device or a container could not take.
void check_layout(const Layout& layout, const layout::Request& request, std::uint32_t max_layers,
                  std::span<const Container> containers, Diagnostics& diagnostics);

}  // namespace atlasbake::checks
