// The stages as the driver runs them. Each function cuts out the options that its stage needs.
#pragma once

#include "bake/bake.hpp"
#include "bake/sources.hpp"
#include "catalog/catalog.hpp"
#include "checks/checks.hpp"
#include "checks/severity.hpp"
#include "config/options.hpp"
#include "formats/image_writer.hpp"
#include "layout/placement.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::bake {

using config::Options;

textures::NameOptions name_options(const Options& options, const catalog::Catalog& catalog);
std::vector<formats::ImageSpec> image_specs(const Options& options, const Layout& layout);
/// Reads the baseline, if there is one.
checks::SeverityPolicy severity_policy(const Options& options, Goal goal, base::Diagnostics& diagnostics);

/// Returns null if a cache could not help this bake.
std::unique_ptr<textures::Cache> open_cache(const Options& options, textures::Memory* memory);

/// Reports options that are wrong only for this command or this build of the program.
void check_usage(const Options& options, bool writes, base::Diagnostics& found);

/// Takes the definitions out of `sources`, and appends new names to its lock.
catalog::Catalog catalog_step(Sources& sources, const Options& options, bool writes, const base::Workers& workers,
                              base::Diagnostics& found);

/// A texture whose file proves broken is resolved again without it, so `resolved` may change.
textures::Evaluated evaluate_step(std::vector<textures::Resolved>& resolved, const catalog::Catalog& catalog,
                                  const packs::Stack& stack, const textures::NameOptions& lookup,
                                  const Options& options, textures::Cache* cache, const base::Workers& workers,
                                  base::Diagnostics& found);

/// Runs the checks that need the textures' files and pixels, but no layout.
void check_textures(const checks::ResolvedCatalog& resolved, const textures::Evaluated& evaluated,
                    const Sources& sources, const textures::NameOptions& lookup, const Options& options, Goal goal,
                    base::Diagnostics& found);

struct Placed {
    base::Size requested{};  ///< the tile size before any limit
    textures::Tiling tiling{};
    layout::Placement placement{};
    std::string reason{};  ///< why it has this layout, for the summary
};

/// Dedupes and places, at the largest sizes that the limits allow.
Placed place_step(const checks::ResolvedCatalog& resolved, const textures::Evaluated& evaluated, const Options& options,
                  const base::Workers& workers, std::vector<packs::FileRef>& consulted, base::Diagnostics& found);

/// Runs the checks that only `check` makes, since their findings do not change a bake.
checks::Coverage check_step(const checks::ResolvedCatalog& resolved, const Sources& sources,
                            const textures::NameOptions& lookup, const Options& options, const base::Workers& workers,
                            base::Diagnostics& found);

}  // namespace atlasbake::bake
