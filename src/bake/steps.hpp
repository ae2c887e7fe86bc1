// Each stage as the driver runs it: with its share of the options, and followed by the checks that it makes possible.
#pragma once

#include "bake/sources.hpp"
#include "blocks/catalog.hpp"
#include "checks/checks.hpp"
#include "checks/severity.hpp"
#include "config/options.hpp"
#include "formats/image_writer.hpp"
#include "layout/placement.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::bake {

using config::Options;

textures::Lookup lookup(const Options& options, const blocks::Catalog& catalog);
std::vector<formats::ImageSpec> image_specs(const Options& options, const Layout& layout);
/// It reads the baseline.
checks::SeverityPolicy severity_policy(const Options& options, base::Diagnostics& diagnostics);

/// What the options alone could not show to be wrong.
void check_usage(const Options& options, bool writes, base::Diagnostics& found);

/// Takes the definitions out of `sources`, and appends new names to its lock.
blocks::Catalog catalog_step(Sources& sources, const Options& options, bool writes, base::Diagnostics& found);

/// `resolved` is in the catalog's order.
textures::Evaluated evaluate_step(std::vector<textures::Resolved>& resolved, const blocks::Catalog& catalog,
                                  const Sources& sources, const textures::Lookup& lookup, const Options& options,
                                  const base::Workers& workers, base::Diagnostics& found);

/// At the largest size up to `requested` that the limits allow.
textures::Tiling dedupe_step(const checks::Resolution& resolution, const textures::Evaluated& evaluated,
                             base::Size requested, const Options& options, const base::Workers& workers,
                             base::Diagnostics& found);

Layout place_step(const textures::Tiling& tiling, const Sources& sources, const Options& options,
                  base::Diagnostics& found);

/// What only `check` looks for, since none of it changes a bake.
void tidiness_step(const checks::Resolution& resolution, const Sources& sources, const Options& options,
                   base::Diagnostics& found);

}  // namespace atlasbake::bake
