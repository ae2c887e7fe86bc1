// A small game with one of everything, and checks on the runtime's results.
#pragma once

#include <vector>

#include "atlasbake/pixels.hpp"
#include "support.hpp"

namespace atlasbake::test {

using Texels = std::vector<image::Texel>;
using Flags = atlasbake::config::Arguments;

/// Its ids: 1 stone, 2 rock (stone's twin), 3 leaves, 4 glass, 5 water (cross-fades over 8 ticks), 6 lava (6 ticks).
/// Stone has both maps. The pack "sharp" overrides stone and rock at 32 px.
class Game : public Scratch {
public:
    Game();
    std::string bake(const std::string& stem, Flags flags = {}) const;
};

image::Image opaque_noise(image::Size size, std::uint32_t seed);

/// Fails the test with the error's message.
template <class T>
T must(Result<T> result) {
    REQUIRE_MESSAGE(static_cast<bool>(result), result.error().message);
    return std::move(*result);
}

void check_error(const Error& error, ErrorCode code, const std::string& words);

template <class T>
void check_refused(const Result<T>& result, ErrorCode code, const std::string& words) {
    CHECK_MESSAGE(!result, "expected an error with: ", words);
    if (!result) check_error(result.error(), code, words);
}

/// A bake's RGBA8 pixels, from its PNG if the rest is block-compressed.
Pixels plain_pixels(const std::string& path, Map map = Map::color);
Texels texels_of(Bytes bytes);
/// Top row first.
Texels tile_texels(const Layout& layout, const Pixels& pixels, std::uint32_t tile, std::uint32_t level = 0);
/// The largest in any channel; 256 if the sizes differ.
int difference(const Texels& a, const Texels& b);
std::string file_bytes(const std::string& path);

}  // namespace atlasbake::test
