// Builds the panels that show everything known about a texture or an item.
/** @import { Bake, Child, Item, Level, Panel, Texture } from "./types" */
import { loopTicks } from "../../loaders/js/selection.js";
import { linkTo } from "./address.js";
import { blockTitle, duplicatesOf, familyOf, levelSize, packName, packsOf, reductionNote } from "./bake.js";
import { blockCard, isMissing, itemCard, kindText, textureCard, warningList, withKindLabel } from "./cards.js";
import { farPicture, tiledPicture } from "./distance.js";
import { badge, breakable, codeText, counted, el, facts, figure, gallery, lazyList, section } from "./dom.js";
import { alphaTest, drawTile, editTexels, isAnimated, levelFor, resetCanvas } from "./pictures.js";
import { paintBetween, paintFrame, picture, texturePicture, ticksPerSecond } from "./pictures.js";
import { itemPicture } from "./shapes.js";

/** @type {Record<string, string>} */
const detailTitles = {
    alias: "Found by alias",
    rule: "Rule",
    recipe: "Recipe",
    part: "Part",
    strip: "Strip",
    resized: "Resized",
    shadows: "Shadows",
    skipped: "Skipped",
    metadata: "Metadata",
    normal: "Normal map",
    specular: "Specular map",
};

/** @param {Bake} bake @param {number} pack @param {string} path */
function packFile(bake, pack, path) {
    return el("span", {}, badge(packName(bake, pack)), codeText(path));
}

/** @param {Bake} bake @param {Texture} texture */
function textureFacts(bake, texture) {
    const { tile } = texture.steps[0];
    const page = bake.rects?.[tile].page ?? Math.floor(tile / (bake.layout.columns * bake.layout.rows));
    const loop = `${counted(texture.steps.length, "frame")} in ${loopTicks(texture.steps) / ticksPerSecond} s`;
    /** @type {[string, Child][]} */
    const details = texture.details.map(({ kind, pack, text }) => [
        detailTitles[kind] ?? kind,
        pack < 0 ? text : packFile(bake, pack, text),
    ]);
    return facts([
        ["Source", isMissing(texture) && "No pack: this is the placeholder"],
        ["Source", texture.pack >= 0 && packFile(bake, texture.pack, texture.path)],
        ...details,
        ["Place", `id ${texture.id}, tile ${tile}, page ${page}`],
        ["Alpha", texture.alpha === "cutout" ? `cutout at ${texture.alphaCutoff}` : texture.alpha],
        ["Animation", isAnimated(texture) && (texture.interpolate ? `${loop}, cross-faded` : loop)],
    ]);
}

/** @param {Bake} bake @param {Texture} texture @param {Level} level */
function mipColumn(bake, texture, level) {
    const share = el("small", {}, "…");
    const label = `level ${level.index}, alpha-tested`;
    const { filter } = bake.layout;
    const family = familyOf(bake, texture);
    const near = filter.endsWith("linear") ? family.levels[family.levels.indexOf(level) - 1] : undefined;
    const tested = picture("tile", label, isAnimated(texture), (canvas, ticks) => {
        const sampled = near
            ? paintBetween(canvas, bake, texture, near, level, ticks, filter.startsWith("linear"))
            : paintFrame(canvas, bake, texture, level, ticks);
        const drawn = alphaTest(sampled, texture.alphaCutoff);
        share.textContent = `${Math.round(100 * drawn)}% drawn`;
    });
    const title = el("small", {}, el("b", {}, String(level.index)), ` · ${levelSize(bake, family, level.index)}`);
    return el("div", { class: "mip" }, title, texturePicture(bake, texture, level), tested, share);
}

/** @param {Bake} bake @param {Texture} texture */
function frameStrip(bake, texture) {
    const level = levelFor(bake, texture, 48);
    return lazyList("strip frames", texture.steps, ({ tile, ticks }) => {
        const image = picture("tile", `tile ${tile}`, false, (canvas) => {
            drawTile(resetCanvas(canvas, level.width, level.height), bake, level, "color", tile);
        });
        return figure(image, counted(ticks, "tick"));
    });
}

/** Each has LabPBR's title, a plane, and any channel to show alone. @type {[string, string, number?][]} */
const materialViews = [
    ["Normal map", "normal"],
    ["Occlusion", "normal", 2],
    ["Height", "normal alpha"],
    ["Specular map", "specular"],
    ["Smoothness", "specular", 0],
    ["Reflectance", "specular", 1],
    ["Porosity", "specular", 2],
    ["Emission", "specular alpha"],
];

/** @param {Bake} bake @param {Texture} texture */
function materialFigures(bake, texture) {
    const level = levelFor(bake, texture, 96);
    return materialViews.filter(([, plane]) => plane in level.sheets).map(([title, plane, channel]) => {
        const image = picture("tile", title, isAnimated(texture), (canvas, ticks) => {
            const context = paintFrame(canvas, bake, texture, level, ticks, plane);
            if (channel === undefined) return;
            editTexels(context, (bytes) => {
                for (let i = 0; i < bytes.length; i += 4) bytes.fill(bytes[i + channel], i, i + 3);
            });
        });
        return figure(image, title);
    });
}

/** @param {Bake} bake @param {Texture} texture @returns {Panel} */
export function texturePanel(bake, texture) {
    const warnings = (texture.id > 0 && bake.warningsById.get(texture.id)) || [];
    const users = (texture.id > 0 && bake.usersById.get(texture.id)) || [];
    const items = bake.itemsById.get(texture.id) ?? [];
    const duplicates = duplicatesOf(bake, texture);
    const materials = materialFigures(bake, texture);
    const family = familyOf(bake, texture);
    const mips = family.levels.map((level) => mipColumn(bake, texture, level));
    return {
        title: texture.name,
        body: [
            el("div", { class: "hero" }, texturePicture(bake, texture, family.levels[0]), textureFacts(bake, texture)),
            warnings.length > 0 && section("Warnings", warningList(bake, warnings, texture)),
            section("Repeated", el("div", { class: "strip wide" },
                figure(tiledPicture(bake, texture), "3×3"),
                figure(farPicture(bake, texture), `Far away, under ${bake.layout.filter}`))),
            section("Mip levels",
                el("p", { class: "hint" },
                    `Above, as stored. Below, what ${bake.layout.filter} draws at a cutoff of ${texture.alphaCutoff}`,
                    bake.layout.filter.endsWith("linear") ? ", halfway from the level before." : "."),
                el("div", { class: "strip" }, mips),
                reductionNote(bake, family)),
            materials.length > 0 && section("Material maps",
                el("p", { class: "hint" }, "Channels are named as in LabPBR. A missing map has the defaults."),
                el("div", { class: "strip" }, materials)),
            texture.variants.length > 0 && section("Variants", gallery(texture.variants,
                (variant) => textureCard(bake, bake.textures[variant.texture], `weight ${variant.weight}`))),
            isAnimated(texture) && section("Frames", frameStrip(bake, texture)),
            duplicates.length > 0 && section("Duplicates, stored once",
                gallery(duplicates, (other) => textureCard(bake, other))),
            bake.blocks.length > 0 && section(`Used by ${counted(users.length, "block")}`,
                gallery(users, (block) => blockCard(bake, block))),
            items.length > 0 && section(`Used by ${counted(items.length, "item")}`,
                gallery(items, (item) => itemCard(bake, item))),
        ],
    };
}

/** @param {Bake} bake @param {Item} item @returns {Panel} */
export function itemPanel(bake, item) {
    const textures = item.textures.map((id) => bake.textures[id]);
    const block = bake.blocks.find(({ key }) => key === item.key);
    return {
        title: item.key,
        body: [
            el("div", { class: "hero" },
                figure(withKindLabel(itemPicture(bake, item, 256), item.kind), "As an inventory shows it"),
                facts([
                    ["Kind", kindText(item.kind ?? "model", item.whyCode)],
                    ["Light", item.frontLit ? "from the front" : "from above"],
                    ["Block", block &&
                        el("a", { href: linkTo("block", block.linkName) }, breakable(blockTitle(block)))],
                ])),
            section("Textures", gallery(textures, (one) => textureCard(bake, one, packsOf(bake, one).join(" · ")))),
        ],
    };
}
