// A bake as the JSON that the pages' scripts read. page/types.d.ts describes its shape, which is not public.
#pragma once

#include <cstdint>

#include "base/json_writer.hpp"
#include "report/baked.hpp"

namespace atlasbake::report {

/// Everything but the pixels, as members of the open object.
void write_facts(base::JsonWriter& json, const Baked& baked);

/// An array of mip levels, starting at the largest whose pictures hold at most `texel_budget` texels.
void write_levels(base::JsonWriter& json, Baked& baked, std::uint64_t texel_budget);

}  // namespace atlasbake::report
