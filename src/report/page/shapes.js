// Draws blocks and items from their quads. There is no perspective, so each quad is a parallelogram.
/** @import { Bake, Block, Item, Quad } from "./types" */
import { firstValues, selectParts } from "../../loaders/js/selection.js";
import { readAddress, setAddress } from "./address.js";
import { blockTitle, texturesOf } from "./bake.js";
import { onArrowKeys } from "./dom.js";
import { editTexels, frameTexels, isAnimated, levelFor, picture, repaint, resetCanvas } from "./pictures.js";

/** @typedef {{ yaw: number, pitch: number }} Eye in degrees */

/** A quad whose tint the mesh does not list gets `blockTint`.
 * @param {Bake} bake @param {number} mesh @param {number[]} [blockTint] @returns {Quad[]} */
export function quadsOfMesh({ meshes = [], shapes = [], textures }, mesh, blockTint) {
    const { shape, textures: ids = [], tints = [] } = meshes[mesh];
    return (shapes[shape].quads ?? []).map(({ tint = -1, ...quad }) => ({
        ...quad,
        texture: textures[ids[quad.slot] ?? 0],
        color: tint < 0 ? undefined : tints.find(({ index = 0 }) => index === tint)?.color ?? blockTint,
    }));
}

/** @param {Block} block @param {Map<string, string>} state */
export const partsOf = (block, state) => selectParts(block, (part) => part.when ?? [], state);

/** Weighted choices take the first. @param {Bake} bake @param {Block} block @param {Map<string, string>} state */
export function quadsOf(bake, block, state) {
    return partsOf(block, state).flatMap(({ choices }) => quadsOfMesh(bake, choices[0].mesh, block.tint));
}

/** @param {Block} block */
export function hasOwnShape(block) {
    return block.variants.length + block.parts.length > 0;
}

/** Returns the cube that stands in for a model that only the engine knows.
 * @param {Bake} bake @param {Block} block @returns {Quad[]} */
function plainCube(bake, block) {
    const corners = [
        "111 101 100 110", "010 000 001 011", "010 011 111 110", "001 000 100 101", "011 001 101 111",
        "110 100 000 010",
    ];
    return corners.map((face, index) => ({
        positions: face.split(" ").map((corner) => [...corner].map(Number)),
        uvs: [[0, 0], [0, 1], [1, 1], [1, 0]],
        texture: bake.textures[block.faces[index]],
    }));
}

/** Projects a point to pixels, with z toward the eye. @param {number[]} point @param {Eye} eye @param {number} size */
function project(point, eye, size) {
    const [x, y, z] = point.map((coordinate) => ((coordinate - 0.5) * size) / 1.75);
    const [yaw, pitch] = [eye.yaw, eye.pitch].map((degrees) => (degrees * Math.PI) / 180);
    const near = x * Math.sin(yaw) + z * Math.cos(yaw);
    return [
        size / 2 + x * Math.cos(yaw) - z * Math.sin(yaw),
        size / 2 + near * Math.sin(pitch) - y * Math.cos(pitch),
        near * Math.cos(pitch) + y * Math.sin(pitch),
    ];
}

/** @param {number[]} from @param {number[]} to */
const edge = (from, to) => to.map((coordinate, axis) => coordinate - from[axis]);

/** Returns the factors for red, green and blue that a quad's shade and tint give. @param {Quad} quad */
function lightOn({ positions, shade = true, color = [255, 255, 255] }) {
    const [a, b] = [edge(positions[0], positions[1]), edge(positions[0], positions[3])];
    const normal = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    const [x, y, z] = normal.map((part) => part ** 2 / Math.hypot(...normal) ** 2);
    const light = shade ? 0.66 * x + (normal[1] > 0 ? 1 : 0.55) * y + 0.84 * z : 1;
    return [0, 1, 2].map((channel) => (light * color[channel]) / 255);
}

/**
 * @param {Uint8ClampedArray} bytes @param {Float32Array} depths @param {number} size
 * @param {Quad} quad @param {number[][]} corners @param {ImageData} image @param {number[]} light
 */
function fillQuad(bytes, depths, size, { uvs, texture, twoSided }, corners, { data, width, height }, light) {
    const [down, across] = [edge(corners[0], corners[1]), edge(corners[0], corners[3])];
    const area = across[0] * down[1] - across[1] * down[0];
    if ((twoSided ? Math.abs(area) : area) < 1e-6) return;
    const [left, top, near] = corners[0];
    const [uvDown, uvAcross] = [edge(uvs[0], uvs[1]), edge(uvs[0], uvs[3])];
    const [[x0, x1], [y0, y1]] = [0, 1].map((axis) => {
        const all = corners.map((corner) => corner[axis]);
        return [Math.max(0, Math.floor(Math.min(...all))), Math.min(size, Math.max(...all))];
    });
    const least = texture.alpha === "cutout" ? 255 * texture.alphaCutoff : 1;
    for (let y = y0; y < y1; ++y) {
        for (let x = x0; x < x1; ++x) {
            // The sample is just off the pixel's middle, so that no edge runs through it and leaves a crack.
            const dx = x + 0.503 - left, dy = y + 0.507 - top;
            const s = (dx * down[1] - dy * down[0]) / area, t = (dy * across[0] - dx * across[1]) / area;
            const depth = near + s * across[2] + t * down[2];
            if (s < 0 || s >= 1 || t < 0 || t >= 1 || depth < depths[y * size + x] - 1e-3) continue;
            const column = Math.floor((uvs[0][0] + s * uvAcross[0] + t * uvDown[0] + 64) * width) % width;
            const row = Math.floor((uvs[0][1] + s * uvAcross[1] + t * uvDown[1] + 64) * height) % height;
            const from = 4 * (row * width + column), to = 4 * (y * size + x);
            if (data[from + 3] < least) continue;
            const over = texture.alpha === "translucent" ? data[from + 3] : 255;
            const under = bytes[to + 3] * (1 - over / 255);
            for (let channel = 0; channel < 3; ++channel) {
                const color = data[from + channel] * light[channel];
                bytes[to + channel] = (color * over + bytes[to + channel] * under) / (over + under);
            }
            bytes[to + 3] = over + under;
            if (over === 255) depths[y * size + x] = depth;
        }
    }
}

/** A pack's model is seen from the north west, since it faces north. A definition's block faces south.
 * @param {Block} block @returns {Eye} */
function firstEye(block) {
    return { yaw: block.key.includes(":") ? 225 : 45, pitch: 30 };
}

/**
 * Paints at twice the size and lets the browser scale it down, which gives crisp texels with soft edges.
 * @param {HTMLCanvasElement} canvas @param {Bake} bake @param {Quad[]} quads @param {number} side in CSS pixels
 * @param {number} ticks @param {(point: number[], size: number) => number[]} toPixels
 */
function paintQuads(canvas, bake, quads, side, ticks, toPixels) {
    const size = 2 * side;
    const placed = quads.map((quad) => {
        const corners = quad.positions.map((point) => toPixels(point, size));
        // Translucent quads come last, the farthest first. The rest keep their order, so overlays stay on top.
        const nearness = 4 * size + corners[0][2] + corners[2][2];
        return { quad, corners, turn: quad.texture.alpha === "translucent" ? nearness : 0 };
    });
    const images = new Map([...new Set(quads.map(({ texture }) => texture))].map(
        (texture) => [texture, frameTexels(bake, texture, levelFor(bake, texture, side), ticks)]));
    const depths = new Float32Array(size * size).fill(-Infinity);
    editTexels(resetCanvas(canvas, size, size), (bytes) => {
        for (const { quad, corners } of placed.sort((a, b) => a.turn - b.turn)) {
            const image = /** @type {ImageData} */ (images.get(quad.texture));
            fillQuad(bytes, depths, size, quad, corners, image, lightOn(quad));
        }
    });
}

/** @param {Bake} bake @param {Block} block @param {number} side in CSS pixels */
export function blockPicture(bake, block, side, eye = firstEye(block), state = firstValues(block.values)) {
    const animated = texturesOf(bake, block).some((id) => isAnimated(bake.textures[id]));
    return picture("block", blockTitle(block), animated, (canvas, ticks) => {
        const quads = hasOwnShape(block) ? quadsOf(bake, block, state) : plainCube(bake, block);
        paintQuads(canvas, bake, quads, side, ticks, (point, size) => project(point, eye, size));
    });
}

/** @param {number[]} point @param {number[]} pose the rotation, translation and scale */
function posed(point, pose) {
    const moved = point.map((coordinate, axis) => (coordinate - 0.5) * pose[6 + axis]);
    for (const axis of [2, 1, 0]) {
        const [a, b, angle] = [(axis + 1) % 3, (axis + 2) % 3, (pose[axis] * Math.PI) / 180];
        const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
        [moved[a], moved[b]] = [moved[a] * cosine - moved[b] * sine, moved[a] * sine + moved[b] * cosine];
    }
    return moved.map((coordinate, axis) => coordinate + pose[3 + axis] / 16);
}

/** Shows an item as an inventory does. @param {Bake} bake @param {Item} item @param {number} side in CSS pixels */
export function itemPicture(bake, item, side) {
    const animated = item.textures.some((id) => isAnimated(bake.textures[id]));
    return picture("block", item.key, animated, (canvas, ticks) => {
        const quads = quadsOfMesh(bake, item.mesh).map((quad) => ({ ...quad, shade: !item.frontLit }));
        paintQuads(canvas, bake, quads, side, ticks, (point, size) => {
            const [x, y, z] = posed(point, item.pose);
            return [size * (0.5 + x), size * (0.5 - y), size * z];
        });
    });
}

/** Returns a large picture of a block that turns by dragging or by the arrow keys.
 * @param {Bake} bake @param {Block} block @param {Map<string, string>} state */
export function turntable(bake, block, state) {
    const [yaw, pitch] = (readAddress("turn") ?? "x").split(" ").map(Number);
    const eye = Number.isFinite(yaw + pitch) ? { yaw, pitch } : firstEye(block);
    const canvas = blockPicture(bake, block, 256, eye, state);

    /** @param {number} right @param {number} down */
    const turn = (right, down) => {
        eye.yaw = (eye.yaw - right) % 360;
        eye.pitch = Math.max(-90, Math.min(90, eye.pitch + down));
        setAddress({ turn: `${eye.yaw} ${eye.pitch}` });
        repaint(canvas);
    };
    canvas.tabIndex = 0;
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => event.buttons && turn(event.movementX, event.movementY));
    onArrowKeys(canvas, (right, down) => turn(15 * right, 15 * down));
    return canvas;
}
