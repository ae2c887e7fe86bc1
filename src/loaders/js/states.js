// What depends on a block's properties and position: its state, its quads, and the variant of a texture.
import { selectParts } from "./selection.js";
import { ALPHAS, FACES, NONE } from "./tables.js";
/** @import { Manifest } from "./manifest.js" */
/** @import { Test, Value } from "./selection.js" */
/** @import { Row, Run, Table } from "./tables.js" */
/** @import { Position, Quad, State } from "./types.js" */

/** A variant or a choice, by weight, as the shader picks it. @type {(table: Table, run: Run, at: Position) => Row} */
export function pick(table, run, [x, y, z]) {
    if (run.count === 1) return table.at(run.first);
    const rows = table.rows(run);
    let lot = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
    lot = Math.imul(lot ^ (lot >>> 16), 0x7feb352d);
    lot = Math.imul(lot ^ (lot >>> 15), 0x846ca68b);
    lot = ((lot ^ (lot >>> 16)) >>> 0) % rows.reduce((total, row) => total + row.weight, 0);
    return rows.find((row) => (lot -= row.weight) < 0) ?? rows[0];
}

/** @param {Manifest} manifest @param {Row} block @param {Map<string, string>} given @returns {State} */
export function findState({ tables: { PART, TEST, PROP, CHOI, MESH, SHAP } }, block, given) {
    /** @param {Run} run */
    const indices = ({ first, count }) => Array.from({ length: count }, (_, index) => first + index);

    const values = /** @type {Value[]} */ (PROP.rows(block.values));
    const parts = selectParts({ values, variants: indices(block.variants), parts: indices(block.parts) },
        (part) => /** @type {Test[]} */ (TEST.rows(PART.at(part).when)), given);
    let quadCount = 0, covers = 0, passes = 0;
    for (const part of parts) {
        const meshes = CHOI.rows(PART.at(part).choices).map((choice) => MESH.at(choice.mesh));
        covers |= meshes.reduce((always, mesh) => always & mesh.covers, NONE);
        passes |= meshes.reduce((ever, mesh) => ever | mesh.passes, 0);
        quadCount += Math.max(0, ...meshes.map((mesh) => SHAP.at(mesh.shape).quads.count));
    }
    return {
        quadCount, covers, passes, parts,
        hides: (side) => Boolean((covers >> FACES.indexOf(side)) & 1),
        needs: (pass) => Boolean((passes >> ALPHAS.indexOf(pass)) & 1),
    };
}

/** @param {Manifest} manifest @param {number} index @returns {Quad[]} */
export function quadsOfMesh({ tables: { MESH, SHAP, QUAD, MTEX, TEXT }, layout }, index) {
    /** @type {(numbers: number[], size: number) => number[][]} */
    const corners = (numbers, size) => [0, 1, 2, 3].map((corner) => numbers.slice(corner * size, (corner + 1) * size));
    const mesh = MESH.at(index);
    return QUAD.rows(SHAP.at(mesh.shape).quads).map(({ slot, ...quad }) => {
        const texture = MTEX.within(mesh.textures, slot).value, { tile, alpha } = TEXT.at(texture);
        const { page, u0, v0, u1, v1 } = layout.uv(tile);
        const uvs = corners(quad.uvs, 2), tileUvs = uvs.map(([u, v]) => [u, layout.origin === "top-left" ? v : 1 - v]);
        return /** @type {any} */ ({
            ...quad, positions: corners(quad.positions, 3), uvs, tileUvs, page, texture, alpha,
            atlasUvs: tileUvs.map(([u, v]) => [u0 + u * (u1 - u0), v0 + v * (v1 - v0)]),
        });
    });
}
