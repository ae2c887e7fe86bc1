// These are atlasbake's sampling functions in WGSL. atlasbake.glsl has the same ones, and explains them.
// `lookup` is an rgba32uint texture, 1024 wide, filled from STEM.lookup or Atlas::lookup_table().

struct AtlasbakeFrame {
    corner: vec3f,  // u, v and page of the current tile
    next_corner: vec3f,
    size: vec2f,
    blend: f32,
    coarsest: f32,
}

fn atlasbake_entry_at(lookup: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(lookup, vec2u(index & 1023u, index >> 10u), 0);
}

fn atlasbake_rect_of(lookup: texture_2d<u32>, tile: u32, style: vec4u, rects: u32) -> vec4u {
    if (rects != 0u) { return atlasbake_entry_at(lookup, rects + tile); }
    let grid = atlasbake_entry_at(lookup, 0u);
    let cell = tile % (grid.x * grid.y);
    var place = vec2u(cell % grid.x, cell / grid.x);
    if (style.y != 0u) { place.y = grid.y - 1u - place.y; }
    return vec4u(place * (grid.zw + 2u * style.x) + style.x, tile / (grid.x * grid.y), grid.z | (grid.w << 16u));
}

// `ticks` counts twentieths of a second from 0. An unknown id gives the placeholder.
fn atlasbake_frame(lookup: texture_2d<u32>, id: u32, ticks: f32) -> AtlasbakeFrame {
    let style = atlasbake_entry_at(lookup, 1u);
    let entry = atlasbake_entry_at(lookup, 2u + select(0u, id, id < style.z));
    var tiles = entry.xx;
    var blend = 0.0;
    if (entry.z != 0u) {
        let tick = u32(max(ticks, 0.0)) % entry.w;
        var low = entry.y;
        var high = entry.y + entry.z;
        while (high - low > 1u) {
            let middle = (low + high) >> 1u;
            if (atlasbake_entry_at(lookup, middle).z <= tick) { low = middle; } else { high = middle; }
        }
        let current = atlasbake_entry_at(lookup, low);
        tiles = current.xy;
        if (current.w != 0u) { blend = (f32(tick - current.z) + fract(ticks)) / f32(current.w); }
    }
    let more = atlasbake_entry_at(lookup, style.w);
    let page = vec3f(vec3u(more.x & 65535u, more.x >> 16u, 1u));
    let now = atlasbake_rect_of(lookup, tiles.x, style, more.z);
    let next = atlasbake_rect_of(lookup, tiles.y, style, more.z);
    let size = vec2f(vec2u(now.w & 65535u, now.w >> 16u)) / page.xy;
    return AtlasbakeFrame(vec3f(now.xyz) / page, vec3f(next.xyz) / page, size, blend, f32((1u << more.y) >> 1u) / page.x);
}

// Returns the texture to show for `id` in the block at this position.
fn atlasbake_variant(lookup: texture_2d<u32>, id: u32, block: vec3i) -> u32 {
    let style = atlasbake_entry_at(lookup, 1u);
    let lists = atlasbake_entry_at(lookup, style.w).w;
    if (lists == 0u || id >= style.z) { return id; }
    var list = atlasbake_entry_at(lookup, lists + id);
    if (list.y == 0u) { return id; }
    var lot = dot(bitcast<vec3u>(block), vec3u(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du));
    lot = (lot ^ (lot >> 16u)) * 0x7FEB352Du;
    lot = (lot ^ (lot >> 15u)) * 0x846CA68Bu;
    lot = (lot ^ (lot >> 16u)) % list.y;
    while (atlasbake_entry_at(lookup, list.x).y <= lot) { list.x += 1u; }
    return atlasbake_entry_at(lookup, list.x).x;
}

// Maps `uv` in 0..1 to the atlas's u, v and page. It suits quads that neither repeat nor cross-fade.
fn atlasbake_coordinate(frame: AtlasbakeFrame, uv: vec2f) -> vec3f {
    return frame.corner + vec3f(uv * frame.size, 0.0);
}

fn atlasbake_fetch_at(atlas: texture_2d_array<f32>, atlas_sampler: sampler, frame: AtlasbakeFrame, corner: vec3f,
                      uv: vec2f, dx: vec2f, dy: vec2f) -> vec4f {
    let hair = sign(0.5 - uv) * (abs(dx) + abs(dy)) / 32.0;
    let inside = clamp(uv - floor(uv + hair), vec2f(0.0), vec2f(0.99999)) * frame.size;
    let layer = u32(corner.z + 0.5);
    if (frame.coarsest == 0.0) {
        return textureSampleGrad(atlas, atlas_sampler, corner.xy + inside, layer, dx * frame.size, dy * frame.size);
    }
    let page = vec2f(textureDimensions(atlas));
    let reach = max(length(dx * frame.size * page), length(dy * frame.size * page));
    let level = log2(clamp(reach, 1.0, frame.coarsest * page.x));
    let span = exp2(ceil(level - 0.001));
    let low = floor(floor(corner.xy * page + 0.01) / span) + 0.4995;
    let high = ceil(ceil((corner.xy + frame.size) * page - 0.01) / span) - 0.4995;
    let at = clamp(corner.xy + inside, low * span / page, high * span / page);
    return textureSampleLevel(atlas, atlas_sampler, at, layer, select(0.0, max(level, 0.001), reach > 1.0));
}

// The rest is for fragment shaders, and repeats the tile wherever `uv` leaves 0..1.
// Declare `uv` with @interpolate(perspective, centroid), or multisampling takes it past the quad's edge.

// Samples the current tile with no cross-fade, as normal and specular maps need.
fn atlasbake_sample_data(atlas: texture_2d_array<f32>, atlas_sampler: sampler, frame: AtlasbakeFrame, uv: vec2f) -> vec4f {
    return atlasbake_fetch_at(atlas, atlas_sampler, frame, frame.corner, uv, dpdx(uv), dpdy(uv));
}

fn atlasbake_sample(atlas: texture_2d_array<f32>, atlas_sampler: sampler, frame: AtlasbakeFrame, uv: vec2f) -> vec4f {
    let dx = dpdx(uv);
    let dy = dpdy(uv);
    let now = atlasbake_fetch_at(atlas, atlas_sampler, frame, frame.corner, uv, dx, dy);
    if (frame.blend <= 0.0) { return now; }
    let next = atlasbake_fetch_at(atlas, atlas_sampler, frame, frame.next_corner, uv, dx, dy);
    let alpha = mix(now.a, next.a, frame.blend);
    return vec4f(mix(now.rgb, next.rgb, select(frame.blend, next.a * frame.blend / alpha, alpha > 0.0)), alpha);
}

fn atlasbake_texture(atlas: texture_2d_array<f32>, atlas_sampler: sampler, lookup: texture_2d<u32>, id: u32, uv: vec2f,
                     ticks: f32) -> vec4f {
    return atlasbake_sample(atlas, atlas_sampler, atlasbake_frame(lookup, id, ticks), uv);
}
