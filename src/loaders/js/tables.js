// The records of a binary manifest, as docs/formats.md lists them, with what each field must keep to.
import { viewOf } from "./files.js";

export const NONE = 0xffffffff;

// In the order of their numbers.
export const ALPHAS = /** @type {const} */ (["opaque", "cutout", "translucent"]);
export const FACES = /** @type {const} */ (["east", "west", "top", "bottom", "south", "north"]);
export const MAPS = /** @type {const} */ (["color", "normal", "specular"]);
export const CONTAINERS = /** @type {const} */ (["ktx2", "png", "dds"]);
export const ENCODINGS = /** @type {const} */ (["rgba8", "bc7", "bc3", "astc"]);
export const FILTERS = /** @type {const} */ (["nearest-mipmap-nearest", "nearest-mipmap-linear",
    "linear-mipmap-linear"]);

/**
 * @typedef {object} Field
 * @property {"Uint8" | "Int32" | "Uint32" | "BigUint64" | "Float32" | "Float64"} type
 * @property {number} length
 * @property {"number" | "text" | "run"} kind
 * @property {string} target the table that it points into; "tiles" for a tile's number
 * @property {number} least
 * @property {number} most for a run, of its length
 * @property {boolean} optional it may also be NONE
 * @property {number} blank its default
 */
/** @typedef {{first: number, count: number}} Run */
/** @typedef {Record<string, any>} Row */

const SIZES = { Uint8: 1, Int32: 4, Uint32: 4, BigUint64: 8, Float32: 4, Float64: 8 };

/** @param {Partial<Field>} [unusual] @returns {Field} */
const field = (unusual) => ({
    type: "Uint32", length: 1, kind: "number", target: "", least: 0, most: NONE, optional: false, blank: 0, ...unusual,
});
/** @param {string} target */
const run = (target, least = 0, most = NONE) => field({ length: 2, kind: "run", target, least, most });
/** @param {string} names */
const numbers = (names) => Object.fromEntries(names.split(" ").map((name) => [name, field()]));

const WIDE = field({ type: "BigUint64" }), COLOR = field({ type: "Uint8", length: 4 });
const TEXT = field({ length: 2, kind: "text" }), CUTOFF = field({ type: "Float64", blank: 0.5 });
const TILE = field({ target: "tiles" }), TEXTURE = field({ target: "TEXT" }), WEIGHT = field({ least: 1, most: 65535 });
const PACK = field({ target: "PACK", optional: true, blank: NONE });
const MESSAGE = { code: TEXT, text: TEXT, file: TEXT, line: field(), texture: TEXTURE };

/** @type {Record<string, Record<string, Field>>} */
export const RECORDS = {
    LAYO: {
        ...numbers("kind tileWidth tileHeight gutter edge columns rows pages tiles levels origin"),
        ...numbers("requestedTileWidth requestedTileHeight filter"),
        alphaCutoff: CUTOFF, hash: WIDE, contentId: WIDE, animationMap: TEXT, methodId: WIDE,
        ...numbers("pageWidth pageHeight alignment"),
    },
    IMAG: { ...numbers("map container encoding zstd"), files: run("FILE", 1) },
    FILE: { name: TEXT },
    PACK: { name: TEXT, kind: TEXT, ...numbers("resolution textures tiles") },
    TEXT: {
        name: TEXT, path: TEXT, tile: TILE, alpha: field({ most: 2 }), uses: field(), pack: PACK, steps: run("STEP"),
        details: run("DETL"), meanColor: COLOR, mapTexel: COLOR, ...numbers("interpolate binaryCutouts"),
        alphaCutoff: CUTOFF, pixelHash: WIDE, rules: field({ length: 4 }), variants: run("VARI", 0, 1024),
    },
    TNAM: { index: TEXTURE },
    STEP: { tile: TILE, ticks: field({ least: 1 }) },
    DETL: { kind: TEXT, text: TEXT, pack: PACK },
    TILE: { texture: TEXTURE, step: field() },
    BLOK: {
        id: field(), name: TEXT, key: TEXT, model: TEXT, faces: field({ length: 6, target: "TEXT" }), all: TEXTURE,
        properties: run("PROP"), slots: run("SLOT"), values: run("PROP", 0, 1024), variants: run("PART"),
        parts: run("PART", 0, 512), tint: COLOR,
    },
    BNAM: { index: field({ target: "BLOK" }) },
    BKEY: { index: field({ target: "BLOK" }) },
    PROP: { key: TEXT, value: TEXT },
    NOTI: MESSAGE,
    PROB: MESSAGE,
    VARI: { texture: TEXTURE, weight: WEIGHT },
    SLOT: { name: TEXT, texture: TEXTURE },
    PART: { when: run("TEST"), choices: run("CHOI", 0, 1024) },
    TEST: numbers("value negated passed failed"),
    CHOI: { mesh: field({ target: "MESH" }), weight: WEIGHT },
    MESH: { shape: field({ target: "SHAP" }), ...numbers("covers passes"), textures: run("MTEX") },
    MTEX: { texture: TEXTURE },
    SHAP: { quads: run("QUAD", 0, 1 << 16) },
    QUAD: {
        positions: field({ type: "Float32", length: 12 }), uvs: field({ type: "Float32", length: 8 }), slot: field(),
        cull: field({ most: 5, optional: true }), facing: field({ most: 5 }), tint: field({ type: "Int32" }),
        ...numbers("shade occlusion light"),
    },
    RECT: numbers("page x y width height"),
};

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Records are decoded when first asked for. One that is out of range has the defaults. */
export class Table {
    /** @type {Map<number, Row>} */ #decoded = new Map();
    /** @type {Record<string, number>} */ #offsets = {};
    #size = 0;
    #strings;
    #view;

    /**
     * @param {Record<string, Field>} fields
     * @param {Uint8Array} data
     * @param {number} stride
     * @param {Uint8Array} strings
     */
    constructor(fields, data, stride, strings) {
        this.fields = fields;
        this.stride = stride;
        this.count = data.length / stride;
        this.#strings = strings;
        const blank = new Uint8Array(128);
        for (const [name, { type, length, blank: value }] of Object.entries(fields)) {
            if (value && type !== "BigUint64") viewOf(blank)[`set${type}`](this.#size, value, true);
            this.#offsets[name] = this.#size;
            this.#size += SIZES[type] * length;
        }
        // Another release's records are cut or filled to this one's size.
        const size = this.#size, whole = new Uint8Array((this.count + 1) * size);
        if (stride === size) whole.set(data);
        for (let index = stride === size ? this.count : 0; index <= this.count; ++index) {
            whole.set(blank.subarray(0, size), index * size);
            whole.set(data.subarray(index * stride, index * stride + Math.min(stride, size)), index * size);
        }
        this.#view = viewOf(whole);
    }

    /** @param {number} index @returns {Row} */
    at(index) {
        const kept = index >>> 0 === index && index < this.count ? index : this.count;
        let row = this.#decoded.get(kept);
        if (!row) {
            row = Object.fromEntries(Object.keys(this.fields).map((name) => [name, this.#value(kept, name)]));
            this.#decoded.set(kept, row);
        }
        return row;
    }

    /** @param {Run} run */
    rows({ first, count } = { first: 0, count: this.count }) {
        return Array.from({ length: count }, (_, index) => this.at(first + index));
    }

    /** @param {Run} run @param {number} index */
    within({ first, count }, index) {
        return this.at(index >= 0 && index < count ? first + index : -1);
    }

    /** One 32-bit word of a field, without decoding its record. @param {number} index @param {string} name */
    word(index, name, which = 0) {
        return this.#view.getUint32(index * this.#size + this.#offsets[name] + 4 * which, true);
    }

    /** @param {number} index @param {string} name */
    #value(index, name) {
        const { type, length, kind, optional } = this.fields[name];
        if (kind !== "number") {
            const first = this.word(index, name), count = this.word(index, name, 1);
            return kind === "run" ? { first, count } : utf8.decode(this.#strings.subarray(first, first + count));
        }
        const start = index * this.#size + this.#offsets[name];
        const values = Array.from({ length }, (_, at) => this.#view[`get${type}`](start + at * SIZES[type], true));
        return length > 1 ? Object.freeze(values) : optional && values[0] === NONE ? null : values[0];
    }
}
