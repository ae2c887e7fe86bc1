// atlasbake's sampling functions, for GLSL 330 core and 300 es. Paste them after #version.
// In a vertex shader, first #define ATLASBAKE_VERTEX_SHADER, which leaves out what needs derivatives.
//
// The lookup texture is a list of RGBA32UI texels, 1024 to a row:
//   0          columns, rows, tile width, tile height
//   1          gutter, 1 if pages are stored bottom-up, texture count, V or 0 without variants
//   2 + id     first tile, texel of the first step, step count, ticks in a loop
//   a step     tile, next tile, starting tick, ticks of the cross-fade (0 for none)
//   V + id     texel of the first variant, sum of their weights
//   a variant  texture id, sum of the weights so far

// Where a texture is at one moment. It can be passed from the vertex shader as a flat varying.
struct AtlasbakeFrame {
    highp vec3 corner;       // u, v and page of the current tile
    highp vec3 next_corner;
    highp vec2 size;
    highp float blend;
};

highp uvec4 atlasbake_entry_(highp usampler2D lookup, highp uint index) {
    return texelFetch(lookup, ivec2(index & 1023u, index >> 10), 0);
}

highp vec3 atlasbake_corner_(highp uint tile, highp uvec4 grid, highp uvec4 style) {
    highp uint cell = tile % (grid.x * grid.y);
    highp uvec2 place = uvec2(cell % grid.x, cell / grid.x);
    if (style.y != 0u) place.y = grid.y - 1u - place.y;
    highp uvec2 pitch = grid.zw + 2u * style.x;
    return vec3(vec2(place * pitch + style.x) / vec2(grid.xy * pitch), float(tile / (grid.x * grid.y)));
}

// `ticks` counts twentieths of a second from 0. Wrap it at Atlas::cycle_ticks() to keep its precision.
// An unknown id gives the placeholder.
AtlasbakeFrame atlasbake_frame(highp usampler2D lookup, highp uint id, highp float ticks) {
    highp uvec4 grid = atlasbake_entry_(lookup, 0u);
    highp uvec4 style = atlasbake_entry_(lookup, 1u);
    highp uvec4 entry = atlasbake_entry_(lookup, 2u + (id < style.z ? id : 0u));
    highp uvec2 tiles = entry.xx;
    highp float blend = 0.0;
    if (entry.z != 0u) {
        highp uint tick = uint(max(ticks, 0.0)) % entry.w;
        highp uint low = entry.y;
        highp uint high = entry.y + entry.z;
        while (high - low > 1u) {
            highp uint middle = (low + high) >> 1;
            if (atlasbake_entry_(lookup, middle).z <= tick) low = middle; else high = middle;
        }
        highp uvec4 current = atlasbake_entry_(lookup, low);
        tiles = current.xy;
        if (current.w != 0u) blend = (float(tick - current.z) + fract(ticks)) / float(current.w);
    }
    return AtlasbakeFrame(atlasbake_corner_(tiles.x, grid, style), atlasbake_corner_(tiles.y, grid, style),
                          vec2(grid.zw) / vec2(grid.xy * (grid.zw + 2u * style.x)), blend);
}

// The texture to show for `id` in the block at this position, as Atlas::variant() picks it.
highp uint atlasbake_variant(highp usampler2D lookup, highp uint id, highp ivec3 block) {
    highp uvec4 style = atlasbake_entry_(lookup, 1u);
    if (style.w == 0u || id >= style.z) return id;
    highp uvec4 list = atlasbake_entry_(lookup, style.w + id);
    if (list.y == 0u) return id;
    highp uvec3 terms = uvec3(block) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    highp uint lot = terms.x + terms.y + terms.z;
    lot = (lot ^ lot >> 16) * 0x7FEB352Du;
    lot = (lot ^ lot >> 15) * 0x846CA68Bu;
    lot = (lot ^ lot >> 16) % list.y;
    while (atlasbake_entry_(lookup, list.x).y <= lot) ++list.x;
    return atlasbake_entry_(lookup, list.x).x;
}

// The array coordinate of `uv` in 0..1, for quads that neither repeat nor cross-fade.
highp vec3 atlasbake_coordinate(AtlasbakeFrame frame, highp vec2 uv) {
    return frame.corner + vec3(uv * frame.size, 0.0);
}

#ifndef ATLASBAKE_VERTEX_SHADER

// The functions below repeat the tile wherever `uv` leaves 0..1. They take derivatives before wrapping,
// because the jump at each repeat would otherwise pick the smallest mip and draw a seam.

// The current tile alone. Normal and specular maps go through this: their alpha is not opacity.
mediump vec4 atlasbake_sample_data(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec2 uv) {
    return textureGrad(atlas, atlasbake_coordinate(frame, fract(uv)), dFdx(uv) * frame.size, dFdy(uv) * frame.size);
}

mediump vec4 atlasbake_sample(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec2 uv) {
    highp vec2 dx = dFdx(uv) * frame.size;
    highp vec2 dy = dFdy(uv) * frame.size;
    highp vec3 inside = vec3(fract(uv) * frame.size, 0.0);
    mediump vec4 now = textureGrad(atlas, frame.corner + inside, dx, dy);
    if (frame.blend <= 0.0) return now;

    // Each colour counts by its alpha, so what is invisible in one frame cannot darken the other.
    mediump vec4 next = textureGrad(atlas, frame.next_corner + inside, dx, dy);
    highp float alpha = mix(now.a, next.a, frame.blend);
    return vec4(mix(now.rgb, next.rgb, alpha > 0.0 ? next.a * frame.blend / alpha : frame.blend), alpha);
}

mediump vec4 atlasbake_texture(mediump sampler2DArray atlas, highp usampler2D lookup, highp uint id, highp vec2 uv,
                               highp float ticks) {
    return atlasbake_sample(atlas, atlasbake_frame(lookup, id, ticks), uv);
}

#endif
