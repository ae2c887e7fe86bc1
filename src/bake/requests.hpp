// The share of the options that each stage takes.
#pragma once

#include "blocks/catalog.hpp"
#include "checks/severity.hpp"
#include "config/options.hpp"
#include "formats/image_writer.hpp"
#include "layout/placement.hpp"
#include "textures/dedupe.hpp"

namespace atlasbake::bake {

using config::Options;

blocks::Selection selection(const Options& options);
textures::Lookup lookup(const Options& options, const blocks::Catalog& catalog);
std::uint64_t most_frame_bytes(const Options& options);
textures::Sharing sharing(const Options& options, const blocks::Catalog& catalog);
layout::Request layout_request(const Options& options);
std::vector<formats::ImageSpec> image_specs(const Options& options, const Layout& layout);
/// It reads the baseline.
checks::SeverityPolicy severity_policy(const Options& options, base::Diagnostics& diagnostics);

}  // namespace atlasbake::bake
