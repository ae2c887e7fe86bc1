#include "atlasbake/glsl.hpp"

#define ATLASBAKE_VERTEX_LINE "#define ATLASBAKE_VERTEX_SHADER\n"

namespace atlasbake::glsl {

const char* vertex_source() {
    return ATLASBAKE_VERTEX_LINE
#include "atlasbake.glsl.inc"
        ;
}

const char* fragment_source() {
    return vertex_source() + sizeof(ATLASBAKE_VERTEX_LINE) - 1;
}

}  // namespace atlasbake::glsl
