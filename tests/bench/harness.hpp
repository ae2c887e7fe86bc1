// Timing, and the peers that a bake is measured against.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace atlasbake::bench {

using Words = std::vector<std::string>;

/// Median milliseconds of each. They take turns, so that a noisy moment falls on all of them.
/// `tidy` runs before each turn, and is not timed.
std::vector<double> race(int rounds, const std::vector<std::function<void()>>& runners,
                         const std::function<void()>& tidy = {});

double milliseconds(const std::function<void()>& work);
double median(std::vector<double> times);
/// What `measure` returns in a copy of this process.
double in_child(const std::function<double()>& measure);

/// Runs a program to its end, with its output in `log`. Throws unless it succeeds.
void spawn(const Words& command, const std::string& log = "/dev/null");
bool on_path(const std::string& program);

/// Without `keep` the pixels are dropped, so that no copy is timed.
image::Image stb_decode(const std::string& path, bool keep = true);
/// Only reads the file and inflates its pixel data, which no PNG decoder can skip.
void inflate_only(const std::string& path);
/// The size that stb_image_write gives by default.
std::size_t stb_png_size(const image::Image& picture);

/// Makes a GL 3.3 core context current, without a display.
void start_gl();

}  // namespace atlasbake::bench
