// Lists the rectangles to copy to a device: a whole image, or only where it differs from another bake.
/** @import * as Api from "./types.js" */
/**
 * `data` holds `pages` rectangles, each of `rows` rows of texels or of 4x4 blocks, with no gaps.
 * @typedef {Api.TexelRect & {level: number, pages: number, data: Uint8Array, rowBytes: number, rows: number}} Region
 */

/** @param {Api.Atlas} atlas @param {number} tile */
function tileSignature(atlas, tile) {
    if (tile >= atlas.layout().tiles) return "";
    const { texture, step } = atlas.tileSource(tile);
    return [atlas.texture(texture).pixelHash, step, ...Object.values(atlas.layout().cellRect(tile))].join();
}

/** @param {Api.Atlas} atlas */
function tileSettings(atlas) {
    const layout = atlas.layout(), { kind, origin, edge, gutter, pages, levels } = layout;
    const shape = [layout.pageWidth(), layout.pageHeight(), pages, levels];
    return [atlas.methodId(), kind, origin, edge, gutter, shape].join();
}

/**
 * Returns the tiles in which two bakes differ, or null if the whole image is to be copied. Equal bakes give null too,
 * since an engine may reload to undo its own changes.
 * @param {Api.Atlas} before @param {Api.Atlas} after
 */
function changedTiles(before, after) {
    const isComparable = after.methodId() && tileSettings(before) === tileSettings(after);
    if (!isComparable || before.contentId() === after.contentId()) return null;
    const tiles = Array.from({ length: Math.max(before.layout().tiles, after.layout().tiles) }, (_, tile) => tile);
    const changed = tiles.filter((tile) => tileSignature(before, tile) !== tileSignature(after, tile));
    return 2 * changed.length > tiles.length ? null : changed;
}

/** Widens a span to whole blocks. WebGL takes a partial block only in a copy that crosses the whole level.
 * @param {number} start @param {number} length @param {number} extent @param {number} block */
function widenToBlocks(start, length, extent, block) {
    if (extent % block !== 0) return [0, extent];
    const first = start - (start % block);
    return [first, Math.min(extent, Math.ceil((start + length) / block) * block) - first];
}

/**
 * @param {Api.Atlas} atlas @param {Api.Pixels} pixels @param {number} firstLevel
 * @param {Api.Atlas} [before] what the device holds now, in the same encoding
 * @returns {Generator<Region>}
 */
export function* regionsOf(atlas, pixels, firstLevel, before) {
    const layout = atlas.layout(), [block, unit] = pixels.encoding() === "rgba8" ? [1, 4] : [4, 16];
    const changed = before && changedTiles(before, atlas);
    for (let level = firstLevel; level < layout.levels; ++level) {
        const across = layout.pageWidth(level), down = layout.pageHeight(level), whole = pixels.level(level);
        const pageRowBytes = Math.ceil(across / block) * unit, pageRows = Math.ceil(down / block);
        if (!changed) {
            yield { level, page: 0, pages: layout.pages, x: 0, y: 0, width: across, height: down, data: whole,
                rowBytes: pageRowBytes, rows: pageRows };
            continue;
        }
        // A cell that a tile has left is copied too, so that the device holds just what the file does.
        const cells = [before.layout(), layout].flatMap((of) =>
            changed.filter((tile) => tile < of.tiles).map((tile) => of.cellRect(tile, level)));
        const copied = new Set();
        for (const { page, ...cell } of cells) {
            const [x, width] = widenToBlocks(cell.x, cell.width, across, block);
            const [y, height] = widenToBlocks(cell.y, cell.height, down, block);
            const place = [page, x, y, width, height].join();
            if (copied.has(place)) continue;
            copied.add(place);
            const rowBytes = Math.ceil(width / block) * unit, rows = Math.ceil(height / block);
            const data = new Uint8Array(rowBytes * rows);
            for (let row = 0; row < rows; ++row) {
                const at = (page * pageRows + y / block + row) * pageRowBytes + (x / block) * unit;
                data.set(whole.subarray(at, at + rowBytes), row * rowBytes);
            }
            yield { level, page, pages: 1, x, y, width, height, data, rowBytes, rows };
        }
    }
}

/** Returns a key that two images share if a texture that holds one can hold the other.
 * @param {Api.Layout} layout @param {Api.Encoding} encoding @param {number} firstLevel */
export const shapeOf = (layout, encoding, firstLevel) =>
    [encoding, layout.pageWidth(), layout.pageHeight(), layout.pages, layout.levels, firstLevel].join();

/** @param {Uint32Array | undefined} before @param {Uint32Array} after */
export const isSameTable = (before, after) =>
    before?.length === after.length && before.every((word, at) => word === after[at]);
