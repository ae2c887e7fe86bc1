#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "config/options.hpp"
#include "image/image.hpp"

namespace atlasbake::test {

/// A folder that lasts as long as one test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string path(const std::string& relative = "") const;
    std::string write(const std::string& relative, std::string_view content) const;
    std::string write_png(const std::string& relative, const image::Image& picture) const;

private:
    std::string folder_;
};

/// Bakes in this process, and returns the binary manifest's path. Throws the first error.
std::string bake(const Scratch& scratch, const std::string& stem, config::Arguments arguments);

image::Image flat(image::Size size, image::Texel color);
/// Random in all four channels.
image::Image noise(image::Size size, std::uint32_t seed);

std::string source_dir();
/// A path in the shared folder beside the checkout, such as "data/pixel16".
std::string shared(const std::string& relative);
/// For doctest::skip. Never true in CI, where a missing folder must fail.
bool no_shared();

}  // namespace atlasbake::test
