// Blocks in three dimensions. With no perspective every face is a parallelogram, which a 2D canvas can draw.
/** @import { Bake, Block } from "./types" */
import { blockTitle, faceTextures } from "./bake.js";
import { arrowStep, el } from "./dom.js";
import { alphaTest, blank, isAnimated, levelFor, paintFrame, picture, repaint } from "./pictures.js";

/**
 * x runs east, y up and z south, in a block from -1 to 1. A quad shows `rows` of its face's texture, from the bottom.
 * @typedef {[number, number, number]} Vector
 * @typedef {{ face: number, corner: Vector, across: Vector, down: Vector, light: number, rows?: number,
 *             twoSided?: boolean }} Quad
 */

/** @param {number} rows @returns {Quad[]} */
function box(rows) {
    const top = 2 * rows - 1;
    /** @type {Vector} */
    const down = [0, -2 * rows, 0];
    return [
        { face: 0, corner: [1, top, 1], across: [0, 0, -2], down, light: 0.66, rows },
        { face: 1, corner: [-1, top, -1], across: [0, 0, 2], down, light: 0.66, rows },
        { face: 2, corner: [-1, top, -1], across: [2, 0, 0], down: [0, 0, 2], light: 1 },
        { face: 3, corner: [-1, -1, 1], across: [2, 0, 0], down: [0, 0, -2], light: 0.55 },
        { face: 4, corner: [-1, top, 1], across: [2, 0, 0], down, light: 0.84, rows },
        { face: 5, corner: [1, top, -1], across: [-2, 0, 0], down, light: 0.84, rows },
    ];
}

/** Two upright planes through the middle, `reach` to each side. @param {number} reach @returns {Quad[]} */
function cross(reach) {
    return [
        { face: 4, corner: [-reach, 1, 0], across: [2 * reach, 0, 0], down: [0, -2, 0], light: 1, twoSided: true },
        { face: 0, corner: [0, 1, reach], across: [0, 0, -2 * reach], down: [0, -2, 0], light: 0.84, twoSided: true },
    ];
}

/** Models are the engine's, so their shapes are guessed from their names. @type {[RegExp, Quad[]][]} */
const shapesByModel = [
    [/plant|cross|crop|flower|sapling|fire|torch/i, cross(Math.SQRT2)],
    [/door|ladder|pane$/i, cross(1).slice(0, 1)],
    [/slab/i, box(1 / 2)],
    [/^(flat|snow)$|carpet|plate|rail/i, box(1 / 16)],
    [/^/, box(1)],
];

const faceCanvas = el("canvas");

/** To x right, y down and z toward the eye. @param {Vector} vector @param {{ yaw: number, pitch: number }} eye */
function project([x, y, z], { yaw, pitch }) {
    const near = x * Math.sin(yaw) + z * Math.cos(yaw);
    return {
        x: x * Math.cos(yaw) - z * Math.sin(yaw),
        y: near * Math.sin(pitch) - y * Math.cos(pitch),
        z: near * Math.cos(pitch) + y * Math.sin(pitch),
    };
}

/** The visible parts, farthest first. @param {Quad[]} quads @param {{ yaw: number, pitch: number }} eye */
function partsInSight(quads, eye) {
    const parts = quads.flatMap((quad) => {
        const [corner, across, down] = [quad.corner, quad.across, quad.down].map((vector) => project(vector, eye));
        if (!quad.twoSided && across.x * down.y <= across.y * down.x) return [];
        // The planes of a cross cut each other, so only their halves can be put in order.
        const spans = quad.twoSided ? [[0, 0.5], [0.5, 0.5]] : [[0, 1]];
        return spans.map(([start, width]) => {
            const depth = corner.z + across.z * (start + width / 2) + down.z / 2;
            return { quad, corner, across, down, start, width, depth };
        });
    });
    return parts.sort((a, b) => a.depth - b.depth);
}

/** @param {Bake} bake @param {Block} block @param {number} side in CSS pixels */
export function blockPicture(bake, block, side, eye = { yaw: Math.PI / 4, pitch: Math.PI / 6 }) {
    const textures = faceTextures(bake, block);
    const quads = shapesByModel.find(([pattern]) => pattern.test(block.model))?.[1] ?? [];
    const level = levelFor(bake, side);
    // Twice the size, and smoothed down by the browser: crisp texels with soft edges.
    const size = 2 * side;
    const scale = size / 3.5;

    return picture("block", blockTitle(block), textures.some(isAnimated), (canvas, ticks) => {
        const context = blank(canvas, size, size);
        for (const { quad, corner, across, down, start, width } of partsInSight(quads, eye)) {
            const texture = textures[quad.face];
            const face = paintFrame(faceCanvas, texture, level, ticks);
            if (texture.alpha === "cutout") alphaTest(face, texture.alphaCutoff);
            Object.assign(face, { globalCompositeOperation: "source-atop", globalAlpha: 1 - quad.light });
            face.fillRect(0, 0, level.width, level.height);

            context.setTransform(scale, 0, 0, scale, size / 2, size / 2);
            context.transform(across.x, across.y, down.x, down.y, corner.x, corner.y);
            const height = level.height * (quad.rows ?? 1);
            const [left, top] = [start * level.width, level.height - height];
            context.drawImage(faceCanvas, left, top, width * level.width, height, start, 0, width, 1);
        }
    });
}

/** A large block that turns by dragging or by the arrow keys. @param {Bake} bake @param {Block} block */
export function turntable(bake, block) {
    const eye = { yaw: Math.PI / 4, pitch: Math.PI / 6 };
    const canvas = blockPicture(bake, block, 256, eye);
    /** @param {number} right @param {number} down */
    const turn = (right, down) => {
        eye.yaw -= right;
        eye.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, eye.pitch + down));
        repaint(canvas);
    };
    canvas.tabIndex = 0;
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
        if (event.buttons) turn(event.movementX / 80, event.movementY / 80);
    });
    canvas.addEventListener("keydown", (event) => {
        const step = arrowStep(event.key, 2);
        if (!step || event.altKey || event.metaKey) return;
        event.preventDefault();
        const angle = (Math.sign(step) * Math.PI) / 12;
        if (Math.abs(step) === 1) turn(angle, 0);
        else turn(0, angle);
    });
    return canvas;
}
