// The page of two bakes side by side. Textures are paired by name and blocks by id.
/** @import { Bake, Block, Child, Texture, View } from "./types" */
import { blockTitle, encodingOf, faceNames, faceTextures, levelSize, loadBakes } from "./bake.js";
import { packName, reductionNote } from "./bake.js";
import { badge, byteSize, choice, counted, el, figure, lazyList, nothing, table } from "./dom.js";
import { blank, editTexels, isAnimated, levelFor, loopTicks, paintFrame, picture, texturePicture } from "./pictures.js";
import { blockPicture } from "./shapes.js";
import { refresh, startShell } from "./shell.js";

/**
 * @template Item
 * @typedef {{ title: string, old?: Item, now?: Item, state: string, changes: string[] }} Pair
 */

const [before, after] = await loadBakes();

/**
 * `describe` gives an item's facts by name. Those that start with "#" are compared but too long to show.
 * @template Key, Item
 * @param {Map<Key, Item>} olds @param {Map<Key, Item>} nows @param {(item: Item) => string} titleOf
 * @param {(item: Item, bake: Bake) => Record<string, string>} describe
 * @returns {Pair<Item>[]}
 */
function pairUp(olds, nows, titleOf, describe) {
    return [...new Map([...olds, ...nows])].map(([key, item]) => {
        const [old, now, title] = [olds.get(key), nows.get(key), titleOf(item)];
        if (!old || !now) return { title, old, now, state: old ? "removed" : "added", changes: [] };
        const [was, is] = [describe(old, before), describe(now, after)];
        const changes = Object.keys(is).filter((name) => was[name] !== is[name]).map((name) =>
            name.startsWith("#") ? name.slice(1) : `${name}: ${was[name] || "none"} → ${is[name] || "none"}`,
        );
        return { title, old, now, state: changes.length > 0 ? "changed" : "unchanged", changes };
    });
}

/** @param {Texture} texture */
function describeTexture(texture) {
    return {
        "#Pixels, maps, rules or timing": texture.hash,
        Alpha: texture.alpha === "cutout" ? `cutout at ${texture.cutoff}` : texture.alpha,
        Animation: isAnimated(texture) ? `${texture.steps.length} frames in ${loopTicks(texture)} ticks` : "",
    };
}

/** @param {Block} block @param {Bake} bake */
function describeBlock(block, bake) {
    const textures = faceTextures(bake, block);
    return {
        Name: block.name,
        Key: block.key,
        Model: block.model,
        ...Object.fromEntries(textures.map(({ name }, face) => [faceNames[face], name])),
        all: block.all > 0 ? bake.textures[block.all].name : "",
        Properties: block.properties.map(({ key, value }) => `${key} ${value}`).join(", "),
    };
}

/** Tells apart a block that is defined as before but looks different. @param {Pair<Block>} pair */
function markRetextured(pair) {
    const { old, now, state } = pair;
    if (!old || !now || state !== "unchanged") return pair;
    const same = old.faces.every((id, face) => before.textures[id].hash === after.textures[now.faces[face]].hash);
    return same ? pair : { ...pair, state: "retextured" };
}

/** @param {Bake} bake @returns {Record<string, string>} */
function describeAtlas(bake) {
    const { layout } = bake;
    return {
        "Tile size": levelSize(bake, 0),
        Encoding: encodingOf(bake),
        "GPU memory": byteSize(layout.bytes),
        Layout: layout.kind === "grid" ? `grid of ${layout.columns}×${layout.rows}` : "layers",
        Gutter: layout.gutter > 0 ? `${layout.gutter} px, ${layout.edge}` : "none",
        Origin: layout.origin,
        Tiles: String(layout.tiles),
        Pages: String(layout.pages),
        "Mip levels": String(layout.levels),
        Maps: [...new Set(bake.images.map(({ map }) => map))].join(", "),
        Packs: bake.packs.map(({ name }) => name).join(", "),
        Warnings: String(bake.warnings.length),
    };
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
    const [was, is] = [describeAtlas(before), describeAtlas(after)];
    const names = Object.keys(is);
    const rows = names.map((name) => [name, was[name], was[name] === is[name] ? is[name] : badge(is[name], "changed")]);
    return {
        name: "Atlas",
        count: names.filter((name) => was[name] !== is[name]).length,
        searchable: false,
        render: () => [table(["Property", "Before", "After"], rows)],
    };
}

/** @param {Bake} bake */
const blocksById = (bake) => new Map(bake.blocks.map((block) => [block.id, block]));
const texturePairs = pairUp(before.named, after.named, ({ name }) => name, describeTexture);
const blockPairs = pairUp(blocksById(before), blocksById(after), (b) => `${b.id} · ${blockTitle(b)}`, describeBlock);
const totals = ["changed", "added", "removed"].map(
    (state) => `${texturePairs.filter((pair) => pair.state === state).length.toLocaleString("en")} ${state}`,
);
const textureDifferences = pairsView("Texture", texturePairs, (bake, texture, side) => {
    return figure(texturePicture(texture, levelFor(bake, 128)), side, el("small", {}, packName(bake, texture.pack)));
}, differencePicture);
const blockDifferences = pairsView("Block", blockPairs.map(markRetextured), (bake, block, side) => {
    return figure(blockPicture(bake, block, 128), side);
});
startShell({
    title: before.name === after.name ? `${after.name}, before and after` : `${before.name} → ${after.name}`,
    summary: `Textures: ${totals.join(", ")}`,
    views: [textureDifferences, ...(blockPairs.length > 0 ? [blockDifferences] : []), atlasView()],
});
