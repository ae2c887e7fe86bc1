// atlasbake's sampling functions, for GLSL 330 core and 300 es. Paste them after #version.
// In a vertex shader, first #define ATLASBAKE_VERTEX_SHADER, which leaves out what needs derivatives.
// docs/reference/formats.md describes the lookup texture.

// Where a texture is at one moment. It can be passed from the vertex shader as a flat varying.
struct AtlasbakeFrame {
    highp vec3 corner;       // u, v and page of the current tile
    highp vec3 next_corner;
    highp vec2 size;
    highp float blend;
    highp float coarsest;    // where tiles touch: the width of a texel of the last level, in u. Otherwise 0
};

highp uvec4 atlasbake_entry_(highp usampler2D lookup, highp uint index) {
    return texelFetch(lookup, ivec2(index & 1023u, index >> 10), 0);
}

// x, y and page, then the width and height in 16 bits each.
highp uvec4 atlasbake_rect_(highp usampler2D lookup, highp uint tile, highp uvec4 style, highp uint rects) {
    if (rects != 0u) return atlasbake_entry_(lookup, rects + tile);
    highp uvec4 grid = atlasbake_entry_(lookup, 0u);
    highp uint cell = tile % (grid.x * grid.y);
    highp uvec2 place = uvec2(cell % grid.x, cell / grid.x);
    if (style.y != 0u) place.y = grid.y - 1u - place.y;
    return uvec4(place * (grid.zw + 2u * style.x) + style.x, tile / (grid.x * grid.y), grid.z | grid.w << 16);
}

// `ticks` counts twentieths of a second from 0. Wrap it at Atlas::cycle_ticks() to keep its precision.
// An unknown id gives the placeholder.
AtlasbakeFrame atlasbake_frame(highp usampler2D lookup, highp uint id, highp float ticks) {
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
    highp uvec4 more = atlasbake_entry_(lookup, style.w);
    highp vec3 page = vec3(more.x & 65535u, more.x >> 16, 1u);
    highp uvec4 now = atlasbake_rect_(lookup, tiles.x, style, more.z);
    return AtlasbakeFrame(vec3(now.xyz) / page, vec3(atlasbake_rect_(lookup, tiles.y, style, more.z).xyz) / page,
                          vec2(now.w & 65535u, now.w >> 16) / page.xy, blend, float(1u << more.y >> 1) / page.x);
}

// The texture to show for `id` in the block at this position, as Atlas::variant() picks it.
highp uint atlasbake_variant(highp usampler2D lookup, highp uint id, highp ivec3 block) {
    highp uvec4 style = atlasbake_entry_(lookup, 1u);
    highp uint lists = atlasbake_entry_(lookup, style.w).w;
    if (lists == 0u || id >= style.z) return id;
    highp uvec4 list = atlasbake_entry_(lookup, lists + id);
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
// Declare `uv` as `centroid` in both stages. With multisampling it otherwise runs past the quad in the pixels along an
// edge, where the tile's far side would repeat.
mediump vec4 atlasbake_fetch_(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec3 corner, highp vec2 uv,
                              highp vec2 dx, highp vec2 dy) {
    // A rasteriser snaps the corners, which can leave `uv` a hair outside the quad. That must not start a repeat.
    highp vec2 hair = sign(0.5 - uv) * (abs(dx) + abs(dy)) / 32.0;
    highp vec2 inside = clamp(uv - floor(uv + hair), 0.0, 0.99999) * frame.size;
    if (frame.coarsest == 0.0) return textureGrad(atlas, corner + vec3(inside, 0.0), dx * frame.size, dy * frame.size);

    // With no gutter, stay within the centres of the tile's outer texels at the coarser level. Stopping a hair short of
    // that leaves the nearest texel of the finer level what it was.
    highp vec2 page = vec2(textureSize(atlas, 0));
    highp float reach = max(length(dx * frame.size * page), length(dy * frame.size * page));
    highp float level = log2(clamp(reach, 1.0, frame.coarsest * page.x));
    highp float span = exp2(ceil(level - 0.001));
    highp vec2 low = floor(floor(corner.xy * page + 0.01) / span) + 0.4995;
    highp vec2 high = ceil(ceil((corner.xy + frame.size) * page - 0.01) / span) - 0.4995;
    corner.xy = clamp(corner.xy + inside, low * span / page, high * span / page);
    return textureLod(atlas, corner, reach > 1.0 ? max(level, 0.001) : 0.0);
}

// The current tile alone. Normal and specular maps go through this: their alpha is not opacity.
mediump vec4 atlasbake_sample_data(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec2 uv) {
    return atlasbake_fetch_(atlas, frame, frame.corner, uv, dFdx(uv), dFdy(uv));
}

mediump vec4 atlasbake_sample(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec2 uv) {
    highp vec2 dx = dFdx(uv);
    highp vec2 dy = dFdy(uv);
    mediump vec4 now = atlasbake_fetch_(atlas, frame, frame.corner, uv, dx, dy);
    if (frame.blend <= 0.0) return now;

    // Each colour counts by its alpha, so what is invisible in one frame cannot darken the other.
    mediump vec4 next = atlasbake_fetch_(atlas, frame, frame.next_corner, uv, dx, dy);
    highp float alpha = mix(now.a, next.a, frame.blend);
    return vec4(mix(now.rgb, next.rgb, alpha > 0.0 ? next.a * frame.blend / alpha : frame.blend), alpha);
}

mediump vec4 atlasbake_texture(mediump sampler2DArray atlas, highp usampler2D lookup, highp uint id, highp vec2 uv,
                               highp float ticks) {
    return atlasbake_sample(atlas, atlasbake_frame(lookup, id, ticks), uv);
}

#endif
