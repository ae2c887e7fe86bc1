#include "runtime_support.hpp"

#include <cstring>

#include "atlasbake/extras.hpp"
#include "base/files.hpp"

namespace atlasbake::test {

image::Image opaque_noise(image::Size size, std::uint32_t seed) {
    image::Image picture = noise(size, seed);
    for (image::Texel& texel : picture.texels()) texel |= image::alpha_mask;
    return picture;
}

Game::Game() {
    image::Image leaves = noise({16, 16}, 2);
    for (image::Texel& texel : leaves.texels())
        texel = image::with_alpha(texel, image::alpha_of(texel) < 100 ? 255 : 0);
    write_png("assets/textures/stone.png", opaque_noise({16, 16}, 1));
    write_png("assets/textures/rock.png", opaque_noise({16, 16}, 1));
    write_png("assets/textures/stone_n.png", noise({16, 16}, 5));
    write_png("assets/textures/stone_s.png", noise({16, 16}, 6));
    write_png("assets/textures/leaves.png", leaves);
    write_png("assets/textures/glass.png", flat({16, 16}, image::texel(200, 100, 50, 128)));
    write_png("assets/textures/water.png", noise({16, 48}, 3));
    write("assets/textures/water.png.mcmeta",
          R"({"animation": {"interpolate": true, "frametime": 2,
              "frames": [0, {"index": 2, "time": 5}, {"index": 1, "time": 1}]}})");
    write_png("assets/textures/lava.png", opaque_noise({16, 32}, 4));
    write("assets/textures/lava.png.mcmeta", R"({"animation": {"frametime": 3}})");
    write_png("sharp/stone.png", opaque_noise({32, 32}, 7));
    write_png("sharp/rock.png", opaque_noise({32, 32}, 8));
    write("blocks.txt", R"(1: name "Stone", texture.all stone, texture.top rock, hardness 3
7 hedge "Hedge" plant leaves water glass stone leaves rock
4: name "Lava", texture.all lava, model models.liquid
9: name "Stone", texture.all glass, model cube
)");
}

std::string Game::bake(const std::string& stem, Flags flags) const {
    flags.emplace("", std::vector{path("blocks.txt")});
    return test::bake(*this, stem, std::move(flags));
}

void check_error(const Error& error, ErrorCode code, const std::string& words) {
    INFO(error.message);
    CHECK(error.code == code);
    CHECK(error.message.find(words) != std::string::npos);
    CHECK(error.message.find("; ") != std::string::npos);  // the cure
}

Pixels plain_pixels(const std::string& path, Map map) {
    return must(Pixels::open(must(Atlas::open(path, extras::decoders())), path, {map, true, extras::decoders()}));
}

Texels texels_of(Bytes bytes) {
    Texels texels(bytes.size / sizeof(image::Texel));
    if (!texels.empty()) std::memcpy(texels.data(), bytes.data, bytes.size);
    return texels;
}

Texels tile_texels(const Layout& layout, const Pixels& pixels, std::uint32_t tile, std::uint32_t level) {
    const TexelRect rect = layout.tile_rect(tile, level);
    Texels texels(std::size_t{rect.width} * rect.height);
    REQUIRE(pixels.copy_tile(tile, level, texels.data(), texels.size() * sizeof(image::Texel)));
    return texels;
}

int difference(const Texels& a, const Texels& b) {
    if (a.size() != b.size()) return 256;
    int most = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        for (std::size_t channel = 0; channel < 4 && a[at] != b[at]; ++channel) {
            most = std::max(
                most, std::abs(static_cast<int>(image::channel(a[at], channel) - image::channel(b[at], channel))));
        }
    }
    return most;
}

std::string file_bytes(const std::string& path) {
    const base::ByteBuffer bytes = base::read_file(path, base::Code::unreadable_input);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace atlasbake::test
