// Checks a binary manifest once, by the rules of docs/reference/formats.md, so that no query has to.
import { failure, latin1Text, viewOf } from "./files.js";
import { Layout } from "./layout.js";
import { RECORDS } from "./records.js";
import { NONE, Table } from "./tables.js";
/** @import { File } from "./files.js" */
/** @import { Field, Row } from "./tables.js" */
/** @import { TexelRect } from "./types.js" */
/** @typedef {{tables: Record<string, Table>, layout: Layout, cycleTicks: number}} Manifest */

const VERSION = 2, MAX_PAGE_SIDE = 32768;

class Damaged extends Error {}

/** @param {boolean} holds @param {string} part */
function need(holds, part) {
    if (!holds) throw new Damaged(part);
}

/** @param {Uint8Array} data @param {number} count */
function findTables(data, count) {
    need(24 + 16 * count <= data.length, "directory");
    /** @type {Map<string, [Uint8Array, number]>} */
    const found = new Map();
    for (let at = 24; at < 24 + 16 * count; at += 16) {
        const tag = latin1Text(data.subarray(at, at + 4));
        if (found.has(tag) || !(Object.hasOwn(RECORDS, tag) || tag === "STRS")) continue;
        const [offset, records, stride] = [4, 8, 12].map((word) => viewOf(data).getUint32(at + word, true));
        need(stride !== 0 && offset + records * stride <= data.length, "directory");
        found.set(tag, [data.subarray(offset, offset + records * stride), stride]);
    }
    /** @type {(tag: string) => [Uint8Array, number]} */
    const place = (tag) => found.get(tag) ?? [new Uint8Array(), 1];
    const [strings, stride] = place("STRS");
    need(stride === 1, "directory");
    const tables = Object.entries(RECORDS).map(([tag, fields]) => [tag, new Table(fields, ...place(tag), strings)]);
    return { tables: /** @type {Record<string, Table>} */ (Object.fromEntries(tables)), strings };
}

/** @param {Row} r */
function isValidLayout(r) {
    const packed = r.kind === "packed", cells = r.columns * r.rows;
    const width = packed ? r.pageWidth : (r.tileWidth + 2 * r.gutter) * r.columns;
    const height = packed ? r.pageHeight : (r.tileHeight + 2 * r.gutter) * r.rows;
    const sides = [r.tileWidth, r.tileHeight, r.columns, r.rows];
    if (!r.kind || !r.edge || !r.origin) return false;
    if (sides.includes(0) || Math.max(...sides, width, height) > MAX_PAGE_SIDE) return false;
    if (r.tiles < 1 || r.tiles > 1 << 22) return false;
    if (packed ? r.pages > r.tiles : r.pages !== Math.ceil(r.tiles / cells)) return false;
    if (r.levels < 1 || r.levels > 16 || Math.max(width, height) >> (r.levels - 1) === 0) return false;
    const coarsest = 1 << (r.levels - 1);
    if (r.kind === "layers") return cells === 1 && r.gutter === 0;
    if (!packed) return (r.tileWidth | r.tileHeight | r.gutter) % coarsest === 0;
    const aligned = [coarsest, 4 * coarsest].includes(r.alignment) && (width | height) % r.alignment === 0;
    return aligned && cells === 1 && r.gutter % coarsest === 0 && r.gutter <= MAX_PAGE_SIDE;
}

/** @param {Row} r @param {Record<string, Table>} tables */
function packedRects(r, { RECT, IMAG }) {
    /** @type {(at: number, size: number, page: number) => boolean} */
    const fits = (at, size, page) =>
        at >= r.gutter && (at - r.gutter) % r.alignment === 0 && size > 0 && size <= page - at - r.gutter;
    need(RECT.stride >= 20 && RECT.count >= r.tiles, "RECT");
    const rects = /** @type {TexelRect[]} */ (RECT.rows({ first: 0, count: r.tiles }));
    for (const { page, x, y, width, height } of rects) {
        need(page < r.pages && fits(x, width, r.pageWidth) && fits(y, height, r.pageHeight), "RECT");
    }
    // Two tiles may not share a 4x4 block of a compressed image.
    need(r.alignment >> r.levels !== 0 || IMAG.rows().every((image) => image.encoding === "rgba8"), "RECT");
    return rects;
}

/**
 * @param {Table} table @param {string} name @param {Field} field
 * @param {Record<string, number>} counts @param {Uint8Array} strings
 */
function isValid(table, name, { type, length, target, least, most, optional }, counts, strings) {
    const isNumber = type !== "text" && type !== "run";
    if (isNumber && !target && least === 0 && most === NONE) return true;
    for (let index = 0; index < table.count; ++index) {
        if (isNumber) {
            for (let which = 0; which < length; ++which) {
                const number = table.word(index, name, which);
                const isInRange = number >= least && (target ? number < counts[target] : number <= most);
                if (!isInRange && !(optional && number === NONE)) return false;
            }
        } else {
            const size = table.word(index, name, 1), end = table.word(index, name) + size;
            if (type === "text" ? size !== 0 && strings[end] !== 0 : end > counts[target]) return false;
            if (size < least || size > most) return false;
        }
    }
    return true;
}

/** @type {(a: number, b: number) => number} */
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/** @param {Record<string, Table>} tables */
function commonCycle({ TEXT, STEP }) {
    let cycle = 1, step = 0, variants = 0;
    for (let id = 0; id < TEXT.count; ++id) {
        need(TEXT.word(id, "steps") === step, "counts");
        let loop = 0;
        for (const end = step + TEXT.word(id, "steps", 1); step < end; ++step) loop += STEP.word(step, "ticks");
        need(loop <= NONE, "animations");
        if (loop) cycle = Math.min((cycle / gcd(cycle, loop)) * loop, 1 << 20);
        variants += TEXT.word(id, "variants", 1);
    }
    return { cycle, variants };
}

/** @param {Uint8Array} data @param {number} tableCount @returns {Manifest} */
function read(data, tableCount) {
    const { tables, strings } = findTables(data, tableCount);
    const record = tables.LAYO.at(0);
    need(isValidLayout(record), "layout");
    const layout = new Layout(record, record.kind === "packed" ? packedRects(record, tables) : []);
    const counts = Object.fromEntries(Object.entries(tables).map(([tag, table]) => [tag, table.count]));
    counts.tiles = layout.tiles;
    for (const [tag, table] of Object.entries(tables)) {
        need(Object.entries(table.fields).every(([name, field]) => isValid(table, name, field, counts, strings)), tag);
    }
    need(counts.IMAG !== 0 && [0, layout.tiles].includes(counts.TILE) && counts.TEXT !== 0, "counts");
    need(counts.TEXT === counts.TNAM && counts.BLOK === counts.BNAM && counts.BLOK === counts.BKEY, "counts");
    const { cycle, variants } = commonCycle(tables);
    need(variants <= counts.VARI, "counts");
    return { tables, layout, cycleTicks: cycle };
}

/** @param {File} file */
export function readManifest({ label, data }) {
    const start = latin1Text(data.subarray(0, 256));
    if (/^(\xef\xbb\xbf)?\s*\{/.test(start)) {
        throw failure("needs_extras", label, "is the JSON manifest; open the .atlas file beside it");
    }
    if (!start.startsWith("ATLSBAKE")) {
        throw failure("malformed", label, "this is not an atlasbake manifest; give the .atlas file of a bake");
    }
    const [version, size, tables] = data.length < 24 ? [] : [8, 12, 16].map((at) => viewOf(data).getUint32(at, true));
    if (version > VERSION) {
        const cause = `the manifest has format version ${version} and this package reads up to ${VERSION}; update it`;
        throw failure("newer_version", label, cause);
    }
    if (size !== data.length) {
        throw failure("malformed", label, "the manifest is cut off or has the wrong length; bake or copy it again");
    }
    try {
        need(version !== 0, "directory");
        return read(data, tables);
    } catch (error) {
        if (!(error instanceof Damaged)) throw error;
        throw failure("malformed", label, `the manifest is damaged (${error.message}); bake it again`);
    }
}
