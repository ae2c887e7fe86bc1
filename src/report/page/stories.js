// Cards for blocks, items and textures, and everything known about each.
/** @import { Bake, Block, Child, Item, Level, Story, Texture, Warning } from "./types" */
import { linkTo } from "./address.js";
import { blockTitle, duplicatesOf, faceNames, familyOf, levelSize, packName, packsOf } from "./bake.js";
import { reductionNote, texturesOf, warningsOf } from "./bake.js";
import { farPicture, tiledPicture } from "./distance.js";
import { badge, breakable, counted, el, facts, figure, gallery, lazyList, section } from "./dom.js";
import { alphaTest, blank, drawTile, editTexels, isAnimated, levelFor, loopTicks } from "./pictures.js";
import { paintBetween, paintFrame, picture, texturePicture, ticksPerSecond } from "./pictures.js";
import { blockPicture, defaultKind, hasOwnShape, isInvisible, itemPicture, turntable } from "./shapes.js";

/** @param {string} href @param {Child} image @param {string} name @param {string} remark @param {boolean} warns */
function card(href, image, name, remark, warns) {
    const mark = warns && el("span", { class: "mark", role: "img", "aria-label": "has warnings" }, "!");
    const caption = [el("b", {}, breakable(name)), el("small", {}, breakable(remark))];
    return el("a", { class: "card", href, title: name }, image, caption, mark);
}

/** @param {Texture} texture */
function isMissing(texture) {
    return texture.pack < 0 && !texture.details.some(({ kind }) => kind === "recipe");
}

/** @param {Bake} bake @param {Texture} texture */
export function textureCard(bake, texture, remark = "") {
    const image = texturePicture(bake, texture, levelFor(bake, texture, 64));
    const kind = isAnimated(texture) ? counted(texture.steps.length, "frame") : texture.alpha;
    const warns = texture.id > 0 && bake.warningsById.has(texture.id);
    const said = remark || (isMissing(texture) ? "missing" : kind);
    return card(linkTo("texture", texture.name), image, texture.name, said, warns);
}

/** @param {Bake} bake @param {Block} block */
export function blockCard(bake, block) {
    const warns = warningsOf(bake, block).length > 0;
    const remark = `${block.id} · ${isInvisible(bake, block) ? "no quads" : block.model.split("/").at(-1)}`;
    return card(linkTo("block", block.id), blockPicture(bake, block, 96), blockTitle(block), remark, warns);
}

/** @param {Bake} bake @param {Item} item */
export function itemCard(bake, item) {
    const warns = item.textures.some((id) => id > 0 && bake.warningsById.has(id));
    const remark = item.kind ?? counted(item.textures.length, "texture");
    return card(linkTo("item", item.key), itemPicture(bake, item, 96), item.key, remark, warns);
}

/** @param {Bake} bake @param {Warning[]} warnings */
export function warningList(bake, warnings, withLinks = false) {
    return lazyList("stack", warnings, ({ code, message, file, line, texture, block: id }) => {
        const { name } = bake.textures[texture];
        const own = bake.blocks.find((block) => block.id === id);
        const blocks = own ? [own] : (bake.usersById.get(texture) ?? []).slice(0, 3);
        return el("div", { class: "panel warning" },
            el("p", {}, badge(code, "warn"), el("code", {}, line ? `${file}:${line}` : file)),
            el("p", {}, message),
            withLinks && el("p", { class: "controls" },
                texture > 0 && el("a", { href: linkTo("texture", name) }, `Open ${name}`),
                blocks.map((one) => el("a", { href: linkTo("block", one.id) }, `Open block ${blockTitle(one)}`))));
    });
}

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
    return el("span", {}, badge(packName(bake, pack)), el("code", {}, breakable(path)));
}

/** @param {Bake} bake @param {Texture} texture */
function textureFacts(bake, texture) {
    const { tile } = texture.steps[0];
    const page = bake.rects?.[tile].page ?? Math.floor(tile / (bake.layout.columns * bake.layout.rows));
    const loop = `${counted(texture.steps.length, "frame")} in ${loopTicks(texture) / ticksPerSecond} s`;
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
            drawTile(blank(canvas, level.width, level.height), bake, level, "color", tile);
        });
        return figure(image, counted(ticks, "tick"));
    });
}

/** LabPBR's channels: title, plane, and the channel to show alone. @type {[string, string, number?][]} */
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

/** @param {Bake} bake @param {Texture} texture @returns {Story} */
export function textureStory(bake, texture) {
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
            warnings.length > 0 && section("Warnings", warningList(bake, warnings)),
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

/** @param {string} kind @param {string} [whyCode] */
function kindText(kind, whyCode) {
    return kind === "code" && whyCode ? `code: it has no shape of its own because ${whyCode}` : kind;
}

/** @param {Bake} bake @param {Item} item @returns {Story} */
export function itemStory(bake, item) {
    const textures = item.textures.map((id) => bake.textures[id]);
    const block = bake.blocks.find(({ key }) => key === item.key);
    return {
        title: item.key,
        body: [
            el("div", { class: "hero" },
                figure(itemPicture(bake, item, 256), "As an inventory shows it"),
                facts([
                    ["Kind", kindText(item.kind ?? "model", item.whyCode)],
                    ["Light", item.frontLit ? "from the front" : "from above"],
                    ["Block", block && el("a", { href: linkTo("block", block.id) }, blockTitle(block))],
                ])),
            section("Textures", gallery(textures, (one) => textureCard(bake, one, packsOf(bake, one).join(" · ")))),
        ],
    };
}

/** @param {Bake} bake @param {Block} block @returns {Story} */
export function blockStory(bake, block) {
    const faces = block.faces.map((id, face) => ({ id, face: faceNames[face] }));
    if (block.all > 0 && !block.faces.includes(block.all)) faces.push({ id: block.all, face: "all" });
    faces.push(...block.slots.map(({ name, texture }) => ({ id: texture, face: name })));
    const others = texturesOf(bake, block).filter((id) => !faces.some((face) => face.id === id));
    faces.push(...others.map((id) => ({ id, face: "model" })));
    const warnings = warningsOf(bake, block);
    const { canvas, controls } = turntable(bake, block);
    const model = hasOwnShape(block) ? block.model : `${block.model}: the engine's own, so shown as a cube`;
    /** @type {[string, Child][]} */
    const properties = block.properties.map(({ key, value }) => [key, el("code", {}, value)]);
    return {
        title: blockTitle(block),
        body: [
            el("div", { class: "hero" },
                figure(canvas, "Drag, or use the arrow keys, to turn it"),
                facts([["Id", String(block.id)], ["Key", block.key], ["Model", model],
                    ["Kind", hasOwnShape(block) && kindText(defaultKind(block), block.whyCode)], ...properties])),
            controls && section("State", controls),
            warnings.length > 0 && section("Warnings", warningList(bake, warnings, true)),
            section("Faces", gallery(faces, ({ id, face }) =>
                textureCard(bake, bake.textures[id], [face, ...packsOf(bake, bake.textures[id])].join(" · ")))),
        ],
    };
}
