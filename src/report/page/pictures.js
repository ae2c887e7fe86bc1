// Makes canvases that show tiles. Each is painted when it scrolls into sight, and if animated, again on every tick.
/** @import { Bake, Level, Texture } from "./types" */
import { selectFrame } from "../../loaders/js/selection.js";
import { familyOf } from "./bake.js";
import { el } from "./dom.js";

export const ticksPerSecond = 20;
const paintMilliseconds = 12;

/** @type {WeakMap<Element, { paint: (ticks: number) => void, animated: boolean }>} */
const painters = new WeakMap();
/** @type {Set<Element>} */
const playing = new Set();
/** @type {Set<Element>} */
const watched = new Set();
/** These are in sight and need painting. The first has waited longest. @type {Set<Element>} */
const waiting = new Set();
export const clock = { ticks: 0, paused: false };

const visibility = new IntersectionObserver(
    (entries) => {
        for (const { target, isIntersecting } of entries) {
            if (isIntersecting) waiting.add(target);
            else waiting.delete(target);
            if (isIntersecting && painters.get(target)?.animated) playing.add(target);
            else playing.delete(target);
        }
        paintWaiting();
    },
    { rootMargin: "200px" },
);

/** @param {Element} canvas */
export function repaint(canvas) {
    painters.get(canvas)?.paint(Math.floor(clock.ticks));
}

/** Paints only as many canvases as fit into one frame, so that typing and scrolling never wait for pictures. */
function paintWaiting() {
    const until = performance.now() + paintMilliseconds;
    for (const canvas of waiting) {
        waiting.delete(canvas);
        repaint(canvas);
        if (performance.now() > until) break;
    }
}

/** Lets go of the canvases that have left the page. */
export function sweepPictures() {
    for (const canvas of watched) {
        if (canvas.isConnected) continue;
        visibility.unobserve(canvas);
        watched.delete(canvas);
        playing.delete(canvas);
        waiting.delete(canvas);
    }
}

/** Plays the animations in real time, so a slow machine drops frames and keeps the speed. */
export function runClock() {
    let last = performance.now();
    const advance = () => {
        const now = performance.now();
        const before = Math.floor(clock.ticks);
        if (!clock.paused) clock.ticks += ((now - last) / 1000) * ticksPerSecond;
        last = now;
        if (Math.floor(clock.ticks) !== before) playing.forEach((canvas) => waiting.add(canvas));
        paintWaiting();
        requestAnimationFrame(advance);
    };
    advance();
}

/** Resizes and clears a canvas. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function resetCanvas(canvas, width, height) {
    Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    context.imageSmoothingEnabled = false;
    return context;
}

/**
 * @param {string} className @param {string} label @param {boolean} animated
 * @param {(canvas: HTMLCanvasElement, ticks: number) => void} paint
 */
export function picture(className, label, animated, paint) {
    const canvas = el("canvas", { class: className, role: "img", "aria-label": label, width: "1", height: "1" });
    painters.set(canvas, { paint: (ticks) => paint(canvas, ticks), animated });
    watched.add(canvas);
    visibility.observe(canvas);
    return canvas;
}

/**
 * Copies a tile, with `margin` texels of its gutter, into the rectangle `into`, or else to 0, 0 at its own size.
 * @param {CanvasRenderingContext2D} context @param {Bake} bake @param {Level} level @param {string} plane
 * @param {number} tile @param {[number, number, number, number]} [into]
 */
export function drawTile(context, bake, level, plane, tile, margin = 0, into) {
    const { index } = bake.places[tile];
    const cell = index % level.cellsPerSheet;
    const left = (cell % level.columns) * (level.width + 2 * level.gutter) + level.gutter - margin;
    const top = Math.floor(cell / level.columns) * (level.height + 2 * level.gutter) + level.gutter - margin;
    const [width, height] = [level.width + 2 * margin, level.height + 2 * margin];
    const sheet = level.sheets[plane][Math.floor(index / level.cellsPerSheet)];
    context.drawImage(sheet, left, top, width, height, ...(into ?? [0, 0, width, height]));
}

/** @param {Texture} texture */
export function isAnimated(texture) {
    return texture.steps.length > 1;
}

/**
 * Fills a canvas with what a texture shows at one moment.
 * @param {HTMLCanvasElement} canvas @param {Bake} bake @param {Texture} texture @param {Level} level
 * @param {number} ticks
 */
export function paintFrame(canvas, bake, texture, level, ticks, plane = "color") {
    const context = resetCanvas(canvas, level.width, level.height);
    const { tile, nextTile, blend } = selectFrame(texture.steps, texture.interpolate, ticks);
    // As in the runtime's shader: colours fade, weighted by alpha, and material maps do not.
    const fade = plane === "color" ? blend : 0;
    context.save();
    context.globalAlpha = 1 - fade;
    drawTile(context, bake, level, plane, tile);
    if (fade > 0) {
        Object.assign(context, { globalAlpha: fade, globalCompositeOperation: "lighter" });
        drawTile(context, bake, level, plane, nextTile);
    }
    context.restore();
    return context;
}

export const scratchCanvas = el("canvas");

/** Returns the texels that paintFrame would paint.
 * @param {Bake} bake @param {Texture} texture @param {Level} level @param {number} ticks */
export function frameTexels(bake, texture, level, ticks, plane = "color") {
    return paintFrame(scratchCanvas, bake, texture, level, ticks, plane).getImageData(0, 0, level.width, level.height);
}

/**
 * Fills a canvas with what a filter that blends levels samples halfway from `near` to `far`.
 * @param {HTMLCanvasElement} canvas @param {Bake} bake @param {Texture} texture @param {Level} near
 * @param {Level} far @param {number} ticks @param {boolean} smooth
 */
export function paintBetween(canvas, bake, texture, near, far, ticks, smooth) {
    const scale = smooth && near.width <= 64 ? 4 : 1;
    const context = resetCanvas(canvas, scale * near.width, scale * near.height);
    Object.assign(context, { globalAlpha: 0.5, globalCompositeOperation: "lighter", imageSmoothingEnabled: smooth });
    for (const level of [near, far]) {
        const frame = paintFrame(el("canvas"), bake, texture, level, ticks).canvas;
        const repeated = /** @type {CanvasPattern} */ (context.createPattern(frame, "repeat"));
        repeated.setTransform(new DOMMatrix().scale(canvas.width / level.width, canvas.height / level.height));
        context.fillStyle = repeated;
        context.fillRect(0, 0, canvas.width, canvas.height);
    }
    return context;
}

/** Lets `change` rewrite a canvas's RGBA bytes.
 * @param {CanvasRenderingContext2D} context @param {(bytes: Uint8ClampedArray) => void} change */
export function editTexels(context, change) {
    const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    change(image.data);
    context.putImageData(image, 0, 0);
}

/** Makes each texel opaque or clear by its alpha, and returns the share that are opaque.
 * @param {CanvasRenderingContext2D} context @param {number} cutoff */
export function alphaTest(context, cutoff) {
    let drawn = 0;
    editTexels(context, (bytes) => {
        for (let i = 3; i < bytes.length; i += 4) {
            bytes[i] = bytes[i] / 255 >= cutoff ? 255 : 0;
            drawn += bytes[i] / 255;
        }
    });
    return drawn / (context.canvas.width * context.canvas.height);
}

/** Returns the smallest level that fills `side` CSS pixels.
 * @param {Bake} bake @param {Texture} texture @param {number} side */
export function levelFor(bake, texture, side) {
    const { levels } = familyOf(bake, texture);
    return levels.filter((level) => Math.max(level.width, level.height) >= side * devicePixelRatio).at(-1) ?? levels[0];
}

/** @param {Bake} bake @param {Texture} texture @param {Level} level */
export function texturePicture(bake, texture, level, plane = "color") {
    return picture("tile", texture.name, isAnimated(texture), (canvas, ticks) => {
        paintFrame(canvas, bake, texture, level, ticks, plane);
    });
}
