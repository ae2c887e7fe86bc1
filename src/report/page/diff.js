// The page of two bakes side by side. It draws the comparison that the terminal prints.
/** @import { Bake, Block, Changes, Child, DiffEntry, DiffSection, Texture, View } from "./types" */
import { blockTitle, loadData, packName, reductionNote } from "./bake.js";
import { badge, byteSize, choice, counted, el, figure, lazyList, nothing, table } from "./dom.js";
import { blank, editTexels, isAnimated, levelFor, paintFrame, picture, texturePicture } from "./pictures.js";
import { blockPicture } from "./shapes.js";
import { refresh, startShell } from "./shell.js";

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
    const retextured = pair.state === "unchanged" && pair.now?.faces.some((id) => repainted.has(id));
    return retextured ? { ...pair, state: "retextured" } : pair;
}

const frameCanvas = el("canvas");

/** Black where the two agree, and brighter the more they differ. @param {Texture} old @param {Texture} now */
function differencePicture(old, now) {
    const levels = [levelFor(before, 128), levelFor(after, 128)];
    const width = Math.max(levels[0].width, levels[1].width);
    const height = Math.max(levels[0].height, levels[1].height);
    return picture("tile", "difference", isAnimated(old) || isAnimated(now), (canvas, ticks) => {
        const [was, is] = [old, now].map((texture, side) => {
            const context = blank(canvas, width, height);
            context.drawImage(paintFrame(frameCanvas, texture, levels[side], ticks).canvas, 0, 0, width, height);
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

/**
 * @template Item
 * @param {string} noun @param {Pair<Item>[]} pairs
 * @param {(bake: Bake, item: Item, side: string) => Child} draw
 * @param {(old: Item, now: Item) => Child} [drawDifference]
 * @returns {View}
 */
function pairsView(noun, pairs, draw, drawDifference) {
    const states = [...new Set(pairs.map(({ state }) => state))].sort();
    const filter = choice("Show", ["all differences", ...states], refresh);
    /** @param {Bake} bake @param {Item | undefined} item @param {string} side */
    const half = (bake, item, side) =>
        item ? draw(bake, item, side) : figure(el("span", { class: "absent" }, "none"), side);
    /** @param {Pair<Item>} pair */
    const pairCard = ({ title, old, now, state, changes }) =>
        el("article", { class: "panel pair" },
            el("h2", {}, el("span", {}, title), badge(state, state)),
            el("div", { class: "sides" },
                half(before, old, "Before"),
                half(after, now, "After"),
                old && now && drawDifference && figure(drawDifference(old, now), "Difference")),
            el("ul", {}, changes.map((text) => el("li", {}, text))));
    return {
        name: `${noun}s`,
        count: pairs.filter(({ state }) => state !== "unchanged").length,
        searchable: true,
        render(matches) {
            const wanted = states[filter.select.selectedIndex - 1];
            const found = pairs.filter(
                ({ title, state }) => (wanted ? state === wanted : state !== "unchanged") && matches(title),
            );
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
const textureDifferences = pairsView("Texture", texturePairs.map(markMoved), (bake, texture, side) => {
    return figure(texturePicture(texture, levelFor(bake, 128)), side, el("small", {}, packName(bake, texture.pack)));
}, differencePicture);
const blockDifferences = pairsView("Block", blockPairs.map(markRetextured), (bake, block, side) => {
    return figure(blockPicture(bake, block, 128), side);
});
startShell({
    title: before.name === after.name ? `${after.name}, before and after` : `${before.name} → ${after.name}`,
    summary: `Textures: ${totals.join(", ")}. Meshes that store tiles or UVs ${verdict(diff.meshesValid.byTile)}; ` +
        `those that store ids ${verdict(diff.meshesValid.byId)}.`,
    views: [textureDifferences, ...(blockPairs.length > 0 ? [blockDifferences] : []), atlasView()],
});
