// Gives atlasbake.glsl as strings, which go between a shader's #version line and its own code.
#pragma once

namespace atlasbake::glsl {

/// This source defines atlasbake_frame and atlasbake_coordinate.
const char* vertex_source();
/// This source also defines atlasbake_texture, atlasbake_sample and atlasbake_sample_data.
const char* fragment_source();

}  // namespace atlasbake::glsl
