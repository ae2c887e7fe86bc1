// File names for textures. A manifest may come from a stranger, and the folder may be copied to any system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace atlasbake::report {

/// A relative path without its extension for each name, such that no two files, nor their `_n` and `_s` companions,
/// meet on any disk. It is the name itself where a pack would read it back as that, and otherwise none of the names.
std::vector<std::string> file_stems(const std::vector<std::string_view>& names);

}  // namespace atlasbake::report
