// Lets the runtime read JSON manifests, PNG pages and zstd. Link the CMake target atlasbake::runtime_extras.
//
//     atlasbake::gl::Options options;
//     options.decoders = atlasbake::extras::decoders();
//     auto loaded = atlasbake::gl::load("blocks.json", glfwGetProcAddress, options);
#pragma once

#include "atlasbake/source.hpp"

namespace atlasbake::extras {

Decoders decoders();

}  // namespace atlasbake::extras
