// The page of two bakes side by side. It draws the comparison that the terminal prints.
/** @import { Bake, Block, Changes, Child, DiffEntry, DiffSection, Texture, View } from "./types" */
import { blockTitle, familyOf, loadData, packName, reductionNote, texturesOf } from "./bake.js";
import { badge, breakable, byteSize, counted, el, figure, lazyList, nothing, table } from "./dom.js";
import { blank, editTexels, frameTexels, isAnimated, levelFor, paintFrame, picture } from "./pictures.js";
import { texturePicture } from "./pictures.js";
import { searchOf } from "./search.js";
import { blockPicture } from "./shapes.js";
import { choice, startShell } from "./shell.js";

/**
 * @template Item
 * @typedef {{ title: string, old?: Item, now?: Item, state: string, changes: string[] }} Pair
 */

const { bakes: [before, after], diff } = await loadData();

/** @param {Changes} changes */
function describe(changes) {
    return Object.entries(changes).map(([what, { before: was, after: is }]) =>
        what === "pixelHash" ? "pixels, maps, rules or timing" : `${what}: ${was || "none"} → ${is || "none"}`,
    );
}

/**
 * @template Key, Item
 * @param {DiffSection} section @param {(entry: DiffEntry) => Key} keyOf
 * @param {Map<Key, Item>} olds @param {Map<Key, Item>} nows @param {(item: Item) => string} titleOf
 * @returns {Pair<Item>[]}
 */
function pairUp(section, keyOf, olds, nows, titleOf) {
    const changed = new Map(section.changed.map((entry) => [keyOf(entry), describe(entry.changes ?? {})]));
    return [...new Map([...olds, ...nows])].map(([key, item]) => {
        const [old, now, changes] = [olds.get(key), nows.get(key), changed.get(key)];
        const state = !old ? "added" : !now ? "removed" : changes ? "changed" : "unchanged";
        return { title: titleOf(item), old, now, state, changes: changes ?? [] };
    });
}

const moves = new Map(diff.textures.moved.map(({ name, id, tile }) => [name, Object.entries({ id, tile })]));
const repainted = new Set(diff.textures.changed.map(({ id }) => id));

/** @param {Pair<Texture>} pair */
function markMoved(pair) {
    const moved = moves.get(pair.title)?.filter(([, sides]) => sides.before !== sides.after);
    if (!moved) return pair;
    const changes = [...pair.changes, ...moved.map(([what, sides]) => `${what}: ${sides.before} → ${sides.after}`)];
    return { ...pair, changes, state: pair.state === "unchanged" ? "moved" : pair.state };
}

/** Tells apart a block that is defined as before but looks different. @param {Pair<Block>} pair */
function markRetextured(pair) {
    const textures = pair.state === "unchanged" && pair.now ? texturesOf(after, pair.now) : [];
    return textures.some((id) => repainted.has(id)) ? { ...pair, state: "retextured" } : pair;
}

const frameCanvas = el("canvas");

/** Black where the two agree, and brighter the more they differ.
 * @param {Texture} old @param {Texture} now @param {string} plane */
function differencePicture(old, now, plane) {
    const levels = [levelFor(before, old, 128), levelFor(after, now, 128)];
    const width = Math.max(levels[0].width, levels[1].width);
    const height = Math.max(levels[0].height, levels[1].height);
    return picture("tile", "difference", isAnimated(old) || isAnimated(now), (canvas, ticks) => {
        const [was, is] = [old, now].map((texture, side) => {
            const context = blank(canvas, width, height);
            paintFrame(frameCanvas, [before, after][side], texture, levels[side], ticks, plane);
            context.drawImage(frameCanvas, 0, 0, width, height);
            return context.getImageData(0, 0, width, height).data;
        });
        editTexels(blank(canvas, width, height), (bytes) => {
            for (let i = 0; i < bytes.length; i += 4) {
                let gap = 0;
                for (let k = i; k < i + 4; ++k) gap = Math.max(gap, Math.abs(was[k] - is[k]));
                // The root lifts small changes into sight.
                const heat = Math.sqrt(gap / 255);
                bytes.set([400 * heat, 230 * heat * heat, 60 * heat, 255], i);
            }
        });
    });
}

/** The material maps that differ, at the start of any step. @param {Texture} old @param {Texture} now */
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
 * @template Item
 * @param {Pair<Item>} pair @param {(bake: Bake, item: Item) => [Child, ...Child[]]} draw gives a picture and remarks
 * @param {Child} difference
 */
function sides({ old, now }, draw, difference = false, title = "") {
    /** @param {Bake} bake @param {Item | undefined} item @param {string} side */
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
    return ["color", ...(old && now && pair.state === "changed" ? changedMaps(old, now) : [])].map((plane) =>
        sides(pair, (bake, texture) => [
            texturePicture(bake, texture, levelFor(bake, texture, 128), plane),
            el("small", {}, packName(bake, texture.pack)),
        ], old && now && differencePicture(old, now, plane), plane === "color" ? "" : plane));
}

/**
 * @template Item
 * @param {string} noun @param {Pair<Item>[]} pairs @param {(pair: Pair<Item>) => Child[]} draw
 * @returns {View}
 */
function pairsView(noun, pairs, draw) {
    const states = [...new Set(pairs.map(({ state }) => state))].sort();
    const search = searchOf(pairs, ({ title }) => [title]);
    /** @param {Pair<Item>} pair */
    const pairCard = (pair) =>
        el("article", { class: "panel pair" },
            el("h2", {}, el("span", {}, breakable(pair.title)), badge(pair.state, pair.state)),
            draw(pair),
            el("ul", {}, pair.changes.map((text) => el("li", {}, text))));
    return {
        name: `${noun}s`,
        count: pairs.filter(({ state }) => state !== "unchanged").length,
        searchable: true,
        render(words) {
            const filter = choice("Show", ["all differences", ...states]);
            const wanted = states[filter.index - 1];
            const found = search(words).filter(({ state }) => (wanted ? state === wanted : state !== "unchanged"));
            const tally = el("span", { class: "tally", role: "status" }, counted(found.length, noun.toLowerCase()));
            return [
                el("div", { class: "controls" }, filter.element, tally),
                reductionNote(after) || reductionNote(before),
                found.length > 0 ? lazyList("pairs", found, pairCard) : nothing("Nothing to show here."),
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

/** @param {Bake} bake */
const blocksById = (bake) => new Map(bake.blocks.map((block) => [block.id, block]));
const texturePairs = pairUp(diff.textures, ({ name }) => name, before.named, after.named, ({ name }) => name);
const blockPairs = pairUp(diff.blocks, ({ id }) => id, blocksById(before), blocksById(after), (block) => {
    return `${block.id} · ${blockTitle(block)}`;
});
/** @param {boolean} valid */
const verdict = (valid) => (valid ? "stay valid" : "must be rebuilt");
const totals = ["changed", "added", "removed"].map(
    (state) => `${texturePairs.filter((pair) => pair.state === state).length.toLocaleString("en")} ${state}`,
);
if (diff.textures.moved.length > 0) totals.push(`${diff.textures.moved.length.toLocaleString("en")} moved`);
const textureDifferences = pairsView("Texture", texturePairs.map(markMoved), textureSides);
const blockDifferences = pairsView("Block", blockPairs.map(markRetextured), (pair) => [
    sides(pair, (bake, block) => [blockPicture(bake, block, 128)]),
]);
startShell({
    title: before.name === after.name ? `${after.name}, before and after` : `${before.name} → ${after.name}`,
    summary: `Textures: ${totals.join(", ")}. Meshes that store tiles or UVs ${verdict(diff.meshesValid.byTile)}; ` +
        `those that store ids ${verdict(diff.meshesValid.byId)}.`,
    views: [textureDifferences, ...(blockPairs.length > 0 ? [blockDifferences] : []), atlasView()],
});
