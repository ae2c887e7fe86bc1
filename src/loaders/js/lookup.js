// Builds the table that the shader's functions read. docs/reference/formats.md gives its layout.

export const LOOKUP_WIDTH = 1024;

/** @param {import("./manifest.js").Manifest} manifest */
export function lookupTable({ tables: { TEXT, STEP, VARI }, layout }) {
    const count = TEXT.count, firstStep = 2 + count, more = firstStep + STEP.count;
    const rects = layout.kind === "packed" ? layout.tiles : 0, firstList = more + 1 + rects;
    const used = firstList + (VARI.count ? count + VARI.count : 0);
    const table = new Uint32Array(4 * LOOKUP_WIDTH * Math.ceil(used / LOOKUP_WIDTH));
    /** @type {(texel: number, ...words: number[]) => void} */
    const put = (texel, ...words) => table.set(words, 4 * texel);

    const touchingLevels = layout.kind !== "layers" && layout.gutter === 0 ? layout.levels : 0;
    const page = layout.pageWidth() | (layout.pageHeight() << 16);
    put(0, layout.columns, layout.rows, layout.tileWidth, layout.tileHeight);
    put(1, layout.gutter, Number(layout.origin === "bottom-left"), count, more);
    put(more, page, touchingLevels, rects ? more + 1 : 0, VARI.count ? firstList : 0);
    for (let tile = 0; tile < rects; ++tile) {
        const rect = layout.tileRect(tile);
        put(more + 1 + tile, rect.x, rect.y, rect.page, rect.width | (rect.height << 16));
    }

    // Single words are read here, since decoding every record would take longer than a small upload.
    for (let id = 0, nextVariant = firstList + count; id < count; ++id) {
        const first = TEXT.word(id, "steps"), length = TEXT.word(id, "steps", 1);
        let start = 0;
        for (let index = 0; index < length; ++index) {
            const { tile, ticks } = STEP.at(first + index), next = STEP.at(first + ((index + 1) % length));
            put(firstStep + first + index, tile, next.tile, start, TEXT.word(id, "interpolate") ? ticks : 0);
            start += ticks;
        }
        put(2 + id, TEXT.word(id, "tile"), firstStep + first, length, start);

        if (TEXT.word(id, "variants", 1) === 0) continue;
        const list = nextVariant;
        let total = 0;
        for (const { texture, weight } of VARI.rows(TEXT.at(id).variants)) {
            total += weight;
            put(nextVariant++, texture, total);
        }
        put(firstList + id, list, total);
    }
    return table;
}
