// This copies src/runtime/atlasbake.glsl, since npm installs only this folder. A test holds the two equal.

export const vertexSource = () => `#define ATLASBAKE_VERTEX_SHADER${fragmentSource()}`;

export const fragmentSource = () => `
struct AtlasbakeFrame {
    highp vec3 corner;
    highp vec3 next_corner;
    highp vec2 size;
    highp float blend;
    highp float coarsest;
};
highp uvec4 atlasbake_entry_(highp usampler2D lookup, highp uint index) {
    return texelFetch(lookup, ivec2(index & 1023u, index >> 10), 0);
}
highp uvec4 atlasbake_rect_(highp usampler2D lookup, highp uint tile, highp uvec4 style, highp uint rects) {
    if (rects != 0u) return atlasbake_entry_(lookup, rects + tile);
    highp uvec4 grid = atlasbake_entry_(lookup, 0u);
    highp uint cell = tile % (grid.x * grid.y);
    highp uvec2 place = uvec2(cell % grid.x, cell / grid.x);
    if (style.y != 0u) place.y = grid.y - 1u - place.y;
    return uvec4(place * (grid.zw + 2u * style.x) + style.x, tile / (grid.x * grid.y), grid.z | grid.w << 16);
}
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
highp vec3 atlasbake_coordinate(AtlasbakeFrame frame, highp vec2 uv) {
    return frame.corner + vec3(uv * frame.size, 0.0);
}
#ifndef ATLASBAKE_VERTEX_SHADER
mediump vec4 atlasbake_fetch_(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec3 corner, highp vec2 uv,
                              highp vec2 dx, highp vec2 dy) {
    highp vec2 hair = sign(0.5 - uv) * (abs(dx) + abs(dy)) / 32.0;
    highp vec2 inside = clamp(uv - floor(uv + hair), 0.0, 0.99999) * frame.size;
    if (frame.coarsest == 0.0) return textureGrad(atlas, corner + vec3(inside, 0.0), dx * frame.size, dy * frame.size);
    highp vec2 page = vec2(textureSize(atlas, 0));
    highp float reach = max(length(dx * frame.size * page), length(dy * frame.size * page));
    highp float level = log2(clamp(reach, 1.0, frame.coarsest * page.x));
    highp float span = exp2(ceil(level - 0.001));
    highp vec2 low = floor(floor(corner.xy * page + 0.01) / span) + 0.4995;
    highp vec2 high = ceil(ceil((corner.xy + frame.size) * page - 0.01) / span) - 0.4995;
    corner.xy = clamp(corner.xy + inside, low * span / page, high * span / page);
    return textureLod(atlas, corner, reach > 1.0 ? max(level, 0.001) : 0.0);
}
mediump vec4 atlasbake_sample_data(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec2 uv) {
    return atlasbake_fetch_(atlas, frame, frame.corner, uv, dFdx(uv), dFdy(uv));
}
mediump vec4 atlasbake_sample(mediump sampler2DArray atlas, AtlasbakeFrame frame, highp vec2 uv) {
    highp vec2 dx = dFdx(uv);
    highp vec2 dy = dFdy(uv);
    mediump vec4 now = atlasbake_fetch_(atlas, frame, frame.corner, uv, dx, dy);
    if (frame.blend <= 0.0) return now;
    mediump vec4 next = atlasbake_fetch_(atlas, frame, frame.next_corner, uv, dx, dy);
    highp float alpha = mix(now.a, next.a, frame.blend);
    return vec4(mix(now.rgb, next.rgb, alpha > 0.0 ? next.a * frame.blend / alpha : frame.blend), alpha);
}
mediump vec4 atlasbake_texture(mediump sampler2DArray atlas, highp usampler2D lookup, highp uint id, highp vec2 uv,
                               highp float ticks) {
    return atlasbake_sample(atlas, atlasbake_frame(lookup, id, ticks), uv);
}
#endif
`;
