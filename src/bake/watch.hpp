#pragma once

#include <functional>
#include <string>
#include <vector>

namespace atlasbake::bake {

/// Calls `bake`, and again whenever a path that it returned changes. Ends only by throwing base::Interrupted.
/// It polls, which works alike on every system and on network drives.
[[noreturn]] void watch(const std::function<std::vector<std::string>()>& bake);

}  // namespace atlasbake::bake
