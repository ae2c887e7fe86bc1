// Turns a bake into three.js textures, materials and geometry. three-types.d.ts documents it.
import * as THREE from "three";

import { open } from "./atlas.js";
import { AtlasbakeError, failure, labelOf } from "./files.js";
import { fragmentSource } from "./glsl.js";
import { LOOKUP_WIDTH } from "./lookup.js";
import { openPixels } from "./pixels.js";
import { AIR } from "./states.js";
import { FACES, FILTERS } from "./tables.js";
import { texelNode } from "./three-nodes.js";
import * as webgl from "./webgl.js";
import * as webgpu from "./webgpu.js";
/** @import * as Api from "./types.js" */
/** @import * as Three from "./three-types.js" */

// STEPS and SHADES are in the order of FACES.
const STEPS = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => [x, y, z])));
const SHADES = [0.6, 0.6, 1, 0.5, 0.8, 0.8];

/** @param {Api.Atlas} atlas @param {Api.Pixels} pixels */
function arrayTexture(atlas, pixels) {
    const layout = atlas.layout();
    const levels = Array.from({ length: layout.levels }, (_, level) =>
        ({ data: pixels.level(level), width: layout.pageWidth(level), height: layout.pageHeight(level) }));
    // This class also takes plain RGBA, and is three's only array texture that uploads ready mips.
    const format = /** @type {THREE.CompressedPixelFormat} */ ({
        rgba8: THREE.RGBAFormat, bc7: THREE.RGBA_BPTC_Format, bc3: THREE.RGBA_S3TC_DXT5_Format,
        astc: THREE.RGBA_ASTC_4x4_Format,
    }[pixels.encoding()]);
    const texture = new THREE.CompressedArrayTexture(levels, levels[0].width, levels[0].height, layout.pages, format);
    const filters = [THREE.NearestMipmapNearestFilter, THREE.NearestMipmapLinearFilter, THREE.LinearMipmapLinearFilter];
    return Object.assign(texture, {
        minFilter: filters[FILTERS.indexOf(atlas.filter())], magFilter: THREE.NearestFilter,
        wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace, needsUpdate: true,
    });
}

/** @param {Api.Atlas} atlas */
function lookupTexture(atlas) {
    const table = atlas.lookupTable(), rows = table.length / (4 * LOOKUP_WIDTH);
    const texture = new THREE.DataTexture(table, LOOKUP_WIDTH, rows, THREE.RGBAIntegerFormat, THREE.UnsignedIntType);
    return Object.assign(texture, { internalFormat: "RGBA32UI", needsUpdate: true });
}

/** @param {Api.Atlas} atlas @param {string} text */
function resolve(atlas, text) {
    const block = atlas.block(text), state = block ? atlas.firstState(block) : atlas.state(text);
    if (state.block !== null) return state;
    throw new AtlasbakeError("bad_argument", `the atlas has no block '${text.split("[")[0]}'; see atlasbake inspect`);
}

/** Returns a block's quads and its fluid's, without those that its neighbours hide.
 * @param {Api.Atlas} atlas @param {Api.Position} position @param {(step: number[]) => Api.State} beside */
function visibleQuads(atlas, position, beside) {
    const state = beside([0, 0, 0]);
    const fluid = state.fluid === "none" ? [] : atlas.fluidQuads(AROUND.map(beside));
    if (state.kind === "fluid") return fluid;
    const own = atlas.quads(state, position).filter(({ cull, alpha }) => {
        if (!cull) return true;
        const neighbour = beside(STEPS[FACES.indexOf(cull)]);
        return !state.hiddenBy(neighbour, cull) && !(alpha === "translucent" && neighbour.block === state.block);
    });
    return [...own, ...fluid];
}

/** @param {Api.Atlas} atlas @param {Three.Placed[]} placed @param {boolean} shade */
function geometryOf(atlas, placed, shade) {
    const kinds = new Map([...new Set(placed.map(({ state }) => state))].map((text) => [text, resolve(atlas, text)]));
    const world = new Map(placed.map(({ state, position }) => [position.join(), kinds.get(state)]));
    /** @type {Record<string, number[]>} */
    const attributes = { position: [], color: [], atlasbake: [] };
    /** @type {number[][]} */
    const groups = [[], []];
    const color = new THREE.Color();

    for (const { position } of placed) {
        /** @param {number[]} step */
        const beside = (step) => world.get(position.map((at, axis) => at + step[axis]).join()) ?? AIR;
        for (const quad of visibleQuads(atlas, position, beside)) {
            const texture = atlas.texture(atlas.variant(quad.texture, position));
            const cutoff = texture.alpha === "cutout" ? texture.alphaCutoff : 0;
            const light = shade && quad.shade ? SHADES[FACES.indexOf(quad.facing)] : 1;
            const [r, g, b] = quad.color;
            color.setRGB((r * light) / 255, (g * light) / 255, (b * light) / 255, THREE.SRGBColorSpace);
            // The back of a quad needs corners of its own, since its normal points the other way.
            for (const order of quad.twoSided ? [[0, 1, 2, 3], [0, 3, 2, 1]] : [[0, 1, 2, 3]]) {
                const first = attributes.position.length / 3;
                groups[texture.alpha === "translucent" ? 1 : 0].push(...[0, 1, 2, 0, 2, 3].map((at) => first + at));
                for (const corner of order) {
                    attributes.position.push(...quad.positions[corner].map((at, axis) => at + position[axis]));
                    attributes.color.push(color.r, color.g, color.b);
                    attributes.atlasbake.push(...quad.tileUvs[corner], texture.id, cutoff);
                }
            }
        }
    }
    const geometry = new THREE.BufferGeometry().setIndex(groups.flat());
    for (const [name, values] of Object.entries(attributes)) {
        geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, name === "atlasbake" ? 4 : 3));
    }
    geometry.addGroup(0, groups[0].length, 0);
    geometry.addGroup(groups[0].length, groups[1].length, 1);
    geometry.computeVertexNormals();
    return geometry;
}

/** @param {THREE.WebGLProgramParametersWithUniforms} shader */
function addSampling(shader) {
    shader.vertexShader = shader.vertexShader.replace("void main() {", `
        in vec4 atlasbake; // u, v, the texture's id and its cutoff
        centroid out vec2 atlasbakeUv;
        flat out vec2 atlasbakeTexture;
        void main() {
            atlasbakeUv = atlasbake.xy;
            atlasbakeTexture = atlasbake.zw;`);
    shader.fragmentShader = shader.fragmentShader.replace("void main() {", `${fragmentSource()}
        uniform mediump sampler2DArray atlasbakeAtlas;
        uniform highp usampler2D atlasbakeLookup;
        uniform highp float atlasbakeTicks;
        centroid in highp vec2 atlasbakeUv;
        flat in highp vec2 atlasbakeTexture;
        void main() {`).replace("#include <map_fragment>", `
            vec4 atlasbakeTexel = atlasbake_texture(
                atlasbakeAtlas, atlasbakeLookup, uint(atlasbakeTexture.x), atlasbakeUv, atlasbakeTicks);
            if (atlasbakeTexel.a < atlasbakeTexture.y) discard;
            diffuseColor *= atlasbakeTexel;
            #undef USE_MAP // the next line stays only for other hooks to find
            #include <map_fragment>`);
}

/** Maps each hook or node of ours to the material's own one that it wraps. @type {WeakMap<object, any>} */
const wrapped = new WeakMap();

/** Wraps a material's own member. A wrapper of ours is taken off first, so that nothing is sampled twice.
 * @param {any} material @param {string} member @param {(own: any) => any} wrapper */
function wrap(material, member, wrapper) {
    const own = wrapped.has(material[member]) ? wrapped.get(material[member]) : material[member];
    material[member] = wrapper(own);
    wrapped.set(material[member], own);
}

/** A page that draws with WebGLRenderer may have no way to import three/webgpu. */
const importNodes = () => import("three/webgpu").then(({ TSL }) => TSL, () => undefined);

/** @type {typeof Three.loadBlocks} */
export async function loadBlocks(source, { decoders, nodes = true } = {}) {
    const [atlas, TSL] = await Promise.all([open(source), nodes ? importNodes() : undefined]);
    const pixels = await openPixels(atlas, source, { decoders });
    const layout = atlas.layout(), encoding = pixels.encoding(), label = labelOf(source);
    webgl.checkBlocks(layout, encoding, 0, label);
    const texture = arrayTexture(atlas, pixels), lookup = lookupTexture(atlas);
    /** @type {THREE.Texture} */ const nodeLookup = lookup.clone();
    nodeLookup.internalFormat = null; // WebGPURenderer would pass GL's name for the format on to the device
    const ticks = { value: 0 };

    /** @param {any} gl */
    const checkContext = (gl) => webgl.checkDevice(gl, layout, encoding, { srgb: true }, label);
    const texel = TSL && texelNode(TSL, texture, nodeLookup, ticks, ({ isWebGPUBackend, device, gl }) =>
        (isWebGPUBackend ? webgpu.checkDevice(device, layout, encoding, 0, label) : checkContext(gl)));

    function refuseNodes() {
        const cure = 'leave the option nodes on, and let "three/webgpu" be imported, as by the import map';
        throw failure("needs_extras", label, `WebGPURenderer needs three's nodes; ${cure}`);
    }

    /** @type {(base?: THREE.Material) => any} */
    function material(base = new THREE.MeshBasicMaterial()) {
        base.vertexColors = true;
        wrap(base, "onBeforeCompile", (own) => /** @type {THREE.Material["onBeforeCompile"]} */ ((shader, renderer) => {
            checkContext(renderer.getContext());
            shader.uniforms.atlasbakeAtlas = { value: texture };
            shader.uniforms.atlasbakeLookup = { value: lookup };
            shader.uniforms.atlasbakeTicks = ticks;
            addSampling(shader);
            own.call(base, shader, renderer);
        }));
        // three tells programs apart by the text of the hook, and ours reads the same whatever it wraps.
        wrap(base, "customProgramCacheKey", (own) => () =>
            `atlasbake ${wrapped.get(base.onBeforeCompile)} ${own.call(base)}`);
        // WebGPURenderer copies a plain material's members to a node material, and so finds these.
        if (texel) wrap(base, "colorNode", (own) => texel.mul(own ?? TSL.materialColor));
        else Object.assign(base, { setupDiffuseColor: refuseNodes });
        base.needsUpdate = true;
        return base;
    }

    return {
        atlas, texture, lookup, material,
        materials(base) {
            const solid = material(base), copy = solid.clone();
            for (const member of ["onBeforeCompile", "customProgramCacheKey", "colorNode"]) {
                if (member in solid) copy[member] = solid[member];
            }
            return [solid, Object.assign(material(copy), { transparent: true, depthWrite: false })];
        },
        geometry(blocks, { shade = true } = {}) {
            if (typeof blocks === "string") return geometryOf(atlas, [{ state: blocks, position: [0, 0, 0] }], shade);
            return geometryOf(atlas, [...blocks], shade);
        },
        setTime(seconds) {
            ticks.value = (seconds * 20) % atlas.cycleTicks();
        },
        dispose() {
            texture.dispose();
            lookup.dispose();
            nodeLookup.dispose();
        },
    };
}
