// Reads the atlas that is compiled in. A game would pass blocks_atlas::embedded() to atlasbake::gl::load.
#include <atlasbake/atlas.hpp>
#include <iostream>

#include "blocks_atlas.hpp"

int main() {
    const auto atlas = atlasbake::Atlas::open(blocks_atlas::embedded());
    if (!atlas) {
        std::cerr << atlas.error().message << '\n';
        return 1;
    }
    // A misspelt name here fails to compile.
    const atlasbake::Texture dirt = atlas->texture(blocks_atlas::texture::dirt);
    std::cout << dirt.name << " comes from " << atlas->pack(dirt.pack).name << ", and its mean colour is "
              << +dirt.mean_color.r << ' ' << +dirt.mean_color.g << ' ' << +dirt.mean_color.b << '\n';
}
