#pragma once

#include "atlasbake/source.hpp"

namespace atlasbake::detail {

/// Checks only the JSON's shape. The facts are checked by the binary reader, like those of any other manifest.
Result<std::vector<std::uint8_t>> json_to_binary_manifest(Bytes text);

}  // namespace atlasbake::detail
