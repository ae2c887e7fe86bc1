// atlasbake.glsl as strings, to go between a shader's #version line and its own code.
#pragma once

namespace atlasbake::glsl {

/// atlasbake_frame and atlasbake_coordinate.
const char* vertex_source();
/// Those, and atlasbake_texture, atlasbake_sample and atlasbake_sample_data.
const char* fragment_source();

}  // namespace atlasbake::glsl
