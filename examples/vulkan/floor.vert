#version 450
// A floor of 16 by 64 squares that runs into the distance. Each square has the next texture.

layout(location = 0) centroid out vec2 uv;
layout(location = 1) flat out uint square;

void main() {
    square = uint(gl_VertexIndex) / 6u;
    uint corner = uint[](0u, 1u, 2u, 2u, 1u, 3u)[gl_VertexIndex % 6];
    uv = vec2(corner & 1u, corner >> 1);
    vec2 place = vec2(square % 16u, square / 16u) + uv + vec2(-8.0, 1.0);
    gl_Position = vec4(place.x, 4.0 - place.y, 0.0, place.y);
}
