// Answers the queries about a bake from its manifest, with no GL. types.d.ts documents them.
import { manifestFile } from "./files.js";
import { fluidQuads, MIDDLE } from "./fluids.js";
import { lookupTable } from "./lookup.js";
import { readManifest } from "./manifest.js";
import { selectFrame } from "./selection.js";
import { climateColor, findState, partMembers, pick, quadsOfMesh, sideBit, stateOf } from "./states.js";
import { ALL_SIDES, FACES } from "./tables.js";
/** @import * as Api from "./types.js" */

/** @param {import("./manifest.js").Manifest} manifest @returns {Api.Atlas} */
function queriesOf(manifest) {
    const { layout, tables } = manifest;
    const { LAYO, IMAG, FILE, PACK, TEXT, STEP, DETL, TILE, BLOK, PROP, NOTI, PROB, VARI, SLOT, PART, CHOI } = tables;
    /** @type {Map<string, number> | undefined} */ let ids;
    /** @type {Map<string | number, number> | undefined} */ let blocks;
    /** @type {Map<string, number> | undefined} */ let items;
    /** @type {Api.State | undefined} */ let water;
    /** @type {Map<string, Api.Quad[]>} */ const meshes = new Map();

    // Of entries with one key a Map keeps the last, so they are listed in reverse.
    const idsByName = () => (ids ??= new Map(TEXT.rows().map(({ name }, id) => entry(name, id)).reverse()));
    const blockIndexes = () => (blocks ??= new Map(["name", "key", "id"]
        .flatMap((field) => BLOK.rows().map((block, index) => entry(block[field], index))).reverse()));
    /** @param {number | string} which */
    const idOf = (which) => (typeof which === "string" ? atlas.id(which) : which >>> 0 < TEXT.count ? which : 0);
    /** @param {number | string} which */
    const record = (which) => TEXT.at(idOf(which));
    /** @type {(row: import("./tables.js").Row) => any} */
    const copy = (row) => ({ ...row });
    /** @type {(row: import("./tables.js").Row) => Api.Message} */
    const messageOf = ({ code, message, file, line, texture }) => ({ code, text: message, file, line, texture });

    /** @param {number} mesh @param {Api.Color} tint */
    function quadsOf(mesh, tint) {
        const key = `${mesh} ${tint}`, quads = meshes.get(key) ?? quadsOfMesh(manifest, mesh, tint);
        meshes.set(key, quads);
        return quads;
    }

    /** @type {Api.Atlas} */
    const atlas = {
        layout: () => layout,
        bytes() {
            const images = IMAG.rows().filter((image) => image.map);
            const encodings = new Map(images.map(({ map }) => entry(map, /** @type {Api.Encoding} */ ("rgba8"))));
            for (const { map, encoding } of images) if (encoding !== "rgba8") encodings.set(map, "bc7");
            return [...encodings.values()].reduce((total, encoding) => total + layout.bytes(encoding), 0);
        },
        methodId: () => LAYO.at(0).methodId,
        contentId: () => LAYO.at(0).contentId,
        filter: () => LAYO.at(0).filter ?? "nearest-mipmap-linear",

        textureCount: () => TEXT.count,
        contains: (name) => idsByName().has(name),
        id: (name) => idsByName().get(name) ?? 0,
        texture(which) {
            const r = record(which), { name, tile, alphaCutoff, meanColor, uses, pack, path, pixelHash } = r;
            return {
                id: idOf(which), name, tile, alpha: r.alpha, alphaCutoff, meanColor, uses, pack, path,
                stepCount: r.steps.count, interpolate: r.interpolate, pixelHash,
                detailCount: r.details.count, variantCount: r.variants.count,
            };
        },
        tile: (which) => record(which).tile,
        uv: (which) => layout.uv(atlas.tile(which)),
        detail: (id, index) => copy(DETL.within(record(id).details, index)),
        tileSource: (tile) => copy(TILE.at(tile)),
        variant: (id, at) => (TEXT.at(id).variants.count ? pick(VARI, TEXT.at(id).variants, at).texture : id),
        variantAt: (id, index) => copy(VARI.within(record(id).variants, index)),

        step(id, index) {
            const { steps, tile } = record(id);
            return steps.count ? copy(STEP.within(steps, index % steps.count)) : { tile, ticks: 0 };
        },
        frameUv: (id, index) => layout.uv(atlas.step(id, index).tile),
        frameAt(id, ticks) {
            const { steps, tile, interpolate } = record(id);
            const timeline = /** @type {Api.Step[]} */ (steps.count ? STEP.rows(steps) : [{ tile, ticks: 0 }]);
            return selectFrame(timeline, interpolate, ticks);
        },
        uvAt: (id, ticks) => layout.uv(atlas.frameAt(id, ticks).tile),
        cycleTicks: () => manifest.cycleTicks,
        lookupTable: () => lookupTable(manifest),

        blockCount: () => BLOK.count,
        blockAt(index) {
            const row = BLOK.at(index), { id, name, key, model, all, properties, slots, values, tint } = row;
            const faces = Object.freeze(FACES.map((face) => row[face]));
            return {
                index, id, name, key, model, faces, all, propertyCount: properties.count, slotCount: slots.count,
                valueCount: values.count, tint, face: (which) => faces[FACES.indexOf(which)],
            };
        },
        block(which) {
            const index = which === "" ? undefined : blockIndexes().get(which);
            return index === undefined ? null : atlas.blockAt(index);
        },
        property: (block, index) => copy(PROP.within(BLOK.at(block.index).properties, index)),
        slot: (block, name) => SLOT.rows(BLOK.at(block.index).slots).find((slot) => slot.name === name)?.texture ?? 0,
        slotAt: (block, index) => copy(SLOT.within(BLOK.at(block.index).slots, index)),
        state(block, properties = "") {
            let index = typeof block === "string" ? -1 : block.index;
            if (typeof block === "string") {
                const [, name = "", listed = properties] = /^([^[]*)(?:\[(.*)\])?$/s.exec(block) ?? [];
                [index, properties] = [atlas.block(name)?.index ?? -1, listed];
            }
            const pairs = typeof properties === "string"
                ? [...properties.matchAll(/ *([^,=]*)=([^,]*)/g)].map(([, key, value]) => entry(key, value))
                : Object.entries(properties).map(([key, value]) => entry(key, String(value)));
            return findState(manifest, index, new Map(pairs.reverse()));
        },
        firstState: (block) => findState(manifest, block.index, new Map(), true),
        value: (block, index) => copy(PROP.within(BLOK.at(block.index).values, index)),
        quads(state, position, visible = ALL_SIDES) {
            visible |= sideBit(null);
            if ((state.sides & visible) === 0) return [];
            const chosen = state.mesh !== null ? [state.mesh] : state.parts.map((part) => PART.at(part).choices)
                .filter((choices) => choices.count !== 0)
                .map((choices) => (position ? pick(CHOI, choices, position) : CHOI.at(choices.first)).mesh);
            return chosen.flatMap((mesh) => quadsOf(mesh, state.tint)).filter(({ cull }) => sideBit(cull) & visible);
        },
        fluidQuads(around) {
            water ??= findState(manifest, BLOK.rows().findIndex((row) => row.fluid === "water"), new Map(), true);
            const fluid = around[MIDDLE].waterlogged ? water : around[MIDDLE];
            const [stored] = fluid.kind === "fluid" ? atlas.quads(fluid) : [];
            if (!stored) return [];
            const block = atlas.blockAt(fluid.block ?? -1);
            return fluidQuads(manifest, around, fluid, stored, (name) => atlas.slot(block, name));
        },
        climateColor: (kind, temperature, downfall) => climateColor(manifest, kind, temperature, downfall),

        itemCount: () => tables.ITEM.count,
        itemAt(index) {
            const { key, mesh, kind, display, frontLit } = tables.ITEM.at(index);
            const exists = index >= 0 && index < tables.ITEM.count;
            const displays = Object.fromEntries(Object.entries(tables.DISP.at(display)).map(([context, stored]) => {
                const pose = exists ? stored : [0, 0, 0, 0, 0, 0, 1, 1, 1];
                return [context, { rotation: pose.slice(0, 3), translation: pose.slice(3, 6), scale: pose.slice(6) }];
            }));
            /** @type {Partial<Api.State>} */
            const drawn = exists ? { ...partMembers(manifest, [[mesh]]), covers: 0, kind, mesh } : { kind: "unknown" };
            return { key, state: stateOf(drawn), displays, frontLit, display: (context) => displays[context] };
        },
        item(key) {
            items ??= new Map(tables.ITEM.rows().map((item, index) => entry(item.key, index)));
            return atlas.itemAt(items.get(key) ?? items.get(`minecraft:${key}`) ?? -1);
        },

        packCount: () => PACK.count,
        pack: (index) => copy(PACK.at(index)),
        imageCount: () => IMAG.count,
        image(index) {
            const { map, container, encoding, zstd, files } = IMAG.at(index);
            return { map, container, encoding, zstd, fileCount: files.count };
        },
        imageFile: (image, index = 0) => FILE.within(IMAG.at(image).files, index).value,
        hasMap: (map) => IMAG.rows().some((image) => image.map === map),
        animationMapFile: () => LAYO.at(0).animationMap,
        noticeCount: () => NOTI.count,
        notice: (index) => messageOf(NOTI.at(index)),
        problemCount: () => PROB.count,
        problem: (index) => messageOf(PROB.at(index)),
    };
    return Object.freeze(atlas);
}

/** @type {<Key, Value>(key: Key, value: Value) => [Key, Value]} */
const entry = (key, value) => [key, value];

/** @type {typeof Api.open} */
export const open = async (source) => queriesOf(readManifest(await manifestFile(source)));

/** Returns every texture but the placeholder and a lock file's vacant ids. @param {Api.Atlas} atlas */
function namedTextures(atlas) {
    const textures = Array.from({ length: atlas.textureCount() }, (_, id) => atlas.texture(id));
    return textures.filter(({ name }) => !name.startsWith("atlasbake:"));
}

/** @type {typeof Api.meshesValidByTile} */
export const meshesValidByTile = (before, after) =>
    before.layout().origin === after.layout().origin &&
    [before.texture(0), ...namedTextures(before)].every(({ id, name, tile }) =>
        after.contains(name) && after.tile(name) === tile &&
        JSON.stringify(after.uv(name)) === JSON.stringify(before.uv(id)));

/** @type {typeof Api.meshesValidById} */
export const meshesValidById = (before, after) =>
    before.layout().origin === after.layout().origin &&
    namedTextures(before).every(({ id, name }) => after.texture(id).name === name);
