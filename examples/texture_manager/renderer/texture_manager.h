// What the game's own header becomes.
#pragma once

// clang-format off
#include <GL/glcorearb.h>  // your GL loader; MC-CPP's is <glad/glad.h>
#include "../options.h"    // has Options::MIPMAP_TYPE
#include <atlasbake/texture_manager.hpp>
// clang-format on
