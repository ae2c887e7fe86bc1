// Decodes the tables of a binary manifest, by the fields that records.js gives for each.
import { viewOf } from "./files.js";

export const NONE = 0xffffffff;
export const ALL_SIDES = 63;

// Each list is in the order of its enum's numbers in a manifest.
export const ALPHAS = /** @type {const} */ (["opaque", "cutout", "translucent"]);
export const FACES = /** @type {const} */ (["east", "west", "top", "bottom", "south", "north"]);
export const MAPS = /** @type {const} */ (["color", "normal", "specular"]);
export const FILTERS = /** @type {const} */ (["nearest-mipmap-nearest", "nearest-mipmap-linear",
    "linear-mipmap-linear"]);

/**
 * @typedef {object} Field
 * @property {keyof typeof TYPES} type
 * @property {number} length
 * @property {string[] | null} words lists an enum's values; a number past them is decoded as null
 * @property {string} target names the table that the field points into, or is "tiles" for a tile's number
 * @property {number} least
 * @property {number} most limits a number, or the length of a run
 * @property {boolean} optional lets the field be NONE, which is decoded as null
 * @property {number} blank is the value that the field has where a file lacks it
 */
/** @typedef {{first: number, count: number}} Run */
/** @typedef {Record<string, any>} Row */

/** Each type has its name in a DataView, and its size in bytes. */
const TYPES = /** @type {const} */ ({
    u8: ["Uint8", 1], i32: ["Int32", 4], u32: ["Uint32", 4], u64: ["BigUint64", 8], f32: ["Float32", 4],
    f64: ["Float64", 8], flag: ["Uint32", 4], text: ["Uint32", 8], run: ["Uint32", 8],
});

/** @type {Field} */
const PLAIN = { type: "u32", length: 1, words: null, target: "", least: 0, most: NONE, optional: false, blank: 0 };

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Records are decoded when first asked for. An index out of range gives a record of default values. */
export class Table {
    /** @type {Map<number, Row>} */ #decoded = new Map();
    /** @type {Record<string, number>} */ #offsets = {};
    #size = 0;
    #strings;
    #view;

    /**
     * @param {Record<string, Partial<Field>>} fields
     * @param {Uint8Array} data
     * @param {number} stride
     * @param {Uint8Array} strings
     */
    constructor(fields, data, stride, strings) {
        this.fields = Object.fromEntries(Object.entries(fields).map(([name, own]) => [name, { ...PLAIN, ...own }]));
        this.stride = stride;
        this.count = data.length / stride;
        this.#strings = strings;
        for (const [name, { type, length }] of Object.entries(this.fields)) {
            this.#offsets[name] = this.#size;
            this.#size += TYPES[type][1] * length;
        }
        const blank = new Uint8Array(this.#size);
        for (const [name, { type, blank: value }] of Object.entries(this.fields)) {
            if (value && type !== "u64") viewOf(blank)[`set${TYPES[type][0]}`](this.#offsets[name], value, true);
        }
        // Another release's records are cut or filled to this one's size.
        const size = this.#size, whole = new Uint8Array((this.count + 1) * size);
        if (stride === size) whole.set(data);
        for (let index = stride === size ? this.count : 0; index <= this.count; ++index) {
            whole.set(blank, index * size);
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

    /** Reads 32 bits of a field, without decoding its record. @param {number} index @param {string} name */
    word(index, name, which = 0) {
        return this.#view.getUint32(index * this.#size + this.#offsets[name] + 4 * which, true);
    }

    /** @param {number} index @param {string} name */
    #value(index, name) {
        const { type, length, words, optional } = this.fields[name];
        if (type === "run" || type === "text") {
            const first = this.word(index, name), count = this.word(index, name, 1);
            return type === "run" ? { first, count } : utf8.decode(this.#strings.subarray(first, first + count));
        }
        const start = index * this.#size + this.#offsets[name], [stored, size] = TYPES[type];
        const values = Array.from({ length }, (_, at) => this.#view[`get${stored}`](start + at * size, true));
        if (length > 1) return Object.freeze(values);
        if (words) return words[Number(values[0])] ?? null;
        return type === "flag" ? values[0] !== 0 : optional && values[0] === NONE ? null : values[0];
    }
}
