// Shows the atlas's pages, cell by cell as the GPU holds them.
/** @import { Bake, View } from "./types" */
import { go, linkTo } from "./address.js";
import { levelSize, reductionNote } from "./bake.js";
import { breakable, counted, el, fill, onArrowKeys, query } from "./dom.js";
import { drawTile, resetCanvas } from "./pictures.js";
import { addressChoice, showView } from "./shell.js";

/**
 * A spread is what the tab shows at once: one page, or some layers side by side. Its units are texels of level 0.
 * @typedef {{ tile: number, x: number, y: number, width: number, height: number }} Cell
 * @typedef {{ title: string, width: number, height: number, cells: Cell[] }} Spread
 */

/** @param {Bake} bake @returns {Spread[]} */
function spreadsOf({ layout, rects }) {
    const { gutter, kind, tiles } = layout;
    const [width, height] = [layout.tileWidth + 2 * gutter, layout.tileHeight + 2 * gutter];
    const [columns, capacity] = kind === "layers" ? [16, 256] : [layout.columns, layout.columns * layout.rows];
    const count = kind === "layers" ? Math.ceil(tiles / capacity) : layout.pages;
    const spreads = Array.from({ length: count }, () => /** @type {Cell[]} */ ([]));
    for (let tile = 0; tile < tiles; ++tile) {
        const at = tile % capacity;
        const rect = rects?.[tile];
        spreads[rect?.page ?? Math.floor(tile / capacity)].push(rect
            ? { tile, x: rect.x - gutter, y: rect.y - gutter, width: rect.width + 2 * gutter,
                height: rect.height + 2 * gutter }
            : { tile, x: (at % columns) * width, y: Math.floor(at / columns) * height, width, height });
    }
    return spreads.map((cells, index) => kind === "layers"
        ? { title: `${cells[0].tile} to ${cells[0].tile + cells.length - 1}`, cells, width: columns * width,
            height: Math.ceil(cells.length / columns) * height }
        : { title: String(index), cells, width: layout.pageWidth, height: layout.pageHeight });
}

/** @param {Bake} bake @param {Spread} spread @param {number} index @param {string} plane @param {boolean} tinted */
function spreadCanvas(bake, spread, index, plane, tinted) {
    /** @param {number} tile */
    const levelOf = (tile) => bake.places[tile].family.levels.find((level) => level.index >= index);
    const sample = levelOf(0);
    const isUniform = sample && !bake.rects;
    const across = isUniform ? (sample.width + 2 * sample.gutter) / spread.cells[0].width : 2 ** -index;
    const down = isUniform ? (sample.height + 2 * sample.gutter) / spread.cells[0].height : 2 ** -index;
    const context = resetCanvas(el("canvas"), Math.round(spread.width * across), Math.round(spread.height * down));
    context.fillStyle = "rgb(0 200 255 / 45%)";
    context.scale(across, down);
    const { gutter } = bake.layout;
    for (const { tile, x, y, width, height } of spread.cells) {
        const level = levelOf(tile);
        if (level) drawTile(context, bake, level, plane, tile, level.gutter, [x, y, width, height]);
        if (!tinted) continue;
        context.beginPath();
        context.rect(x, y, width, height);
        context.rect(x + gutter, y + gutter, width - 2 * gutter, height - 2 * gutter);
        context.fill("evenodd");
    }
    return context.canvas;
}

/** Returns the nearest cell in a direction, or `from` if there is none.
 * @param {Cell[]} cells @param {Cell} from @param {number} right @param {number} down */
function cellBeside(cells, from, right, down) {
    /** @param {Cell} cell */
    const cost = ({ x, y }) => {
        const [ahead, aside] = [(x - from.x) * right + (y - from.y) * down, (x - from.x) * down + (y - from.y) * right];
        return ahead > 0 ? ahead + 2 * Math.abs(aside) : Infinity;
    };
    return cells.reduce((best, cell) => (cost(cell) < cost(best) ? cell : best), from);
}

/** Lets the pointer or the arrow keys pick a cell.
 * @param {Bake} bake @param {Spread} spread @param {HTMLCanvasElement} canvas @param {HTMLElement} status
 * @param {{ tile: number }} place */
function cellPicker(bake, spread, canvas, status, place) {
    const cursor = el("div", { class: "cursor" });
    const label = "Tiles. The arrow keys move, and Enter opens.";
    const board = el("div", { class: "board", tabindex: "0", role: "application", "aria-label": label });
    board.append(canvas, cursor);
    let cell = spread.cells.find(({ tile }) => tile === place.tile) ?? spread.cells[0];
    const owners = () => bake.texturesByTile.get(cell.tile) ?? [bake.textures[0]];
    const open = () => go(linkTo("texture", owners()[0].name));
    /** @param {Cell | undefined} next */
    const moveTo = (next) => {
        if (!next) return false;
        place.tile = (cell = next).tile;
        Object.assign(cursor.style, {
            left: `${(100 * cell.x) / spread.width}%`,
            top: `${(100 * cell.y) / spread.height}%`,
            width: `${(100 * cell.width) / spread.width}%`,
            height: `${(100 * cell.height) / spread.height}%`,
        });
        fill(status, breakable(`Tile ${cell.tile}: ${owners().slice(0, 20).map(({ name }) => name).join(", ")}`));
        return true;
    };
    /** @param {MouseEvent} event */
    const point = ({ offsetX, offsetY }) => {
        const [u, v] = [(offsetX / canvas.clientWidth) * spread.width, (offsetY / canvas.clientHeight) * spread.height];
        return moveTo(spread.cells.find((at) => u >= at.x && u < at.x + at.width && v >= at.y && v < at.y + at.height));
    };
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("click", (event) => point(event) && open());
    board.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.altKey || event.metaKey) return;
        event.preventDefault();
        open();
    });
    onArrowKeys(board, (right, down) => {
        moveTo(cellBeside(spread.cells, cell, right, down));
        cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    moveTo(cell);
    return board;
}

/** Runs `change`, and scrolls so that the same point stays in the middle. @param {() => void} change */
function keepingPlace(change) {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = query(".viewport");
    change();
    const now = query(".viewport");
    now.scrollTo(((scrollLeft + clientWidth / 2) / scrollWidth) * now.scrollWidth - now.clientWidth / 2,
        ((scrollTop + clientHeight / 2) / scrollHeight) * now.scrollHeight - now.clientHeight / 2);
}

/** @param {Bake} bake @returns {View} */
export function pagesView(bake) {
    const { layout, families, rects } = bake;
    const spreads = spreadsOf(bake);
    const levels = families[0].levels.filter(({ index }, rank, all) =>
        !rects || rank + 1 === all.length || Math.max(layout.pageWidth, layout.pageHeight) >> index <= 4096);
    const place = { tile: 0 };
    /** @param {string} label @param {string[]} options */
    const control = (label, options) => addressChoice(label, options, () => keepingPlace(showView));
    return {
        name: "Pages",
        count: layout.pages,
        searchable: false,
        render() {
            const spread = control(layout.kind === "layers" ? "Layers" : "Page", spreads.map(({ title }) => title));
            const level = control("Level", levels.map(({ index }) =>
                rects ? String(index) : `${index} (${levelSize(bake, families[0], index)})`));
            const planes = Object.keys(levels[0].sheets);
            const plane = control("Map", planes);
            const gutters = control("Gutters", layout.gutter > 0 ? ["as baked", "tinted"] : []);
            const zoom = control("Zoom", ["fit", "2×", "4×", "8×"]);
            const { index } = levels[level.index];

            const canvas = spreadCanvas(bake, spreads[spread.index], index, planes[plane.index], gutters.index > 0);
            const status = el("p", { class: "status", role: "status" });
            const board = cellPicker(bake, spreads[spread.index], canvas, status, place);
            board.style.width = `calc(min(100%, ${(70 * canvas.width) / canvas.height}vh) * ${2 ** zoom.index})`;
            const cells = counted(spreads[spread.index].cells.length, "cell");
            const about = layout.kind === "layers"
                ? "Each tile is a layer of its own, so none needs a gutter."
                : `At level ${index}, each of ${cells} has a ${layout.edge} gutter of ${layout.gutter >> index} px.`;
            return [
                el("div", { class: "controls" }, [spread, level, plane, gutters, zoom].map(({ element }) => element)),
                reductionNote(bake),
                el("div", { class: "panel" }, el("div", { class: "viewport" }, board), status),
                el("p", { class: "hint" }, about),
            ];
        },
    };
}
