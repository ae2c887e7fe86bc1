// Reads the atlas from a file. A game would pass the same path to atlasbake::gl::load.
#include <atlasbake/atlas.hpp>
#include <iostream>

#include "blocks_atlas.hpp"

int main() {
    const auto atlas = atlasbake::Atlas::open("build/blocks.atlas");
    if (!atlas) {
        std::cerr << atlas.error().message << '\n';
        return 1;
    }
    // A misspelt name here fails to compile.
    const atlasbake::Texture dirt = atlas->texture(blocks_atlas::texture::dirt);
    std::cout << dirt.name << " comes from " << atlas->pack(dirt.pack).name << ", and its mean colour is "
              << +dirt.mean_color.r << ' ' << +dirt.mean_color.g << ' ' << +dirt.mean_color.b << '\n';
}
