#version 450
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;
#include "atlasbake.glsl"

layout(binding = 0) uniform sampler2DArray atlas;
layout(binding = 1) uniform usampler2D lookup;
layout(push_constant) uniform Scene { uint textures; float ticks; } scene;

layout(location = 0) centroid in vec2 uv;
layout(location = 1) flat in uint square;
layout(location = 0) out vec4 color;

void main() {
    color = atlasbake_texture(atlas, lookup, square % scene.textures, uv, scene.ticks);
    if (color.a < 0.5) discard;
}
