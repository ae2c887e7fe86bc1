// Findings that need definitions, packs and pixels to be seen together. Each family has a file.
#pragma once

#include <set>

#include "catalog/catalog.hpp"
#include "formats/lock_file.hpp"
#include "layout/placement.hpp"
#include "packs/game.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::checks {

using base::Diagnostics;

/// A catalog, with the files that each of its textures was resolved to.
struct ResolvedCatalog {
    const catalog::Catalog& catalog;
    const packs::Stack& stack;
    const std::vector<textures::Resolved>& textures;  ///< in the catalog's order
};

// names.cpp
void check_missing(const ResolvedCatalog& resolved, const textures::NameOptions& lookup, Diagnostics& diagnostics);
/// Reports a file that would replace a lower pack's texture but for the case of its name.
void check_missed_overrides(const ResolvedCatalog& resolved, Diagnostics& diagnostics);
void check_unused(const ResolvedCatalog& resolved, const std::vector<std::string>& exclude, Diagnostics& diagnostics);
/// Reports a pack's block whose locked id a definition has since taken.
void check_block_ids(const catalog::Catalog& catalog, const std::string& lock, Diagnostics& diagnostics);
void check_lock(const formats::LockFile& lock, const std::string& path, Diagnostics& diagnostics);

// packs.cpp
/// Reports the packs that supply nothing, except for the lowest `exempt` ones, which may be replaced whole.
void check_idle_packs(const ResolvedCatalog& resolved, std::uint32_t exempt, bool maps, Diagnostics& diagnostics);
/// Reports paths that differ only in case, and metadata that is misnamed or has no image.
void check_files(const packs::Stack& stack, Diagnostics& diagnostics);
/// Runs each game's own checks. packs::Checking explains the two switches.
void check_games(const ResolvedCatalog& resolved, std::vector<packs::UsedImage> unbaked, bool thorough, bool has_layout,
                 Diagnostics& diagnostics);

// pixels.cpp
/// Reports plain cubes that have a face which is not opaque.
void check_cubes(const ResolvedCatalog& resolved, const textures::Evaluated& evaluated, Diagnostics& diagnostics);
/// Reports the frames that equal tiles of this size stretch out of shape.
void check_shapes(const ResolvedCatalog& resolved, base::Size tile, Diagnostics& diagnostics);
/// Gives one warning that names the textures which lose texels in equal tiles of the `limited` size.
void check_shrinking(const ResolvedCatalog& resolved, base::Size requested, const layout::LimitedSize& limited,
                     std::string_view cause, Diagnostics& diagnostics);

struct LikelySheet {
    content::Sheet sheet;
    bool keyed = false;  ///< magenta seems to mean transparent
};
/// Finds and reports the packs whose only image looks like a sheet of cells.
std::vector<LikelySheet> check_sheets(const ResolvedCatalog& resolved, Diagnostics& diagnostics);

// suffixes.cpp
/// Mentions the images that a bake of every texture takes for material maps, or that look like glow overlays.
void check_suffixes(const ResolvedCatalog& resolved, bool maps, Diagnostics& diagnostics);

// unbaked.cpp
/// Counts the packs' files that were opened, and the files beside them that are of no type we know.
struct Coverage {
    std::size_t images = 0, documents = 0, skipped = 0;
    std::set<std::string> skipped_folders{};  ///< the names of those that were not looked into
    std::vector<packs::UsedImage> unbaked{};  ///< the images that were opened although no texture uses them
};
/// Resolves the composed textures that are not baked. Unless `all` is set, it resolves only the animated ones.
void check_unbaked_recipes(const ResolvedCatalog& resolved, const textures::NameOptions& lookup, bool all,
                           Diagnostics& diagnostics);
/// Opens the images and metadata that no baked texture uses.
Coverage check_unbaked_files(const ResolvedCatalog& resolved, const textures::NameOptions& lookup,
                             const base::Workers& workers, Diagnostics& diagnostics);

// limits.cpp
void check_texture_count(const catalog::Catalog& catalog, std::optional<std::uint32_t> most, Diagnostics& diagnostics);
/// Returns the warning that the memory budget did not allow tiles of the `wanted` size.
base::Diagnostic over_budget(base::Size wanted, const textures::Tiling& tiling, const catalog::Catalog& catalog,
                             const layout::Request& request);
/// True if a tile `side` texels long fits on one packed page.
bool fits_a_page(std::uint32_t side, const Layout& plan, const layout::Request& request);
/// Names the textures that were halved to be at most `allowed` long, or further for the budget. Throws for one that
/// fits no page.
void check_own_sizes(const ResolvedCatalog& resolved, const textures::Tiling& tiling, const Layout& plan,
                     const layout::Request& request, std::uint32_t allowed, Diagnostics& diagnostics);
/// Reports what a device or an image container could not take.
void check_layout(const Layout& layout, const layout::Request& request, std::uint32_t max_layers,
                  std::span<const Container> containers, Diagnostics& diagnostics);

}  // namespace atlasbake::checks
