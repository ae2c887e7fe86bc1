// Turns a bake back into PNG and .mcmeta files.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/workers.hpp"
#include "report/baked.hpp"

namespace atlasbake::report {

struct ExtractRequest {
    /// If this is empty, every texture is written, beside a config that bakes them back to the same pixels.
    std::vector<std::string> names;
    std::string folder;
    std::uint64_t level = 0;
    bool force = false;
};

/// Records a texture whose name cannot be used as a file name.
struct Renamed {
    std::string name, file;
    bool name_is_lost = false;  ///< If true, baking the folder gives it the file's name.
};

struct Extracted {
    std::size_t textures = 0, files = 0;
    std::vector<Renamed> renamed;
    base::Diagnostics diagnostics{};
};

/// Throws would-overwrite, before writing anything, if a file is in the way.
Extracted extract(Baked& baked, const ExtractRequest& request, const base::Workers& workers);

}  // namespace atlasbake::report
