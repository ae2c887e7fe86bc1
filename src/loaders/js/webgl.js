// Loads an atlas into a WebGL2 context.
import { open } from "./atlas.js";
import { failure, labelOf } from "./files.js";
import { LOOKUP_WIDTH } from "./lookup.js";
import { openPixels } from "./pixels.js";
import { isSameTable, regionsOf, shapeOf } from "./regions.js";
import { FILTERS, MAPS } from "./tables.js";
/** @import * as Api from "./types.js" */

/** Each encoding has two GL formats. The first samples the stored values, and the second decodes sRGB. */
const FORMATS = { rgba8: [0x8058, 0x8c43], bc7: [0x8e8c, 0x8e8d], bc3: [0x83f3, 0x8c4f], astc: [0x93b0, 0x93d0] };

/** @type {typeof Api.minFilterFor} */
export const minFilterFor = (atlas) => [0x2700, 0x2702, 0x2703][FILTERS.indexOf(atlas.filter())];

/**
 * @param {WebGL2RenderingContext} gl @param {Api.Layout} layout @param {Api.Encoding} encoding
 * @param {Api.Options} options @param {string} label
 */
export function checkDevice(gl, layout, encoding, { maxTileSize = 0, srgb = false }, label) {
    if (!gl?.texImage3D || gl.isContextLost()) {
        throw failure("no_context", label, 'the context is lost or not WebGL2; pass what getContext("webgl2") gives');
    }
    const first = layout.levelForTileSize(maxTileSize), sides = [layout.pageWidth(first), layout.pageHeight(first)];
    const layers = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS), extent = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (layout.pages > layers) {
        const cause = `has ${layout.pages} layers and this device allows ${layers}`;
        throw failure("device_limit", label, `${cause}; bake with --layout grid`);
    }
    if (Math.max(...sides) > extent) {
        const cause = `has pages of ${Math.max(...sides)} texels and this device allows ${extent}`;
        throw failure("device_limit", label, `${cause}; bake with --max-extent ${extent}`);
    }
    if (encoding === "rgba8") return;
    const extension = {
        bc7: "EXT_texture_compression_bptc",
        bc3: `WEBGL_compressed_texture_s3tc${srgb ? "_srgb" : ""}`,
        astc: "WEBGL_compressed_texture_astc",
    }[encoding];
    if (!gl.getExtension(extension)) {
        const cause = `is encoded as ${encoding} and this device lacks ${extension}`;
        throw failure("unsupported_encoding", label, `${cause}; bake with another --encoding`);
    }
    checkBlocks(layout, encoding, first, label);
}

/** @param {Api.Layout} layout @param {Api.Encoding} encoding @param {number} first @param {string} label */
export function checkBlocks(layout, encoding, first, label) {
    const sides = [layout.pageWidth(first), layout.pageHeight(first)];
    if (!encoding.startsWith("bc") || sides.every((side) => side % 4 === 0)) return;
    const cause = `has ${encoding} pages of ${sides.join("x")}, and WebGL takes them only in multiples of 4`;
    throw failure("unsupported_encoding", label, `${cause}; bake with another --tile-size or --encoding`);
}

/** Runs `upload` with a plain unpack state, and then restores that state and the bindings.
 * @param {WebGL2RenderingContext} gl */
function uploading(gl, /** @type {() => void} */ upload) {
    const unpack = [gl.UNPACK_ALIGNMENT, gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT, gl.UNPACK_SKIP_ROWS,
        gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_IMAGES, gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL];
    const [buffer, flat, array, ...values] =
        [gl.PIXEL_UNPACK_BUFFER_BINDING, gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, ...unpack]
            .map((name) => gl.getParameter(name));
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    for (const name of unpack) gl.pixelStorei(name, name === gl.UNPACK_ALIGNMENT ? 4 : 0);
    try {
        upload();
    } finally {
        unpack.forEach((name, index) => gl.pixelStorei(name, values[index]));
        gl.bindTexture(gl.TEXTURE_2D, flat);
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, array);
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
    }
}

/** @type {typeof Api.load} */
export async function load(gl, source, options = {}) {
    /** @type {Map<string, WebGLTexture>} */ const textures = new Map();
    /** @type {Api.Atlas} */ let current;
    /** @type {Map<string, string>} A map has a shape here if its texture holds `current`. */ const shapes = new Map();
    /** @type {Uint32Array | undefined} */ let heldTable;

    /** @param {string} name @param {number} target @param {number[]} sampling the filters, wrap and last level */
    function bind(name, target, [minFilter, magFilter, wrap, lastLevel]) {
        const texture = textures.get(name) ?? gl.createTexture();
        textures.set(name, texture);
        gl.bindTexture(target, texture);
        gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, minFilter);
        gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, magFilter);
        gl.texParameteri(target, gl.TEXTURE_WRAP_S, wrap);
        gl.texParameteri(target, gl.TEXTURE_WRAP_T, wrap);
        gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, lastLevel);
    }

    /** @param {Api.Atlas} atlas @param {Api.MapKind} map @param {Api.Pixels} pixels */
    function fillMap(atlas, map, pixels) {
        const layout = atlas.layout(), first = layout.levelForTileSize(options.maxTileSize ?? 0);
        const filters = map === "specular" // its channels hold classes, which must not be mixed
            ? [gl.NEAREST_MIPMAP_NEAREST, gl.NEAREST]
            : [options.minFilter ?? minFilterFor(atlas), options.magFilter ?? gl.NEAREST];
        bind(map, gl.TEXTURE_2D_ARRAY, [...filters, options.wrap ?? gl.REPEAT, layout.levels - first - 1]);
        const format = FORMATS[pixels.encoding()][options.srgb && map === "color" ? 1 : 0];
        const shape = shapeOf(layout, pixels.encoding(), first), isKept = shapes.get(map) === shape;
        shapes.set(map, shape);
        const isPlain = pixels.encoding() === "rgba8", before = isKept ? current : undefined;
        for (const { level, x, y, page, width, height, pages, data } of regionsOf(atlas, pixels, first, before)) {
            const part = /** @type {const} */ ([gl.TEXTURE_2D_ARRAY, level - first, x, y, page, width, height, pages]);
            const whole = /** @type {const} */ ([gl.TEXTURE_2D_ARRAY, level - first, format, width, height, pages, 0]);
            if (isKept && isPlain) gl.texSubImage3D(...part, gl.RGBA, gl.UNSIGNED_BYTE, data);
            else if (isKept) gl.compressedTexSubImage3D(...part, format, data);
            else if (isPlain) gl.texImage3D(...whole, gl.RGBA, gl.UNSIGNED_BYTE, data);
            else gl.compressedTexImage3D(...whole, data);
        }
    }

    /** @param {Uint32Array} table */
    function fillLookup(table) {
        if (textures.has("lookup") && isSameTable(heldTable, table)) return;
        heldTable = table;
        bind("lookup", gl.TEXTURE_2D, [gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE, 0]);
        const rows = table.length / (4 * LOOKUP_WIDTH);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, LOOKUP_WIDTH, rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, table);
    }

    /** @param {string[]} kept */
    function deleteAllBut(...kept) {
        for (const [name, texture] of textures) {
            if (kept.includes(name)) continue;
            gl.deleteTexture(texture);
            textures.delete(name);
            shapes.delete(name);
        }
    }

    /** @param {Api.Source} from */
    async function reload(from) {
        const atlas = await open(from), maps = MAPS.filter((map) => map === "color" || atlas.hasMap(map));
        const pixels = await Promise.all(maps.map((map) => openPixels(atlas, from, { ...options, map })));
        checkDevice(gl, atlas.layout(), pixels[0].encoding(), options, labelOf(from));
        for (let held = 0; held < 8 && gl.getError(); ++held);
        uploading(gl, () => {
            maps.forEach((map, index) => fillMap(atlas, map, pixels[index]));
            fillLookup(atlas.lookupTable());
        });
        const error = gl.getError();
        if (error) {
            shapes.clear();
            heldTable = undefined;
        }
        if (error && !current) deleteAllBut();
        if (error === gl.OUT_OF_MEMORY) {
            throw failure("out_of_memory", labelOf(from), "the device has no room; set maxTileSize");
        } else if (error) {
            const cause = `the upload failed with GL error ${error}; check the filters and wrap in the options`;
            throw failure("gl_failure", labelOf(from), cause);
        }
        deleteAllBut("lookup", ...maps);
        current = atlas;
    }

    await reload(source);
    return {
        atlas: () => current,
        texture: (map = "color") => textures.get(map) ?? null,
        lookupTexture: () => textures.get("lookup") ?? null,
        firstLevel: () => current.layout().levelForTileSize(options.maxTileSize ?? 0),
        reload,
        reset: () => deleteAllBut(),
    };
}
