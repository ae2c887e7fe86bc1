// Builds the preview page's tabs, and starts the page.
/** @import { Bake, Filter, Panel, Texture, View } from "./types" */
import { readAddress, setAddress, subjects } from "./address.js";
import { blockTitle, duplicatesOf, loadData, packName, packsOf, texturesOf, tileSizes } from "./bake.js";
import { blockPanel } from "./block.js";
import { blockCard, itemCard, textureCard, warningList } from "./cards.js";
import { byteSize, codeText, counted, el, emptyNote, facts, gallery, section, table } from "./dom.js";
import { followBakes } from "./live.js";
import { pagesView } from "./pages.js";
import { isAnimated } from "./pictures.js";
import { searchOf } from "./search.js";
import { addressChoice, startShell } from "./shell.js";
import { itemPanel, texturePanel } from "./panels.js";

/**
 * Returns a tab of cards, which the search and the drop-downs narrow down.
 * @template Thing
 * @param {Bake} bake @param {string} name @param {Thing[]} things
 * @param {(bake: Bake, thing: Thing) => HTMLElement} cardOf @param {(thing: Thing) => string[]} textsOf
 * @param {Record<string, Filter<Thing>[]>} dropDowns by their labels
 * @returns {View}
 */
function galleryView(bake, name, things, cardOf, textsOf, dropDowns = {}) {
    const noun = name.toLowerCase().slice(0, -1);
    const search = searchOf(things, textsOf);
    return {
        name,
        count: things.length,
        searchable: true,
        render(words) {
            const filters = Object.entries(dropDowns).map(([label, options]) => {
                const { index, element } = addressChoice(label, options.map(([text]) => text));
                return { element, accepts: options[index][1] };
            });
            const found = search(words).filter((thing) => filters.every(({ accepts }) => accepts(thing)));
            const part = found.length === things.length ? "" : `${found.length.toLocaleString("en")} of `;
            const tally = el("span", { class: "tally", role: "status" }, part + counted(things.length, noun));
            return [
                el("div", { class: "controls" }, filters.map(({ element }) => element), tally),
                found.length > 0 ? gallery(found, (thing) => cardOf(bake, thing)) : emptyNote(`No ${noun} matches.`),
            ];
        },
    };
}

/** Returns the texts by which a search finds a texture. @param {Bake} bake @param {Texture} texture */
function wordsFor(bake, texture) {
    const details = texture.details.filter(({ kind }) => ["alias", "recipe", "part"].includes(kind));
    return [texture.name, texture.path, ...packsOf(bake, texture), ...details.map(({ text }) => text)];
}

/** @param {Bake} bake */
function blocksView(bake) {
    return galleryView(bake, "Blocks", bake.blocks, blockCard, (block) => [
        blockTitle(block), block.key, block.model, String(block.id),
        ...texturesOf(bake, block).flatMap((id) => wordsFor(bake, bake.textures[id])),
    ]);
}

/** @param {Bake} bake */
function itemsView(bake) {
    return galleryView(bake, "Items", bake.items, itemCard, (item) =>
        [item.key, ...item.textures.flatMap((id) => wordsFor(bake, bake.textures[id]))]);
}

/** @param {Bake} bake */
function texturesView(bake) {
    const textures = [...bake.named.values()];
    /** @type {Filter<Texture>[]} */
    const everyFilter = [
        ["all", () => true],
        ["animated", isAnimated],
        ["opaque", ({ alpha }) => alpha === "opaque"],
        ["cutout", ({ alpha }) => alpha === "cutout"],
        ["translucent", ({ alpha }) => alpha === "translucent"],
        ["shadowing another", ({ details }) => details.some(({ kind }) => kind === "shadows")],
        ["with duplicates", (texture) => duplicatesOf(bake, texture).length > 0],
        ["with material maps", ({ details }) => details.some(({ kind }) => kind === "normal" || kind === "specular")],
        ["with warnings", ({ id }) => bake.warningsById.has(id)],
        [bake.items.length > 0 ? "used by no block or item" : "used by no block",
            ({ id }) => bake.blocks.length > 0 && !bake.usersById.has(id) && !bake.itemsById.has(id)],
    ];
    /** @type {Filter<Texture>[]} */
    const byPack = bake.packs.map(({ name }, index) => [name, ({ pack }) => pack === index]);
    return galleryView(bake, "Textures", textures, textureCard, (texture) => wordsFor(bake, texture), {
        Show: everyFilter.filter(([, accepts], index) => index === 0 || textures.some(accepts)),
        Pack: [everyFilter[0], ...(byPack.length > 1 ? byPack : [])],
    });
}

/** @param {Bake} bake @returns {View} */
function memoryView(bake) {
    const { layout, packs } = bake;
    const texels = layout.pages * layout.pageWidth * layout.pageHeight;
    /** A cell's texels count toward the pack of the first texture that shows it. */
    const areas = packs.map(() => 0);
    for (const [tile, [{ pack }]] of bake.texturesByTile) {
        const { width, height } = bake.places[tile].family;
        if (tile > 0 && pack >= 0) areas[pack] += (width + 2 * layout.gutter) * (height + 2 * layout.gutter);
    }
    /** @param {string} name @param {number} area @param {string[]} more */
    const row = (name, area, more) => {
        const bar = el("span", { class: "bar" }, el("i", { style: `width: ${(100 * area) / texels}%` }));
        const share = el("span", { class: "share" }, bar, `${Math.round((100 * area) / texels)}%`);
        return [name, byteSize((layout.bytes * area) / texels), share, ...more];
    };
    const rows = packs.map(({ kind, resolution, textures, tiles }, index) => row(packName(bake, index), areas[index],
        [tiles.toLocaleString("en"), textures.toLocaleString("en"), resolution ? `${resolution} px` : "", kind]));
    const rest = areas.reduce((left, area) => left - area, texels);
    rows.reverse().push(row(layout.kind === "layers" ? "Placeholder" : "Placeholder and empty space", rest, []));
    return {
        name: "Memory",
        searchable: false,
        render: () => [
            section(`${byteSize(layout.bytes)} of GPU memory, by pack`,
                table(["Pack", "Memory", "Share", "Tiles", "Textures", "Resolution", "Kind"], rows),
                el("p", { class: "hint" }, "A pack wins over those below it. A shared tile is counted once.")),
            section("Atlas", el("div", { class: "panel" }, facts([
                ["Layout", `${layout.kind}, ${counted(layout.pages, "page")}, origin ${layout.origin}`],
                ["Tiles", `${layout.tiles} of ${tileSizes(bake)}, with ${counted(layout.levels, "mip level")}`],
                ["Images", bake.images.map(({ files, encoding }) => `${files[0]} (${encoding})`).join(", ")],
            ]))),
        ],
    };
}

/** @param {Bake} bake @returns {View} */
function warningsView(bake) {
    const search = searchOf(bake.warnings, ({ code, message, file }) => [code, message, file]);
    return {
        name: "Warnings",
        count: bake.warnings.length,
        searchable: bake.warnings.length > 0,
        render(words) {
            const found = search(words);
            const none = bake.warnings.length > 0 ? "No warning matches." : "This bake had no warnings.";
            return [found.length > 0 ? warningList(bake, found) : emptyNote(none)];
        },
    };
}

/** @param {Bake} bake @returns {Panel | undefined} */
function openPanel(bake) {
    const texture = bake.textures.find(({ name }) => name === readAddress("texture"));
    if (texture) return texturePanel(bake, texture);
    const item = bake.items.find(({ key }) => key === readAddress("item"));
    if (item) return itemPanel(bake, item);
    const block = bake.blocks.find(({ linkName }) => linkName === readAddress("block")) ??
        bake.blocks.find(({ id }) => String(id) === readAddress("block"));
    if (block) {
        setAddress({ block: block.linkName });
        return blockPanel(bake, block);
    }
    const subject = subjects.find(readAddress);
    if (!subject) return undefined;
    const text = el("p", {}, `This bake has no ${subject} `, codeText(readAddress(subject) ?? ""),
        ". It may have been renamed or removed, or the address may be from another bake.");
    return { title: "Not in this bake", body: [text] };
}

const { bakes: [baked], live } = await loadData();
const views = [texturesView(baked), pagesView(baked), memoryView(baked), warningsView(baked)];
if (baked.items.length > 0) views.unshift(itemsView(baked));
startShell({
    title: baked.name,
    summary: [
        `${counted(baked.layout.tiles, "tile")} of ${tileSizes(baked)}`,
        baked.images.find((image) => image.map === "color")?.encoding.toUpperCase(),
        byteSize(baked.layout.bytes),
    ].join(" · "),
    views: baked.blocks.length > 0 ? [blocksView(baked), ...views] : views,
    panel: () => openPanel(baked),
});
if (live) followBakes(live, "The pictures are from the one before.");
