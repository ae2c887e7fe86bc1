// Samples the atlas under three.js's WebGPURenderer, which builds its shaders from nodes, in WGSL or else in GLSL.
import { fragmentSource } from "./glsl.js";
import { wgsl } from "./wgsl.js";
/** @import * as THREE from "three" */

/**
 * Returns the node for a fragment's texel. The node discards what a cutout leaves out.
 * @param {any} TSL three's shading language, whose types differ from one release to the next
 * @param {THREE.Texture} texture @param {THREE.Texture} lookup @param {{value: number}} ticks
 * @param {(backend: any) => void} checkBackend
 */
export function texelNode(TSL, texture, lookup, ticks, checkBackend) {
    return TSL.Fn((/** @type {any} */ { renderer: { backend } }) => {
        checkBackend(backend);
        const corner = TSL.attribute("atlasbake", "vec4"), pages = TSL.texture(texture), table = TSL.texture(lookup);
        const uv = TSL.varying(corner.xy), facts = TSL.varying(corner.zw).setInterpolation("flat");
        uv.setInterpolation("perspective", "centroid");
        const time = TSL.reference("value", "float", ticks);
        const sampled = backend.isWebGPUBackend
            ? TSL.wgslFn(`fn atlasbake_texel(atlas: texture_2d_array<f32>, filters: sampler, lookup: texture_2d<u32>,
                                             id: f32, uv: vec2f, ticks: f32) -> vec4f {
                return atlasbake_texture(atlas, filters, lookup, u32(id), uv, ticks);
            }`, [TSL.wgsl(wgsl)])(pages, TSL.sampler(pages), table, facts.x, uv, time)
            : TSL.glslFn(`vec4 atlasbake_texel(sampler2DArray atlas, usampler2D lookup, float id, vec2 uv,
                                               float ticks) {
                return atlasbake_texture(atlas, lookup, uint(id), uv, ticks);
            }`, [TSL.glsl(fragmentSource())])(pages.convert("texture"), table.convert("texture"), facts.x, uv, time);
        const texel = sampled.toVar();
        texel.a.lessThan(facts.y).discard();
        return texel;
    })();
}
