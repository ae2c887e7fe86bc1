// Finds what depends on a block's properties and position: its state, its quads, and the variant of a texture.
import { firstValues, kindOf, selectParts } from "./selection.js";
import { ALPHAS, FACES, NONE } from "./tables.js";
/** @import { Manifest } from "./manifest.js" */
/** @import { Test, Value } from "./selection.js" */
/** @import { Row, Run, Table } from "./tables.js" */
/** @import { Color, Face, Position, Quad, State } from "./types.js" */

const UNTINTED = { kind: "none", color: Object.freeze([255, 255, 255, 255]) };

/** @param {Run} run */
const indices = ({ first, count }) => Array.from({ length: count }, (_, index) => first + index);
/** @param {string | undefined} value */
const isBoolean = (value) => value === "true" || value === "false";

/** Picks one of the weighted rows for a block's position, just as the shader does.
 * @type {(table: Table, run: Run, at: Position) => Row} */
export function pick(table, run, [x, y, z]) {
    if (run.count === 1) return table.at(run.first);
    const rows = table.rows(run);
    let lot = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
    lot = Math.imul(lot ^ (lot >>> 16), 0x7feb352d);
    lot = Math.imul(lot ^ (lot >>> 15), 0x846ca68b);
    lot = ((lot ^ (lot >>> 16)) >>> 0) % rows.reduce((total, row) => total + row.weight, 0);
    return rows.find((row) => (lot -= row.weight) < 0) ?? rows[0];
}

/** @param {Face | null} cull */
export const sideBit = (cull) => 1 << (cull ? FACES.indexOf(cull) : 6);

/** Makes a State. The members that are not given have air's values. @param {Partial<State>} given @returns {State} */
export function stateOf(given) {
    /** @type {State} */
    const state = {
        quadCount: 0, covers: 0, passes: 0, parts: [], kind: "empty", block: null, fluid: "none", fluidHeight: 0,
        sides: 0, waterlogged: false, joins: false, mesh: null, tint: [0, 0, 0, 0], ...given,
        hides: (side) => Boolean(state.covers & sideBit(side)),
        needs: (pass) => Boolean((state.passes >> ALPHAS.indexOf(pass)) & 1),
        holdsFluidOf: ({ fluid, block }) => fluid === state.fluid && (fluid !== "other" || block === state.block),
        hiddenBy(neighbour, side) {
            const isCovered = neighbour.hides(FACES[FACES.indexOf(side) ^ 1]);
            if (state.kind === "fluid") return state.holdsFluidOf(neighbour) || (isCovered && side !== "top");
            return isCovered || (state.joins && state.block === neighbour.block);
        },
    };
    return state;
}

export const AIR = Object.freeze(stateOf({}));

/** @param {Manifest} manifest @param {number} shape @returns {number} */
function sidesOf({ tables: { SHAP, QUAD } }, shape) {
    const row = SHAP.at(shape); // The table caches its decoded rows, so `sides` is worked out once.
    return (row.sides ??= indices(row.quads).reduce((bits, at) => bits | (1 << Math.min(QUAD.word(at, "cull"), 6)), 0));
}

/** Returns the members of a State that follow from its parts. Each part lists the meshes that it chooses from.
 * @param {Manifest} manifest @param {number[][]} parts */
export function partMembers(manifest, parts) {
    const { MESH, SHAP } = manifest.tables;
    let quadCount = 0, covers = 0, passes = 0, sides = 0;
    for (const meshes of parts.map((choices) => choices.map((mesh) => MESH.at(mesh)))) {
        covers |= meshes.reduce((always, mesh) => always & mesh.covers, NONE);
        passes |= meshes.reduce((ever, mesh) => ever | mesh.passes, 0);
        sides |= meshes.reduce((ever, mesh) => ever | sidesOf(manifest, mesh.shape), 0);
        quadCount += Math.max(0, ...meshes.map((mesh) => SHAP.at(mesh.shape).quads.count));
    }
    return { quadCount, covers, passes, sides };
}

/** @param {Manifest} manifest @param {number} index @param {Map<string, string>} given @returns {State} */
export function findState(manifest, index, given, takesFirst = false) {
    const { BLOK, PART, TEST, PROP, CHOI } = manifest.tables;
    if (!(index >= 0 && index < BLOK.count)) return stateOf({ kind: "unknown" });
    const block = BLOK.at(index), values = /** @type {Value[]} */ (PROP.rows(block.values));
    const first = firstValues(values), chosen = block.defaults || takesFirst ? new Map([...first, ...given]) : given;
    const isMistyped = block.defaults && [...first].some(([key, one]) => isBoolean(one) && !isBoolean(chosen.get(key)));
    const parts = selectParts({ values, variants: indices(block.variants), parts: indices(block.parts) },
        (part) => /** @type {Test[]} */ (TEST.rows(PART.at(part).when)), chosen);
    const isUnlisted = () => [...given].some(([key, value]) =>
        first.has(key) && !values.some((listed) => listed.key === key && listed.value === value));
    if (isMistyped || (parts.length === 0 && (block.parts.count ? isUnlisted() : block.variants.count))) {
        return stateOf({ kind: "unknown", block: index });
    }

    const rows = parts.map((part) => PART.at(part));
    const kind = block.parts.count + block.variants.count ? kindOf(rows.map((row) => row.kind)) : "code";
    const isWet = (given.get("waterlogged") ?? String(block.waterlogged === "by_default")) === "true";
    const waterlogged = kind !== "fluid" && (isWet || block.waterlogged === "always");
    return stateOf({
        ...partMembers(manifest, rows.map(({ choices }) => CHOI.rows(choices).map((choice) => choice.mesh))),
        parts, kind, block: index, waterlogged, joins: block.joins, tint: block.tint,
        fluid: kind === "fluid" ? block.fluid : waterlogged ? "water" : "none",
        fluidHeight: waterlogged ? 8 / 9 : rows.filter((row) => row.kind === "fluid").at(-1)?.fluidHeight ?? 0,
    });
}

/** Returns the members of a Quad that follow from its texture and its UVs.
 * @param {Manifest} manifest @param {number} texture @param {number[][]} uvs */
export function textureMembers({ tables: { TEXT }, layout }, texture, uvs) {
    const { tile, alpha } = TEXT.at(texture), { page, u0, v0, u1, v1 } = layout.uv(tile);
    const tileUvs = uvs.map(([u, v]) => [u, layout.origin === "top-left" ? v : 1 - v]);
    const atlasUvs = tileUvs.map(([u, v]) => [u0 + u * (u1 - u0), v0 + v * (v1 - v0)]);
    return { uvs, tileUvs, atlasUvs, page, texture, alpha };
}

/** A quad whose tint the mesh does not list gets `blockTint`.
 * @param {Manifest} manifest @param {number} index @param {Color} blockTint @returns {Quad[]} */
export function quadsOfMesh(manifest, index, blockTint) {
    /** @type {(numbers: number[], size: number) => number[][]} */
    const corners = (numbers, size) => [0, 1, 2, 3].map((corner) => numbers.slice(corner * size, (corner + 1) * size));
    const { MESH, SHAP, QUAD, MTEX, TINT } = manifest.tables, mesh = MESH.at(index);
    const tints = new Map(TINT.rows(mesh.tints).map((tint) => [tint.index, tint]));
    const unlisted = blockTint[3] ? { kind: "constant", color: blockTint } : UNTINTED;
    return QUAD.rows(SHAP.at(mesh.shape).quads).map(({ slot, ...quad }) => {
        const { kind, color } = quad.tint < 0 ? UNTINTED : tints.get(quad.tint) ?? unlisted;
        return /** @type {any} */ ({
            ...quad, positions: corners(quad.positions, 3), tintKind: kind, color,
            ...textureMembers(manifest, MTEX.within(mesh.textures, slot).value, corners(quad.uvs, 2)),
        });
    });
}

/** @param {Manifest} manifest @param {string} kind @param {number} temperature @param {number} downfall */
export function climateColor({ tables: { CMAP } }, kind, temperature, downfall) {
    // The game has these as 32-bit floats, which can decide the texel.
    const [warmth, wetness] = [temperature, downfall].map((value) => (value > 0 ? Math.fround(Math.min(value, 1)) : 0));
    const x = Math.floor((1 - warmth) * 255), y = Math.floor((1 - warmth * wetness) * 255);
    const at = 3 * y * (y + 1) + 6 * x, map = CMAP.rows().find((one) => one.kind === kind && one.texels[at + 5]);
    return map ? [...[0, 2, 4].map((digit) => parseInt(map.texels.slice(at + digit, at + digit + 2), 16)), 255] : null;
}
