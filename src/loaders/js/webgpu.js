// Loads an atlas into a WebGPU device. webgpu-types.d.ts documents it.
import { open } from "./atlas.js";
import { failure, labelOf } from "./files.js";
import { LOOKUP_WIDTH } from "./lookup.js";
import { openPixels } from "./pixels.js";
import { isSameTable, regionsOf, shapeOf } from "./regions.js";
import { FILTERS, MAPS } from "./tables.js";
/** @import * as Api from "./types.js" */
/** @import * as Gpu from "./webgpu-types.js" */
/** @typedef {any} Handle stands for any WebGPU object, for which TypeScript 5 has no types of its own */
/** @typedef {{texture: Handle, view: Handle, shape: string}} Held */

export { wgsl } from "./wgsl.js";

const FORMATS = { rgba8: "rgba8unorm", bc7: "bc7-rgba-unorm", bc3: "bc3-rgba-unorm", astc: "astc-4x4-unorm" };
const FEATURES = { bc7: "texture-compression-bc", bc3: "texture-compression-bc", astc: "texture-compression-astc" };
const UNALIGNED = "texture-compression-unaligned";
const USAGE = 0x1 | 0x2 | 0x4; // COPY_SRC, COPY_DST and TEXTURE_BINDING, whose names are not global outside browsers

/** @param {Handle} adapter @returns {Gpu.DeviceDescriptor} */
export function deviceDescriptor({ features, limits: { maxTextureArrayLayers, maxTextureDimension2D } }) {
    return {
        requiredFeatures: [FEATURES.bc7, FEATURES.astc, UNALIGNED].filter((feature) => features.has(feature)),
        requiredLimits: { maxTextureArrayLayers, maxTextureDimension2D },
    };
}

/**
 * Throws unless the device can hold the image.
 * @param {Handle} device @param {Api.Layout} layout @param {Api.Encoding} encoding @param {number} first
 * @param {string} label
 */
export function checkDevice(device, layout, encoding, first, label) {
    if (!device?.createTexture || !device.queue) {
        throw failure("no_context", label, "the device is not WebGPU's; pass the result of adapter.requestDevice()");
    }
    const sides = [layout.pageWidth(first), layout.pageHeight(first)];
    const { maxTextureArrayLayers: layers, maxTextureDimension2D: extent } = device.limits;
    if (layout.pages > layers) {
        const cause = `has ${layout.pages} layers and this device's maxTextureArrayLayers is ${layers}`;
        throw failure("device_limit", label, `${cause}; raise it in requiredLimits, or bake with --layout grid`);
    }
    if (Math.max(...sides) > extent) {
        const cause = `has pages of ${Math.max(...sides)} texels and this device's maxTextureDimension2D is ${extent}`;
        const cure = `raise it in requiredLimits, or bake with --max-extent ${extent}`;
        throw failure("device_limit", label, `${cause}; ${cure}`);
    }
    if (encoding === "rgba8") return;
    if (!device.features.has(FEATURES[encoding])) {
        const cure = "list it in requiredFeatures, or bake with another --encoding";
        const cause = `is encoded as ${encoding} and this device lacks ${FEATURES[encoding]}`;
        throw failure("unsupported_encoding", label, `${cause}; ${cure}`);
    }
    if (sides.some((side) => side % 4 !== 0) && !device.features.has(UNALIGNED)) {
        const cure = "list it in requiredFeatures, or bake with a --tile-size that is a multiple of 4";
        const cause = `has ${encoding} pages of ${sides.join("x")}, which need ${UNALIGNED}`;
        throw failure("unsupported_encoding", label, `${cause}; ${cure}`);
    }
}

/** Runs `work`, and throws if the device reports an error for it.
 * @param {Handle} device @param {string} label @param {() => void} work */
async function checked(device, label, work) {
    device.pushErrorScope("validation");
    device.pushErrorScope("out-of-memory");
    let thrown;
    try {
        work();
    } catch (error) {
        thrown = error;
    }
    const [memory, invalid] = await Promise.all([device.popErrorScope(), device.popErrorScope()]);
    if (memory) throw failure("out_of_memory", label, "the device has no room; set maxTileSize");
    const error = thrown ?? invalid;
    if (error) throw failure("gl_failure", label, `${error.message}; check the sampler in the options`);
}

/** @param {Handle} device @param {Api.Source} source @param {Gpu.Options} options
 * @returns {Promise<Gpu.LoadedAtlas>} */
export async function load(device, source, options = {}) {
    /** @type {Map<string, Held>} */ let held = new Map();
    /** @type {Api.Atlas} */ let current;
    /** @type {Uint32Array | undefined} */ let table;
    /** @type {Handle} */ let sampler;
    /** @type {Handle} */ let dataSampler;
    /** @type {Promise<unknown>} */ let pending = Promise.resolve();
    /** @param {Api.Atlas} atlas */
    const firstLevel = (atlas) => atlas.layout().levelForTileSize(options.maxTileSize ?? 0);

    /** Returns the held texture of this name if it has this shape, or else a new one.
     * @param {string} name @param {string} shape @param {string} dimension @param {object} description */
    function textureFor(name, shape, dimension, description) {
        const old = held.get(name);
        if (old?.shape === shape) return old;
        const texture = device.createTexture(
            { label: `atlasbake ${name}`, usage: USAGE, textureBindingViewDimension: dimension, ...description });
        return { texture, view: texture.createView({ dimension }), shape };
    }

    /** @param {Api.Atlas} atlas @param {Api.MapKind} map @param {Api.Encoding} encoding */
    function mapTexture(atlas, map, encoding) {
        const layout = atlas.layout(), first = firstLevel(atlas);
        return textureFor(map, shapeOf(layout, encoding, first), "2d-array", {
            format: FORMATS[encoding] + (options.srgb && map === "color" ? "-srgb" : ""),
            size: [layout.pageWidth(first), layout.pageHeight(first), layout.pages],
            mipLevelCount: layout.levels - first,
        });
    }

    /** @param {Api.Atlas} atlas */
    function samplerFor(atlas) {
        const rank = FILTERS.indexOf(atlas.filter());
        return device.createSampler({
            addressModeU: "repeat", addressModeV: "repeat", magFilter: "nearest",
            minFilter: rank > 1 ? "linear" : "nearest", mipmapFilter: rank > 0 ? "linear" : "nearest",
            ...options.sampler,
        });
    }

    /** @param {Handle} texture @param {Api.Atlas} atlas @param {Api.Pixels} pixels @param {Api.Atlas} [before] */
    function fillMap(texture, atlas, pixels, before) {
        const first = firstLevel(atlas), block = pixels.encoding() === "rgba8" ? 1 : 4;
        for (const region of regionsOf(atlas, pixels, first, before)) {
            // WebGPU counts the whole of a partial block.
            const size = [Math.ceil(region.width / block) * block, region.rows * block, region.pages];
            const place = { texture, mipLevel: region.level - first, origin: [region.x, region.y, region.page] };
            const spacing = { bytesPerRow: region.rowBytes, rowsPerImage: region.rows };
            device.queue.writeTexture(place, region.data, spacing, size);
        }
    }

    /** @param {Map<string, Held>} textures @param {Map<string, Held>} kept */
    function destroyAllBut(textures, kept) {
        for (const [name, one] of textures) if (kept.get(name) !== one) one.texture.destroy();
    }

    /** @param {Api.Source} from */
    async function replace(from) {
        const atlas = await open(from), maps = MAPS.filter((map) => map === "color" || atlas.hasMap(map));
        const { decoders } = options, label = labelOf(from);
        const pixels = await Promise.all(maps.map((map) => openPixels(atlas, from, { decoders, map })));
        for (const image of pixels) checkDevice(device, atlas.layout(), image.encoding(), firstLevel(atlas), label);

        // All that can fail is made first, so that the old atlas is whole until the new one takes its place.
        const nextTable = atlas.lookupTable(), size = [LOOKUP_WIDTH, nextTable.length / (4 * LOOKUP_WIDTH)];
        /** @type {Map<string, Held>} */ const next = new Map();
        let nextSampler = sampler;
        await checked(device, label, () => {
            maps.forEach((map, index) => next.set(map, mapTexture(atlas, map, pixels[index].encoding())));
            next.set("lookup", textureFor("lookup", size.join(), "2d", { format: "rgba32uint", size }));
            if (current?.filter() !== atlas.filter()) nextSampler = samplerFor(atlas);
            dataSampler ??= device.createSampler({ addressModeU: "repeat", addressModeV: "repeat" });
        }).catch((error) => {
            destroyAllBut(next, held);
            throw error;
        });

        /** @param {string} name */
        const isKept = (name) => next.get(name) === held.get(name);
        maps.forEach((map, index) =>
            fillMap(next.get(map)?.texture, atlas, pixels[index], isKept(map) ? current : undefined));
        if (!isKept("lookup") || !isSameTable(table, nextTable)) {
            const { texture } = /** @type {Held} */ (next.get("lookup"));
            device.queue.writeTexture({ texture }, nextTable, { bytesPerRow: 16 * LOOKUP_WIDTH }, size);
        }
        const isReplaced = nextSampler !== sampler || ![...held.keys(), ...next.keys()].every(isKept);
        destroyAllBut(held, next);
        [held, current, table, sampler] = [next, atlas, nextTable, nextSampler];
        return isReplaced;
    }

    await replace(source);
    return {
        get atlas() { return current; },
        get texture() { return held.get("color")?.texture; },
        get view() { return held.get("color")?.view; },
        get lookupTexture() { return held.get("lookup")?.texture; },
        get lookupView() { return held.get("lookup")?.view; },
        get sampler() { return sampler; },
        get firstLevel() { return firstLevel(current); },
        map(kind) {
            const one = held.get(kind);
            return one ? { texture: one.texture, view: one.view, sampler: kind === "specular" ? dataSampler : sampler }
                : null;
        },
        reload(from) {
            // Reloads take turns, since each compares its bake with what the last one uploaded.
            const done = pending.then(() => replace(from));
            pending = done.catch(() => {});
            return done;
        },
        destroy() {
            destroyAllBut(held, new Map());
            held = new Map();
        },
    };
}
