// Saves a frame as a PNG file.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace viewer {

/// Calls `draw` with an off-screen target bound, since a hidden window's own pixels are undefined.
/// Throws std::runtime_error if the file cannot be written.
void save_screenshot(const std::string& path, int width, int height, const std::function<void()>& draw);

}  // namespace viewer
