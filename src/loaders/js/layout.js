// Says where each tile is. A tile lies in a cell, cells fill pages, and the pages are the layers of a texture array.
/** @import * as Api from "./types.js" */

export class Layout {
    #width;
    #height;
    #alignment;
    #rects;

    /** @param {import("./tables.js").Row} r @param {Api.TexelRect[]} rects has a packed bake's tiles, with y down */
    constructor(r, rects) {
        this.kind = r.kind;
        this.edge = r.edge;
        this.origin = r.origin;
        this.tileWidth = r.tileWidth;
        this.tileHeight = r.tileHeight;
        this.gutter = r.gutter;
        this.columns = r.columns;
        this.rows = r.rows;
        this.pages = r.pages;
        this.tiles = r.tiles;
        this.levels = r.levels;
        this.requestedTileWidth = r.requestedTileWidth || r.tileWidth;
        this.requestedTileHeight = r.requestedTileHeight || r.tileHeight;
        this.alphaCutoff = r.alphaCutoff;
        this.hash = r.hash;
        this.#width = rects.length ? r.pageWidth : r.columns * (r.tileWidth + 2 * r.gutter);
        this.#height = rects.length ? r.pageHeight : r.rows * (r.tileHeight + 2 * r.gutter);
        this.#alignment = r.alignment;
        this.#rects = rects;
    }

    pageWidth(level = 0) {
        return Math.max(1, this.#width >> level);
    }

    pageHeight(level = 0) {
        return Math.max(1, this.#height >> level);
    }

    /** @param {Api.Encoding} encoding @param {number} level */
    pageBytes(encoding, level) {
        const width = this.pageWidth(level), height = this.pageHeight(level);
        return encoding === "rgba8" ? width * height * 4 : Math.ceil(width / 4) * Math.ceil(height / 4) * 16;
    }

    /** @param {Api.Encoding} encoding */
    bytes(encoding) {
        let total = 0;
        for (let level = 0; level < this.levels; ++level) total += this.pages * this.pageBytes(encoding, level);
        return total;
    }

    /** @param {number} tile */
    uv(tile) {
        const { page, x, y, width, height } = this.tileRect(tile), across = this.#width, down = this.#height;
        return { page, u0: x / across, v0: y / down, u1: (x + width) / across, v1: (y + height) / down };
    }

    /** @param {number} tile */
    tileRect(tile, level = 0) {
        if (this.kind === "packed") return this.#packedRect(tile, level, 0, 1);
        const { page, x, y, width, height } = this.cellRect(tile, level), margin = this.gutter >> level;
        return { page, x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin };
    }

    /** @param {number} tile */
    cellRect(tile, level = 0) {
        if (this.kind === "packed") return this.#packedRect(tile, level, this.gutter, this.#alignment);
        const cells = this.columns * this.rows, row = Math.floor((tile % cells) / this.columns);
        const width = this.pageWidth(level) / this.columns, height = this.pageHeight(level) / this.rows;
        const y = (this.origin === "top-left" ? row : this.rows - 1 - row) * height;
        return { page: Math.floor(tile / cells), x: (tile % this.columns) * width, y, width, height };
    }

    /** @param {number} maxSide */
    levelForTileSize(maxSide) {
        const side = Math.max(this.tileWidth, this.tileHeight);
        let level = 0;
        while (maxSide && level + 1 < this.levels && side >> level > maxSide) ++level;
        return level;
    }

    /** @param {number} tile @param {number} asked @param {number} margin @param {number} alignment */
    #packedRect(tile, asked, margin, alignment) {
        const rect = this.#rects[tile] ?? this.#rects[0], level = Math.min(asked, this.levels - 1);
        // A size that is no whole number of texels at this level is rounded up, into its padding.
        const [width, height] = [rect.width, rect.height].map((side) =>
            Math.ceil((Math.ceil((side + 2 * margin) / alignment) * alignment) / 2 ** level));
        const x = (rect.x - margin) >> level, top = (rect.y - margin) >> level;
        const y = this.origin === "top-left" ? top : this.pageHeight(level) - top - height;
        return { page: rect.page, x, y, width, height };
    }
}
