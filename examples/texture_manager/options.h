// The game's own settings, as they were before the switch.
#pragma once

#include <GL/glcorearb.h>

namespace Options {
inline int MIPMAP_TYPE = GL_NEAREST_MIPMAP_LINEAR;
}
