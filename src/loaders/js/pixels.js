// Reads a bake's KTX2, DDS or PNG files into buffers, for icons, tools and any graphics API.
import { AtlasbakeError, bytesOf, failure, imageFile, latin1Text, viewOf } from "./files.js";
/** @import * as Api from "./types.js" */

const VULKAN = { rgba8: [37, 43], bc7: [145, 146], bc3: [137, 138], astc: [157, 158] };
const DXGI = { rgba8: [28, 29], bc7: [98, 99], bc3: [77, 78], astc: [0, 0] };

/**
 * Joins `count` pieces end to end, taking the first `size` bytes of each.
 * @type {(count: number, size: number, from: (index: number) => Uint8Array) => Uint8Array}
 */
function gather(count, size, from) {
    const whole = new Uint8Array(count * size);
    for (let index = 0; index < count; ++index) whole.set(from(index).subarray(0, size), index * size);
    return whole;
}

/**
 * Returns a function for each container, which checks the file against the manifest and gives its levels.
 * @param {import("./files.js").File} file @param {string} stamp @param {Api.Layout} layout
 * @param {Api.Encoding} encoding @param {Api.Decoders} decoders
 */
function readersOf({ label, data }, stamp, layout, encoding, decoders) {
    /** @param {boolean} holds @param {string} kind */
    function needIntact(holds, kind) {
        if (holds) return;
        throw failure("malformed", label, `is cut off, damaged or not a ${kind} file; bake or copy it again`);
    }

    /** Throws unless `holds` is true and the bake's stamp is among the `size` bytes from `at`.
     * @param {number} at @param {number} size @param {boolean} holds */
    function needSameBake(at, size, holds) {
        if (holds && latin1Text(data.subarray(at, at + size)).includes(stamp)) return;
        const cause = "comes from another bake than the manifest; bake again, and copy all of its files together";
        throw failure("mismatched", label, cause);
    }

    /** @param {number} width @param {number} height @param {number} pages @param {number} levels */
    function hasShape(width, height, pages, levels) {
        return width === layout.pageWidth() && height === layout.pageHeight() &&
            (pages || 1) === layout.pages && (levels || 1) === layout.levels;
    }

    /** @param {number[]} offsets */
    function words(...offsets) {
        return offsets.map((at) => viewOf(data).getUint32(at, true));
    }

    /** @param {number} level */
    function levelBytes(level) {
        return layout.pageBytes(encoding, level) * layout.pages;
    }

    /** @param {"zstd" | "png"} name @param {string} kind */
    function decoder(name, kind) {
        const decode = decoders[name];
        if (!decode) {
            const cause = `needs the option decoders.${name}; pass one, or bake a plain KTX2`;
            throw failure("needs_extras", label, cause);
        }
        return async (/** @type {Uint8Array} */ stored, /** @type {number} */ level) => {
            const result = await Promise.resolve(stored).then(decode).then(bytesOf, () => new Uint8Array());
            needIntact(result.length === levelBytes(level), kind);
            return result;
        };
    }

    async function ktx2() {
        needIntact(data.length >= 80 && latin1Text(data.subarray(0, 12)) === "\xabKTX 20\xbb\r\n\x1a\n", "KTX2");
        const [format, width, height, depth, pages, faces, count, scheme] = words(12, 20, 24, 28, 32, 36, 40, 44);
        const [keysAt, keysSize] = words(56, 60);
        needIntact(faces === 1 && depth === 0 && keysAt + keysSize <= data.length, "KTX2");
        const fits = hasShape(width, height, pages, count) && VULKAN[encoding].includes(format);
        needSameBake(keysAt, keysSize, fits && (scheme === 0 || scheme === 2));
        const decode = scheme ? decoder("zstd", "KTX2") : null;
        needIntact(80 + 24 * layout.levels <= data.length, "KTX2");
        const levels = [];
        for (let level = 0; level < layout.levels; ++level) {
            const entry = [80, 88, 96].map((word) => viewOf(data).getBigUint64(word + 24 * level, true));
            const [at, size, inflated] = entry.map(Number), stored = data.subarray(at, at + size);
            needIntact(at + size <= data.length && inflated === levelBytes(level), "KTX2");
            needIntact(decode ? Math.floor(inflated / 32768) <= size : inflated === size, "KTX2");
            levels.push(decode ? await decode(stored, level) : stored);
        }
        return levels;
    }

    function dds() {
        needIntact(data.length >= 148 && latin1Text(data.subarray(0, 4)) === "DDS ", "DDS");
        const [height, width, count, format, pages] = words(12, 16, 28, 128, 140);
        needSameBake(0, 148, hasShape(width, height, pages, count) && DXGI[encoding].includes(format));
        needIntact(148 + layout.bytes(encoding) <= data.length, "DDS");
        // DDS keeps a page's levels together, and GL wants a level's pages together.
        const chain = layout.bytes(encoding) / layout.pages, levels = [];
        for (let level = 0, start = 148; level < layout.levels; start += layout.pageBytes(encoding, level++)) {
            const size = layout.pageBytes(encoding, level);
            levels.push(gather(layout.pages, size, (page) => data.subarray(start + page * chain)));
        }
        return levels;
    }

    /** @param {number} level */
    async function png(level) {
        const decode = decoder("png", "PNG");
        needIntact(data.length >= 96 && latin1Text(data.subarray(0, 4)) === "\x89PNG", "PNG");
        needSameBake(0, 96, encoding === "rgba8");
        const width = layout.pageWidth(level), height = layout.pageHeight(level), rows = height * layout.pages;
        needIntact(viewOf(data).getUint32(16) === width && viewOf(data).getUint32(20) === rows, "PNG");
        const upright = await decode(data, level);
        if (layout.origin === "top-left") return upright;
        return gather(rows, 4 * width, (row) => upright.subarray((row + height - 1 - 2 * (row % height)) * 4 * width));
    }

    return { ktx2, dds, png };
}

/** @param {Api.Layout} layout @param {Api.Encoding} encoding @param {Uint8Array[]} levels @returns {Api.Pixels} */
function pixelsOf(layout, encoding, levels) {
    return {
        encoding: () => encoding,
        level: (level) => levels[level] ?? new Uint8Array(),
        copyTile(tile, level = 0) {
            if (encoding !== "rgba8") {
                const cause = "the pixels are compressed; add --image png, and set requireRgba8";
                throw new AtlasbakeError("unsupported_encoding", cause);
            }
            if (!(tile >= 0 && tile < layout.tiles && level >= 0 && level < layout.levels)) {
                const cause = `the atlas has ${layout.tiles} tiles and ${layout.levels} levels`;
                throw new AtlasbakeError("bad_argument", cause);
            }
            const { page, x, y, width, height } = layout.tileRect(tile, level);
            return gather(height, 4 * width, (index) => {
                const row = y + (layout.origin === "top-left" ? index : height - 1 - index);
                const texel = (page * layout.pageHeight(level) + row) * layout.pageWidth(level) + x;
                return levels[level].subarray(4 * texel);
            });
        },
    };
}

/** @type {typeof Api.openPixels} */
export async function openPixels(atlas, source, { map = "color", requireRgba8 = false, decoders = {} } = {}) {
    if (!atlas.hasMap(map)) throw new AtlasbakeError("bad_argument", "the atlas has no such map; bake with --maps");
    const usable = Array.from({ length: atlas.imageCount() }, (_, index) => ({ index, ...atlas.image(index) }))
        .filter((image) => image.map === map && (requireRgba8 ? image.encoding === "rgba8" : image.encoding));
    const [image] = ["ktx2", "dds", "png"].flatMap((kind) => usable.filter(({ container }) => container === kind));
    if (!image?.encoding) {
        const cause = "the bake has no image in a usable encoding; add --image png to it";
        throw failure("unsupported_encoding", atlas.imageFile(0), cause);
    }
    const { index, container, encoding } = image, layout = atlas.layout();
    const stamp = `atlasbake id ${atlas.contentId().toString(16).padStart(16, "0")}-${map[0]}`;
    const reader = async (file = 0) =>
        readersOf(await imageFile(source, atlas.imageFile(index, file)), stamp, layout, encoding, decoders);

    if (container !== "png") return pixelsOf(layout, encoding, await (await reader())[container ?? "ktx2"]());
    const levels = [];
    for (let level = 0; level < layout.levels; ++level) levels.push(await (await reader(level)).png(level));
    return pixelsOf(layout, encoding, levels);
}
