// The view of the atlas's pages, cell by cell as the GPU holds them.
/** @import { Bake, View } from "./types" */
import { levelSize, reductionNote } from "./bake.js";
import { arrowStep, choice, el } from "./dom.js";
import { blank, drawTile } from "./pictures.js";
import { linkTo, refresh } from "./shell.js";

/**
 * What is on show at once: one page of a grid, or a run of layers laid side by side.
 * @typedef {{ title: string, first: number, count: number, columns: number, rows: number }} Spread
 */

/** @param {Bake} bake @returns {Spread[]} */
function spreadsOf({ layout }) {
    const isGrid = layout.kind === "grid";
    const capacity = isGrid ? layout.columns * layout.rows : 256;
    return Array.from({ length: Math.ceil(layout.tiles / capacity) }, (_, index) => {
        const first = index * capacity;
        const count = Math.min(capacity, layout.tiles - first);
        return isGrid
            ? { title: String(index), first, count, columns: layout.columns, rows: layout.rows }
            : { title: `${first} to ${first + count - 1}`, first, count, columns: 16, rows: Math.ceil(count / 16) };
    });
}

/** @param {Spread} spread @param {Bake["levels"][0]} level @param {string} plane @param {boolean} markGutters */
function spreadCanvas(spread, level, plane, markGutters) {
    const { width, height, gutter } = level;
    const [across, down] = [width + 2 * gutter, height + 2 * gutter];
    const context = blank(el("canvas"), spread.columns * across, spread.rows * down);
    context.fillStyle = "rgb(0 200 255 / 45%)";
    for (let cell = 0; cell < spread.count; ++cell) {
        const [x, y] = [(cell % spread.columns) * across, Math.floor(cell / spread.columns) * down];
        drawTile(context, level, plane, spread.first + cell, x, y, gutter);
        if (!markGutters) continue;
        context.beginPath();
        context.rect(x, y, across, down);
        context.rect(x + gutter, y + gutter, width, height);
        context.fill("evenodd");
    }
    return context.canvas;
}

/** Lets the pointer or the arrow keys pick a cell.
 * @param {Bake} bake @param {Spread} spread @param {HTMLCanvasElement} canvas @param {HTMLElement} status */
function cellPicker(bake, spread, canvas, status) {
    const { columns, rows } = spread;
    const cursor = el("div", { class: "cursor" });
    const label = "Tiles. The arrow keys move, and Enter opens.";
    const board = el("div", { class: "board", tabindex: "0", role: "application", "aria-label": label });
    board.append(canvas, cursor);
    let cell = 0;
    const owners = () => bake.texturesByTile.get(spread.first + cell) ?? [bake.textures[0]];
    const open = () => (location.hash = linkTo("texture", owners()[0].name));
    /** @param {number} next */
    const moveTo = (next) => {
        if (next < 0 || next >= spread.count) return false;
        cell = next;
        Object.assign(cursor.style, {
            left: `${(100 * (cell % columns)) / columns}%`,
            top: `${(100 * Math.floor(cell / columns)) / rows}%`,
            width: `${100 / columns}%`,
            height: `${100 / rows}%`,
        });
        status.textContent = `Tile ${spread.first + cell}: ${owners().slice(0, 20).map(({ name }) => name).join(", ")}`;
        return true;
    };
    /** @param {MouseEvent} event */
    const point = (event) => {
        const column = Math.min(columns - 1, Math.floor((event.offsetX / canvas.clientWidth) * columns));
        return moveTo(Math.floor((event.offsetY / canvas.clientHeight) * rows) * columns + column);
    };
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("click", (event) => point(event) && open());
    board.addEventListener("keydown", (event) => {
        const step = arrowStep(event.key, columns);
        if (event.altKey || event.metaKey || (!step && event.key !== "Enter")) return;
        event.preventDefault();
        if (!step) open();
        else if (moveTo(cell + step)) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    moveTo(0);
    return board;
}

/** @param {Bake} bake @returns {View} */
export function pagesView(bake) {
    const { layout, levels } = bake;
    const spreads = spreadsOf(bake);
    const spread = choice(layout.kind === "grid" ? "Page" : "Layers", spreads.map(({ title }) => title), refresh);
    const level = choice("Level", levels.map(({ index }) => `${index} (${levelSize(bake, index)})`), refresh);
    const plane = choice("Map", Object.keys(levels[0].sheets), refresh);
    const gutters = choice("Gutters", layout.gutter > 0 ? ["as baked", "tinted"] : [], refresh);
    const zoom = choice("Zoom", ["fit", "2×", "4×", "8×"], refresh);
    const controls = [spread, level, plane, gutters, zoom].map(({ element }) => element);
    const about = layout.kind === "grid"
        ? `A page has ${layout.columns}×${layout.rows} cells, each with a ${layout.edge} gutter of ${layout.gutter} px.`
        : "Each tile is a layer of its own, so none needs a gutter.";
    return {
        name: "Pages",
        count: layout.pages,
        searchable: false,
        render() {
            const shown = spreads[spread.select.selectedIndex];
            const tinted = gutters.select.selectedIndex > 0;
            const canvas = spreadCanvas(shown, levels[level.select.selectedIndex], plane.select.value, tinted);
            const status = el("p", { class: "status", role: "status" });
            const board = cellPicker(bake, shown, canvas, status);
            const fit = `min(100%, ${(70 * canvas.width) / canvas.height}vh)`;
            board.style.width = `calc(${fit} * ${2 ** zoom.select.selectedIndex})`;
            return [
                el("div", { class: "controls" }, controls),
                reductionNote(bake),
                el("div", { class: "panel" }, status, el("div", { class: "viewport" }, board)),
                el("p", { class: "hint" }, about),
            ];
        },
    };
}
