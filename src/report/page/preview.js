// The preview page: its views, and its start.
/** @import { Bake, Texture, View } from "./types" */
import { blockTitle, duplicatesOf, encodingOf, faceTextures, levelSize, loadData, packName } from "./bake.js";
import { byteSize, choice, counted, el, facts, gallery, nothing, section, table } from "./dom.js";
import { pagesView } from "./pages.js";
import { isAnimated } from "./pictures.js";
import { refresh, startShell } from "./shell.js";
import { blockCard, blockStory, textureCard, textureStory, warningList } from "./stories.js";

/** @param {number} shown @param {number} total @param {string} noun */
function tally(shown, total, noun) {
    const part = shown === total ? "" : `${shown.toLocaleString("en")} of `;
    return el("span", { class: "tally", role: "status" }, part + counted(total, noun));
}

/** @param {Bake} bake @returns {View} */
function blocksView(bake) {
    return {
        name: "Blocks",
        count: bake.blocks.length,
        searchable: true,
        render(matches) {
            const found = bake.blocks.filter((block) => {
                const textures = faceTextures(bake, block).map(({ name }) => name);
                return matches(blockTitle(block), block.key, block.model, String(block.id), ...textures);
            });
            return [
                el("div", { class: "controls" }, tally(found.length, bake.blocks.length, "block")),
                found.length > 0 ? gallery(found, (block) => blockCard(bake, block)) : nothing("No block matches."),
            ];
        },
    };
}

/** @param {Bake} bake @returns {View} */
function texturesView(bake) {
    const textures = [...bake.named.values()];
    /** @type {[string, (texture: Texture) => boolean][]} */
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
        ["used by no block", ({ id }) => bake.blocks.length > 0 && !bake.usersById.has(id)],
    ];
    const filters = everyFilter.filter(([, accepts], index) => index === 0 || textures.some(accepts));
    const filter = choice("Show", filters.map(([name]) => name), refresh);
    const pack = choice("Pack", bake.packs.length > 1 ? ["all", ...bake.packs.map(({ name }) => name)] : [], refresh);
    return {
        name: "Textures",
        count: textures.length,
        searchable: true,
        render(matches) {
            const [, accepts] = filters[filter.select.selectedIndex];
            const from = pack.select.selectedIndex - 1;
            const found = textures.filter(
                (texture) => accepts(texture) && (from < 0 || texture.pack === from) && matches(texture.name),
            );
            const count = tally(found.length, textures.length, "texture");
            return [
                el("div", { class: "controls" }, filter.element, pack.element, count),
                found.length > 0 ? gallery(found, (item) => textureCard(bake, item)) : nothing("No texture matches."),
            ];
        },
    };
}

/** @param {Bake} bake @returns {View} */
function memoryView(bake) {
    const { layout, packs } = bake;
    const cells = layout.pages * layout.columns * layout.rows;
    /** @param {string} name @param {number} tiles @param {string[]} more */
    const row = (name, tiles, more) => {
        const bar = el("span", { class: "bar" }, el("i", { style: `width: ${(100 * tiles) / cells}%` }));
        const share = el("span", { class: "share" }, bar, `${Math.round((100 * tiles) / cells)}%`);
        return [name, byteSize((layout.bytes * tiles) / cells), share, tiles.toLocaleString("en"), ...more];
    };
    const rows = packs.map(({ kind, resolution, textures, tiles }, index) =>
        row(packName(bake, index), tiles, [textures.toLocaleString("en"), resolution ? `${resolution} px` : "", kind]),
    );
    const rest = cells - packs.reduce((sum, { tiles }) => sum + tiles, 0);
    rows.reverse().push(row(rest > 1 ? "Placeholder and empty cells" : "Placeholder", rest, ["", "", ""]));
    return {
        name: "Memory",
        searchable: false,
        render: () => [
            section(`${byteSize(layout.bytes)} of GPU memory, by pack`,
                table(["Pack", "Memory", "Share", "Tiles", "Textures", "Resolution", "Kind"], rows),
                el("p", { class: "hint" }, "A pack wins over those below it. A shared tile is counted once.")),
            section("Atlas", el("div", { class: "panel" }, facts([
                ["Layout", `${layout.kind}, ${counted(layout.pages, "page")}, origin ${layout.origin}`],
                ["Tiles", `${layout.tiles} of ${levelSize(bake, 0)}, with ${counted(layout.levels, "mip level")}`],
                ["Images", bake.images.map(({ files, encoding }) => `${files[0]} (${encoding})`).join(", ")],
            ]))),
        ],
    };
}

/** @param {Bake} bake @returns {View} */
function warningsView(bake) {
    return {
        name: "Warnings",
        count: bake.warnings.length,
        searchable: bake.warnings.length > 0,
        render(matches) {
            const found = bake.warnings.filter(({ code, message, file }) => matches(code, message, file));
            const none = bake.warnings.length > 0 ? "No warning matches." : "This bake had no warnings.";
            return [found.length > 0 ? warningList(bake, found, true) : nothing(none)];
        },
    };
}

/** @param {Bake} bake @param {URLSearchParams} address */
function storyAt(bake, address) {
    const texture = bake.textures.find(({ name }) => name === address.get("texture"));
    const block = bake.blocks.find(({ id }) => String(id) === address.get("block"));
    return texture ? textureStory(bake, texture) : block && blockStory(bake, block);
}

const { bakes: [baked] } = await loadData();
const views = [texturesView(baked), pagesView(baked), memoryView(baked), warningsView(baked)];
startShell({
    title: baked.name,
    summary: [
        `${counted(baked.layout.tiles, "tile")} of ${levelSize(baked, 0)}`,
        encodingOf(baked),
        byteSize(baked.layout.bytes),
    ].join(" · "),
    views: baked.blocks.length > 0 ? [blocksView(baked), ...views] : views,
    storyAt: (address) => storyAt(baked, address),
});
