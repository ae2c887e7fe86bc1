// Builds the entries of lists: cards for blocks, items and textures, and warnings.
/** @import { Bake, Block, Child, Item, Texture, Warning } from "./types" */
import { firstValues, kindOf } from "../../loaders/js/selection.js";
import { linkTo } from "./address.js";
import { blockTitle, warningsOf } from "./bake.js";
import { badge, breakable, codeText, counted, el, lazyList } from "./dom.js";
import { isAnimated, levelFor, texturePicture } from "./pictures.js";
import { blockPicture, hasOwnShape, itemPicture, partsOf, quadsOf } from "./shapes.js";

/** A picture of these kinds would mislead without a label. @type {Record<string, { label: string, text: string }>} */
const kindNotes = {
    empty: { label: "draws nothing", text: "it has no quads, so nothing is drawn" },
    code: { label: "drawn by code", text: "the engine draws it, and the picture only stands in for its shape" },
    fluid: { label: "fluid", text: "the engine shapes its surface by its neighbours" },
};

/** @param {string} kind @param {string} [whyCode] */
export function kindText(kind, whyCode) {
    const why = kind === "code" && whyCode ? `, because ${whyCode}` : "";
    return kind in kindNotes ? `${kind}: ${kindNotes[kind].text}${why}` : kind;
}

/** Labels a picture with its kind, unless that is an ordinary model. @param {Element} canvas */
export function withKindLabel(canvas, kind = "model") {
    return el("span", { class: "shape", "data-kind": kind }, canvas, kindNotes[kind] && badge(kindNotes[kind].label));
}

/** Returns a state's kind, where a model with no quads counts as empty.
 * @param {Bake} bake @param {Block} block @param {Map<string, string>} state */
export function shownKind(bake, block, state) {
    if (!hasOwnShape(block)) return "code";
    const kind = kindOf(partsOf(block, state).map(({ kind = "model" }) => kind));
    return kind === "model" && quadsOf(bake, block, state).length === 0 ? "empty" : kind;
}

/** @param {string} href @param {Child} image @param {string} name @param {string} remark @param {boolean} warns */
function card(href, image, name, remark, warns) {
    const mark = warns && el("span", { class: "mark", role: "img", "aria-label": "has warnings" }, "!");
    const caption = [el("b", {}, breakable(name)), el("small", {}, breakable(remark))];
    return el("a", { class: "card", href, title: name }, image, caption, mark);
}

/** @param {Texture} texture */
export function isMissing(texture) {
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
    const image = withKindLabel(blockPicture(bake, block, 96), shownKind(bake, block, firstValues(block.values)));
    const remark = [block.id, block.model.split("/").at(-1) || []].flat().join(" · ");
    return card(linkTo("block", block.linkName), image, blockTitle(block), remark, warns);
}

/** @param {Bake} bake @param {Item} item */
export function itemCard(bake, item) {
    const warns = item.textures.some((id) => id > 0 && bake.warningsById.has(id));
    const image = withKindLabel(itemPicture(bake, item, 96), item.kind);
    const remark = counted(item.textures.length, "texture");
    return card(linkTo("item", item.key), image, item.key, remark, warns);
}

/** Returns the texture that a warning names, or else the one whose file it is about.
 * @param {Bake} bake @param {Warning} warning */
function textureOf(bake, { texture, file }) {
    if (texture > 0) return bake.textures[texture];
    const image = file.replace(/\.mcmeta$/, "");
    return bake.textures.find(({ path }) => path && image.endsWith(`/${path}`));
}

/** @param {Bake} bake @param {Warning} warning @param {Texture | Block} [shown] */
function warningLinks(bake, warning, shown) {
    const texture = textureOf(bake, warning);
    const [, space, folder, name] =
        /assets\/([^/]+)\/(blockstates|items|models\/item)\/(.+)\.json$/.exec(warning.file) ?? [];
    /** The file of a block or an item is named after its key. @param {{ key: string }} thing */
    const hasFile = ({ key }) => key === `${space}:${name}`;
    const own = bake.blocks.find((block) => block.id === warning.block || (folder === "blockstates" && hasFile(block)));
    const blocks = own ? [own] : (texture && bake.usersById.get(texture.id)?.slice(0, 3)) ?? [];
    const items = texture
        ? bake.itemsById.get(texture.id)?.slice(0, 3 - blocks.length) ?? []
        : bake.items.filter((item) => folder !== "blockstates" && hasFile(item));
    /** @param {string} kind @param {string} name @param {string} text */
    const link = (kind, name, text) => el("a", { href: linkTo(kind, name) }, "Open ", breakable(text));
    return [
        ...(texture && texture !== shown ? [link("texture", texture.name, texture.name)] : []),
        ...blocks.filter((one) => one !== shown).map((one) => link("block", one.linkName, `block ${blockTitle(one)}`)),
        ...items.map(({ key }) => link("item", key, `item ${key}`)),
    ];
}

/** @param {Bake} bake @param {Warning[]} warnings @param {Texture | Block} [shown] is open, and so needs no link */
export function warningList(bake, warnings, shown) {
    return lazyList("stack", warnings, (warning) => {
        const { code, message, file, line } = warning;
        const links = warningLinks(bake, warning, shown);
        return el("div", { class: "panel warning" },
            el("p", {}, badge(code, "warn"), codeText(line ? `${file}:${line}` : file)),
            el("p", {}, breakable(message)),
            links.length > 0
                ? el("p", { class: "controls" }, links)
                : !shown && el("p", { class: "hint" }, "This is about nothing that the page can open."));
    });
}
