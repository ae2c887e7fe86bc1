#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace atlasbake::formats {

/// A rule for Make and Ninja. Each input also gets an empty rule of its own, so that deleting it causes a bake
/// instead of an error.
std::string depfile(const std::string& target, const std::vector<std::string>& inputs, base::Diagnostics& diagnostics);

}  // namespace atlasbake::formats
