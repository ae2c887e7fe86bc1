// Loads the bakes that the page carries, and answers questions about them.
/** @import { Bake, Block, Diff, Family, Level, Live, StoredBake, Texture } from "./types" */
import { el, query } from "./dom.js";

export const faceNames = ["east", "west", "top", "bottom", "south", "north"];

/**
 * @template Item, Key
 * @param {Iterable<Item>} items @param {(item: Item) => Key[]} keysOf
 */
function groupBy(items, keysOf) {
    /** @type {Map<Key, Item[]>} */
    const groups = new Map();
    for (const item of items) {
        for (const key of new Set(keysOf(item))) {
            if (!groups.has(key)) groups.set(key, []);
            groups.get(key)?.push(item);
        }
    }
    return groups;
}

/** @param {string} base64 */
function decodePng(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
    return createImageBitmap(new Blob([bytes], { type: "image/png" }), { colorSpaceConversion: "none" });
}

/** @param {Level<string>} level @returns {Promise<Level>} */
async function decodeLevel(level) {
    const planes = Object.entries(level.sheets).map(async ([name, files]) => [
        name,
        await Promise.all(files.map(decodePng)),
    ]);
    return { ...level, sheets: Object.fromEntries(await Promise.all(planes)) };
}

/** @param {Texture} texture */
function stepsKey({ steps, interpolate }) {
    return steps.length > 1 ? JSON.stringify([steps, interpolate]) : String(steps[0].tile);
}

/** Returns the ids of the textures that a block uses in any state.
 * @param {Pick<Bake, "meshes">} bake @param {Block} block */
export function texturesOf({ meshes = [] }, block) {
    const choices = [...block.variants, ...block.parts].flatMap((part) => part.choices);
    const onQuads = choices.flatMap(({ mesh }) => meshes[mesh].textures ?? []);
    const all = [...block.faces, block.all, ...block.slots.map((slot) => slot.texture), ...onQuads];
    return [...new Set(all)].filter((id) => id > 0);
}

/** @param {StoredBake} stored @returns {Promise<Bake>} */
async function loadBake({ name, manifest, families: stored }) {
    const { layout, images, packs, meshes, shapes, rects } = manifest;
    const families = await Promise.all(
        stored.map(async (family) => ({ ...family, levels: await Promise.all(family.levels.map(decodeLevel)) })),
    );
    /** @type {Bake["places"]} */
    const places = Array(layout.tiles);
    for (const family of families) family.tiles.forEach((tile, index) => (places[tile] = { family, index }));
    const textures = manifest.textures.map((texture, id) => ({
        id, alphaCutoff: layout.alphaCutoff, pack: -1, path: "", interpolate: false, variants: [],
        steps: [{ tile: texture.tile, ticks: 0 }],
        ...texture, ...texture.source, ...texture.animation,
        details: (texture.details ?? []).map((detail) => ({ pack: -1, ...detail })),
    }));
    const blocksByWord = groupBy(manifest.blocks, ({ key, name }) => [key || name]);
    /** An address names a block by id only if it must, since a rebake may move ids. @param {string} word */
    const isUniqueName = (word) => /\D/.test(word) && blocksByWord.get(word)?.length === 1;
    const blocks = manifest.blocks.map((block) => ({
        key: "", all: 0, properties: [], slots: [], values: [], variants: [], parts: [], ...block,
        faces: faceNames.map((face) => block.faces[face]),
        linkName: [block.key || block.name].find(isUniqueName) ?? String(block.id),
    }));
    const items = (manifest.items ?? []).map(({ display = 0, ...item }) => ({
        ...item,
        pose: manifest.displays?.[display].gui ?? [0, 0, 0, 0, 0, 0, 1, 1, 1],
        textures: [...new Set(meshes?.[item.mesh].textures)],
    }));
    const warnings = [...manifest.notices, ...manifest.problems].map((one) => ({ line: 0, texture: 0, ...one }));
    const named = textures.filter((texture) => !texture.name.startsWith("atlasbake:"));
    return {
        name, layout, images, packs, meshes, shapes, rects, textures, blocks, items, warnings, families, places,
        named: new Map(named.map((texture) => [texture.name, texture])),
        usersById: groupBy(blocks, (block) => texturesOf(manifest, block)),
        itemsById: groupBy(items, (item) => item.textures),
        warningsByBlock: groupBy(warnings, (warning) => [warning.block]),
        warningsById: groupBy(warnings, (warning) => [warning.texture]),
        texturesByTile: groupBy(named, (texture) => texture.steps.map((step) => step.tile)),
        texturesBySteps: groupBy(named.filter(({ pack }) => pack >= 0), (texture) => [stepsKey(texture)]),
    };
}

/** Only a page of two bakes has a `diff`, and only a page under --watch has `live`. */
export async function loadData() {
    /** @type {{ bakes: StoredBake[], diff: Diff, live?: Live }} */
    const { bakes, ...rest } = JSON.parse(query("#data").textContent ?? "");
    return { bakes: await Promise.all(bakes.map(loadBake)), ...rest };
}

/** Returns the other textures stored in the same tiles. @param {Bake} bake @param {Texture} texture */
export function duplicatesOf(bake, texture) {
    return bake.texturesBySteps.get(stepsKey(texture))?.filter((other) => other !== texture) ?? [];
}

/** @param {Bake} bake @param {Texture} texture */
export function familyOf(bake, texture) {
    return bake.places[texture.steps[0].tile].family;
}

/** Returns the names of the packs that supply a texture or its parts. @param {Bake} bake @param {Texture} texture */
export function packsOf(bake, texture) {
    const parts = texture.details.filter(({ kind }) => kind === "part");
    return [...new Set([texture, ...parts].flatMap(({ pack }) => bake.packs[pack]?.name ?? []))];
}

/** Returns the warnings about a block or its textures. @param {Bake} bake @param {Block} block */
export function warningsOf(bake, block) {
    const ofTextures = texturesOf(bake, block).flatMap((id) => bake.warningsById.get(id) ?? []);
    return [...new Set([...(bake.warningsByBlock.get(block.id) ?? []), ...ofTextures])];
}

/** @param {Block} block */
export function blockTitle(block) {
    return block.name || block.key || `Block ${block.id}`;
}

/** @param {Bake} bake @param {number} pack */
export function packName(bake, pack) {
    return bake.packs[pack]?.name ?? "no pack";
}

/** Returns a level's size in the bake, as text. @param {Bake} bake @param {Family} family @param {number} index */
export function levelSize({ layout }, { width, height }, index) {
    const round = layout.kind === "packed" ? Math.ceil : Math.floor;
    return [width, height].map((side) => Math.max(1, round(side / 2 ** index))).join("×");
}

/** @param {Bake} bake */
export function tileSizes({ families }) {
    return families.length > 1 ? `${families.length} sizes` : `${families[0].width}×${families[0].height}`;
}

/** Returns a note if the page holds smaller pictures than the bake, or else false. @param {Bake} bake */
export function reductionNote(bake, family = bake.families[bake.families.length - 1]) {
    const shown = `${family.levels[0].width}×${family.levels[0].height}`;
    const baked = levelSize(bake, family, 0);
    const text = `To stay quick, this page holds the ${baked} tiles at ${shown} and below. For full size, run `;
    return shown !== baked && el("p", { class: "note" }, text, el("code", {}, "atlasbake extract"), ".");
}
