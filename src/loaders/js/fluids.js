// Shapes a fluid by its neighbours, as fluids.cpp does in the runtime.
import { textureMembers } from "./states.js";
import { ALL_SIDES, FACES } from "./tables.js";
/** @import { Quad, State } from "./types.js" */

export const MIDDLE = 13;
const UP = 9, STEPS = [1, -1, UP, -UP, 3, -3], INSET = 0.001;
// These are the corners of each face, from its top left. Bit 0 is x, bit 1 is z and bit 2 is y.
const CORNERS = [[7, 3, 1, 5], [4, 0, 2, 6], [4, 6, 7, 5], [2, 0, 1, 3], [6, 2, 3, 7], [5, 1, 0, 4]];

/** @param {State} state */
const isSolid = (state) => state.kind !== "fluid" && (state.sides & ALL_SIDES) !== 0;

/** @param {readonly State[]} around @param {number} at */
function heightIn(around, at) {
    if (!around[MIDDLE].holdsFluidOf(around[at])) return isSolid(around[at]) ? -1 : 0;
    return around[MIDDLE].holdsFluidOf(around[at + UP]) ? 1 : around[at].fluidHeight;
}

/** @param {readonly State[]} around @param {number} x @param {number} z */
function cornerHeight(around, x, z) {
    const heights = [0, x, z].map((step) => heightIn(around, MIDDLE + step));
    // The block across the corner counts only if fluid lies between.
    if (heights[1] > 0 || heights[2] > 0) heights.push(heightIn(around, MIDDLE + x + z));
    let sum = 0, weights = 0;
    for (const height of heights) {
        if (height >= 1) return 1;
        const weight = height >= 0.8 ? 10 : height >= 0 ? 1 : 0;
        sum += weight * height;
        weights += weight;
    }
    return sum / weights;
}

/** @param {readonly State[]} around @param {number} at */
function slopeToward(around, at) {
    const own = around[MIDDLE], beside = around[at], below = around[at - UP];
    if (own.holdsFluidOf(beside)) return own.fluidHeight - beside.fluidHeight;
    const falls = beside.fluid === "none" && !isSolid(beside) && own.holdsFluidOf(below);
    return falls ? own.fluidHeight - below.fluidHeight + 8 / 9 : 0;
}

/**
 * @param {import("./manifest.js").Manifest} manifest @param {readonly State[]} around @param {State} fluid
 * @param {Quad} stored one of the fluid's own quads, which has its tint and light
 * @param {(name: string) => number} slot
 * @returns {Quad[]}
 */
export function fluidQuads(manifest, around, fluid, stored, slot) {
    const [east, south] = [1, 3].map((step) => slopeToward(around, MIDDLE + step) - slopeToward(around, MIDDLE - step));
    const speed = Math.hypot(east, south), own = around[MIDDLE];
    return FACES.flatMap((face, side) => {
        const neighbour = around[MIDDLE + STEPS[side]];
        if ((own.waterlogged && own.hides(face)) || fluid.hiddenBy(neighbour, face)) return [];
        const isFlat = side >> 1 === 1, isStill = face === "bottom" || (isFlat && speed < 0.001);
        const corners = CORNERS[side].map((bits, corner) => {
            const x = 2 * (bits & 1) - 1, z = (bits & 2) - 1, height = bits >= 4 ? cornerHeight(around, x, 3 * z) : 0;
            const position = [bits & 1, height, (bits >> 1) & 1];
            if (face !== "top") position[side >> 1] = side % 2 ? INSET : 1 - INSET;
            if (!isFlat) return { position, uv: [(corner >> 1) / 2, (1 - height) / 2] };
            if (isStill) return { position, uv: [corner >> 1, ((corner + 1) >> 1) & 1] };
            return { position, uv: [x * south - z * east, x * east + z * south].map((way) => 0.5 + way / 4 / speed) };
        });
        const isGlassy = !isFlat && isSolid(neighbour) && neighbour.sides === ALL_SIDES && neighbour.covers === 0;
        const overlay = isGlassy ? slot("overlay") : 0;
        return {
            ...stored,
            ...textureMembers(manifest, overlay || slot(isStill ? "still" : "flow"), corners.map(({ uv }) => uv)),
            positions: corners.map(({ position }) => position),
            cull: null, facing: face, ambientOcclusion: false, twoSided: overlay === 0,
        };
    });
}
