// Draws a texture as a floor: repeated, and running away to the horizon under the filter that it was baked for.
/** @import { Bake, Texture } from "./types" */
import { familyOf } from "./bake.js";
import { editTexels, frameTexels, isAnimated, levelFor, paintFrame, picture, resetCanvas } from "./pictures.js";
import { el } from "./dom.js";

/** @param {Bake} bake @param {Texture} texture */
export function tiledPicture(bake, texture) {
    const level = levelFor(bake, texture, 64);
    return picture("tile", "tiled 3 by 3", isAnimated(texture), (canvas, ticks) => {
        const frame = paintFrame(el("canvas"), bake, texture, level, ticks).canvas;
        const context = resetCanvas(canvas, 3 * level.width, 3 * level.height);
        context.fillStyle = context.createPattern(frame, "repeat") ?? "";
        context.fillRect(0, 0, canvas.width, canvas.height);
    });
}

/** Adds a share of the texel at `u`, `v` to `sum`.
 * @param {number[]} sum @param {ImageData} image @param {number} u @param {number} v @param {number} share
 * @param {boolean} smooth */
function addSample(sum, { data, width, height }, u, v, share, smooth) {
    const [x, y] = [u * width - (smooth ? 0.5 : 0), v * height - (smooth ? 0.5 : 0)];
    const [left, top] = [Math.floor(x), Math.floor(y)];
    for (let tap = 0; tap < (smooth ? 4 : 1); ++tap) {
        const [column, row] = [left + (tap & 1), top + (tap >> 1)];
        const weight = smooth ? (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) : 1;
        const at = 4 * ((row % height) * width + (column % width));
        for (let channel = 0; channel < 4; ++channel) sum[channel] += share * weight * data[at + channel];
    }
}

/** @param {Bake} bake @param {Texture} texture */
export function farPicture(bake, texture) {
    const [width, height, nearestWidth, horizon] = [384, 192, 128, 40];
    const { filter } = bake.layout;
    const { levels: held } = familyOf(bake, texture);
    const levels = held.slice(held.indexOf(levelFor(bake, texture, nearestWidth)));
    return picture("tile far", "far view", isAnimated(texture), (canvas, ticks) => {
        const images = levels.map((level) => frameTexels(bake, texture, level, ticks));
        editTexels(resetCanvas(canvas, width, height), (bytes) => {
            for (let y = 0; y < height; ++y) {
                // One pixel spans this many tiles, across and into the distance.
                const across = (height + horizon) / (y + horizon) / nearestWidth;
                const along = (across * width) / 2 / (y + horizon);
                const reach = Math.log2(Math.max(across * levels[0].width, along * levels[0].height));
                const exact = Math.min(Math.max(reach, 0), levels.length - 1);
                const level = filter.endsWith("linear") ? exact : Math.round(exact);
                const smooth = filter.startsWith("linear") && reach > 0;
                for (let x = 0; x < width; ++x) {
                    const [u, v] = [64 + (x - width / 2) * across, 64 - along * (y + horizon)];
                    const sum = [0, 0, 0, 0];
                    addSample(sum, images[Math.floor(level)], u, v, 1 - (level % 1), smooth);
                    if (level % 1 > 0) addSample(sum, images[Math.ceil(level)], u, v, level % 1, smooth);
                    if (texture.alpha === "cutout") sum[3] = Math.round(sum[3]) >= 255 * texture.alphaCutoff ? 255 : 0;
                    bytes.set(sum, 4 * (y * width + x));
                }
            }
        });
    });
}
