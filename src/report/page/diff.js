// Shows two bakes side by side. It draws the same comparison that the terminal prints.
/** @import { Bake, Block, Changes, Child, DiffSection, Item, Texture, View } from "./types" */
import { firstValues } from "../../loaders/js/selection.js";
import { blockTitle, familyOf, loadData, packName, reductionNote, texturesOf } from "./bake.js";
import { badge, breakable, byteSize, counted, el, emptyNote, figure, lazyList, query, table } from "./dom.js";
import { editTexels, frameTexels, isAnimated, levelFor, paintFrame, picture, resetCanvas } from "./pictures.js";
import { scratchCanvas, texturePicture } from "./pictures.js";
import { searchOf } from "./search.js";
import { blockPicture, itemPicture } from "./shapes.js";
import { addressChoice, startShell } from "./shell.js";

/**
 * A pair holds a thing's old and new forms, or just one. It may be in several states, such as changed and moved.
 * @template Thing
 * @typedef {{ title: string, old?: Thing, now?: Thing, states: string[], changes: Changes }} Pair
 */

const { bakes: [before, after], diff } = await loadData();
const repainted = new Set(diff.textures.changed.map(({ id }) => id));

/** @param {Changes} changes */
function describe(changes) {
    return Object.entries(changes).flatMap(([what, { before: was, after: is, remarks }]) =>
        what === "pixelHash"
            ? "pixels, maps, rules or timing"
            : remarks ?? `${what}: ${was === "" ? "none" : was} → ${is === "" ? "none" : is}`);
}

/**
 * Pairs the old things with the new. What changed comes from the comparison, whose moves give a thing's old id.
 * @template Thing
 * @param {DiffSection} section @param {Map<number, Thing>} olds @param {Map<number, Thing>} nows
 * @param {(thing: Thing) => string} titleOf @param {(now: Thing, id: number) => Thing | undefined} earlier
 * @returns {Pair<Thing>[]}
 */
function pairUp({ added, removed, changed, moved = [] }, olds, nows, titleOf, earlier) {
    const fresh = new Set(added.map(({ id }) => id));
    const changesById = new Map(changed.map(({ id, changes }) => [id, changes]));
    const movesById = new Map(moved.map(({ id, tile }) => [Number(id.after), { id, ...(tile && { tile }) }]));
    const kept = [...nows].map(([id, now]) => {
        const [changes, move] = [changesById.get(id), movesById.get(id)];
        const states = [fresh.has(id) && "added", changes && "changed", move && "moved"].flatMap((word) => word || []);
        const steps = Object.entries(move ?? {}).filter(([, sides]) => sides.before !== sides.after);
        const old = fresh.has(id) ? undefined : earlier(now, Number(move?.id.before ?? id));
        return { title: titleOf(now), old, now, states, changes: { ...changes, ...Object.fromEntries(steps) } };
    });
    const gone = removed.flatMap(({ id }) => olds.get(id) ?? []);
    return [...kept, ...gone.map((old) => ({ title: titleOf(old), old, states: ["removed"], changes: {} }))];
}

/** Marks a block that is defined as before but looks different. @param {Pair<Block>} pair */
function markRetextured(pair) {
    const textures = pair.old && pair.now && !pair.states.includes("changed") ? texturesOf(after, pair.now) : [];
    return textures.some((id) => repainted.has(id)) ? { ...pair, states: [...pair.states, "retextured"] } : pair;
}

/** Returns a picture that is black where the two agree, and brighter the more they differ.
 * @param {Texture} old @param {Texture} now @param {string} plane */
function differencePicture(old, now, plane) {
    const levels = [levelFor(before, old, 128), levelFor(after, now, 128)];
    const width = Math.max(levels[0].width, levels[1].width);
    const height = Math.max(levels[0].height, levels[1].height);
    return picture("tile", "difference", isAnimated(old) || isAnimated(now), (canvas, ticks) => {
        const [was, is] = [old, now].map((texture, side) => {
            const context = resetCanvas(canvas, width, height);
            paintFrame(scratchCanvas, [before, after][side], texture, levels[side], ticks, plane);
            context.drawImage(scratchCanvas, 0, 0, width, height);
            return context.getImageData(0, 0, width, height).data;
        });
        editTexels(resetCanvas(canvas, width, height), (bytes) => {
            for (let i = 0; i < bytes.length; i += 4) {
                let gap = 0;
                for (let k = i; k < i + 4; ++k) gap = Math.max(gap, Math.abs(was[k] - is[k]));
                // The square root makes small changes visible.
                const heat = Math.sqrt(gap / 255);
                bytes.set([400 * heat, 230 * heat * heat, 60 * heat, 255], i);
            }
        });
    });
}

/** Returns the material maps that differ at the start of any step. @param {Texture} old @param {Texture} now */
function changedMaps(old, now) {
    const [was, is] = [familyOf(before, old).levels[0], familyOf(after, now).levels[0]];
    let time = 0;
    const moments = now.steps.slice(0, 64).map(({ ticks }) => (time += ticks) - ticks);
    const maps = Object.keys(is.sheets).filter((plane) => plane !== "color" && plane in was.sheets);
    return maps.filter((plane) => moments.some((ticks) => {
        const { data } = frameTexels(before, old, was, ticks, plane);
        return frameTexels(after, now, is, ticks, plane).data.some((byte, index) => byte !== data[index]);
    }));
}

/**
 * @template Thing
 * @param {Pair<Thing>} pair @param {(bake: Bake, item: Thing) => [Child, ...Child[]]} draw gives a picture and remarks
 * @param {Child} difference
 */
function sides({ old, now }, draw, difference = false, title = "") {
    /** @param {Bake} bake @param {Thing | undefined} item @param {string} side */
    const half = (bake, item, side) => {
        const [image, ...remarks] = item ? draw(bake, item) : [el("span", { class: "absent" }, "none")];
        return figure(image, side, title && `: ${title}`, ...remarks);
    };
    return el("div", { class: "sides" },
        half(before, old, "Before"), half(after, now, "After"), difference && figure(difference, "Difference"));
}

/** @param {Pair<Texture>} pair */
function textureSides(pair) {
    const { old, now } = pair;
    return ["color", ...(old && now && pair.states.includes("changed") ? changedMaps(old, now) : [])].map((plane) =>
        sides(pair, (bake, texture) => [
            texturePicture(bake, texture, levelFor(bake, texture, 128), plane),
            el("small", {}, packName(bake, texture.pack)),
        ], old && now && differencePicture(old, now, plane), plane === "color" ? "" : plane));
}

/** Shows a state in which the shape changed, which need not be the default. @param {Pair<Block>} pair */
function blockSides(pair) {
    const shown = pair.changes.shape?.state;
    return [sides(pair, (bake, block) => {
        const state = firstValues(block.values);
        for (const [key, value] of shown?.split(",").map((text) => text.split("=")) ?? []) state.set(key, value);
        return [blockPicture(bake, block, 128, undefined, state), shown !== undefined && el("small", {}, shown)];
    })];
}

/**
 * Returns a tab of pairs. Its summary, count and filter come from the same lists, so they always agree.
 * @template Thing
 * @param {string} noun @param {Pair<Thing>[]} pairs @param {(pair: Pair<Thing>) => Child[]} draw
 * @returns {View & { summary: string }}
 */
function pairsView(noun, pairs, draw) {
    const stateOrder = ["changed", "retextured", "added", "removed", "moved"];
    /** @param {Pair<Thing>} pair */
    const rank = ({ states }) => Math.min(stateOrder.length, ...states.map((state) => stateOrder.indexOf(state)));
    const ranked = [...pairs].sort((a, b) => rank(a) - rank(b));
    /** @type {[string, Set<Pair<Thing>>][]} */
    const everyList = [
        ["all differences", new Set(pairs.filter(({ states }) => states.length > 0))],
        ...stateOrder.map((state) => /** @type {[string, Set<Pair<Thing>>]} */ (
            [state, new Set(pairs.filter(({ states }) => states.includes(state)))])),
        ["unchanged", new Set(pairs.filter(({ states }) => states.length === 0))],
    ];
    const lists = everyList.filter(([, list], index) => index === 0 || list.size > 0);
    const totals = lists.filter(([name]) => stateOrder.includes(name))
        .map(([name, list]) => `${list.size.toLocaleString("en")} ${name}`);
    const search = searchOf(ranked, ({ title }) => [title]);
    /** @param {Pair<Thing>} pair */
    const pairCard = (pair) =>
        el("article", { class: "panel pair" },
            el("h2", {}, el("span", {}, breakable(pair.title)),
                (pair.states.length > 0 ? pair.states : ["unchanged"]).map((state) => badge(state, state))),
            draw(pair),
            el("ul", {}, describe(pair.changes).map((text) => el("li", {}, text))));
    return {
        name: `${noun}s`,
        count: lists[0][1].size,
        summary: totals.length > 0 ? `${noun}s: ${totals.join(", ")}.` : "",
        searchable: true,
        render(words) {
            const filter = addressChoice("Show", lists.map(([name]) => name));
            const found = search(words).filter((pair) => lists[filter.index][1].has(pair));
            const tally = el("span", { class: "tally", role: "status" }, counted(found.length, noun.toLowerCase()));
            return [
                el("div", { class: "controls" }, filter.element, tally),
                reductionNote(after) || reductionNote(before),
                found.length > 0 ? lazyList("pairs", found, pairCard) : emptyNote("Nothing to show here."),
            ];
        },
    };
}

/** @returns {View} */
function atlasView() {
    const rows = Object.entries(diff.layout).map(([what, sides]) => [what, sides.before, sides.after]);
    return {
        name: "Atlas",
        count: rows.length,
        searchable: false,
        render: () => [
            table(["Property", "Before", "After"], [
                ["GPU memory", byteSize(diff.bytes.before), byteSize(diff.bytes.after)],
                ...rows,
            ]),
        ],
    };
}

function meshVerdict() {
    const { byTile, byId } = diff.meshesValid;
    const reshaped = diff.blocks.changed.filter(({ changes }) => changes?.shape).length;
    const verdict = byTile && byId ? `${reshaped > 0 ? "Other meshes" : "Meshes"} stay valid.`
        : byId ? "Meshes that store tiles or UVs must be rebuilt; those that store ids stay valid."
        : byTile ? "Meshes that store ids must be rebuilt; those that store tiles or UVs stay valid."
        : "All meshes must be rebuilt.";
    const shapes = reshaped > 0 && (byTile || byId) &&
        `The shape of ${counted(reshaped, "block")} changed, so meshes with it must be rebuilt. `;
    const tone = byTile && byId && !shapes ? "added" : "warn";
    return el("p", { id: "verdict", class: tone }, shapes, verdict);
}

/** @template {{ id: number }} Thing @param {Iterable<Thing>} things */
const byId = (things) => new Map([...things].map((thing) => [thing.id, thing]));
const oldBlocks = byId(before.blocks);
const oldItems = new Map(before.items.map((item) => [item.key, item]));
const texturePairs = pairUp(diff.textures, byId(before.named.values()), byId(after.named.values()),
    ({ name }) => name, ({ name }) => before.named.get(name));
const blockPairs = pairUp(diff.blocks, oldBlocks, byId(after.blocks),
    (block) => `${block.id} · ${blockTitle(block)}`, (_, id) => oldBlocks.get(id));
/** @type {Pair<Item>[]} */
const itemPairs = pairUp(diff.items, new Map(before.items.entries()), new Map(after.items.entries()),
    ({ key }) => key, ({ key }) => oldItems.get(key));

const lists = [pairsView("Texture", texturePairs, textureSides)];
if (blockPairs.length > 0) lists.push(pairsView("Block", blockPairs.map(markRetextured), blockSides));
if (itemPairs.length > 0) {
    lists.push(pairsView("Item", itemPairs, (pair) => [sides(pair, (bake, item) => [itemPicture(bake, item, 128)])]));
}
const views = [...lists, atlasView()];
const firstChanged = views.find(({ count }) => count);
query("header").prepend(meshVerdict());
const summary = lists.map((list) => list.summary).join(" ").trim();
startShell({
    title: before.name === after.name ? `${after.name}, before and after` : `${before.name} → ${after.name}`,
    summary: summary || (firstChanged ? "Only the atlas's layout differs." : "No differences."),
    views,
    firstView: firstChanged,
});
