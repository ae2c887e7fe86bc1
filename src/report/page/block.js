// Builds a block's panel, which shows one state at a time.
/** @import { Bake, Block, Child, Panel } from "./types" */
import { firstValues } from "../../loaders/js/selection.js";
import { readAddress, setAddress } from "./address.js";
import { blockTitle, faceNames, packsOf, warningsOf } from "./bake.js";
import { kindText, shownKind, textureCard, warningList, withKindLabel } from "./cards.js";
import { codeText, counted, dropDown, el, facts, figure, fill, gallery, section } from "./dom.js";
import { repaint, sweepPictures } from "./pictures.js";
import { hasOwnShape, partsOf, quadsOf, quadsOfMesh, turntable } from "./shapes.js";

/** Quads name the six sides like this. The order is that of faceNames. */
const facings = ["east", "west", "up", "down", "south", "north"];

/** Returns each property's values. If the files test only some, one more stands for the rest. @param {Block} block */
function valuesOf(block) {
    const values = new Map(block.values.map(({ key }) => [key, /** @type {string[]} */ ([])]));
    for (const { key, value } of block.values) values.get(key)?.push(value);
    for (const list of values.values()) {
        if (list.length === 1) list.push({ true: "false", false: "true" }[list[0]] ?? "(other)");
        else if (block.parts.length > 0 && !list.includes("true") && !list.includes("none")) list.push("(other)");
    }
    return values;
}

/** Returns a drop-down for each property. It sets `state` from the address, and keeps both up to date.
 * @param {Block} block @param {Map<string, string>} state @param {() => void} onChange */
function stateChoices(block, state, onChange) {
    const inAddress = new URLSearchParams(readAddress("state")?.replaceAll(",", "&"));
    return [...valuesOf(block)].map(([key, values]) => {
        const chosen = Math.max(0, values.indexOf(inAddress.get(key) ?? ""));
        state.set(key, values[chosen]);
        return dropDown(key, values, chosen, (index) => {
            state.set(key, values[index]);
            setAddress({ state: String(new URLSearchParams([...state])).replaceAll("&", ",") });
            onChange();
        });
    });
}

/** A bake names only the model of a block's first state, so other states are described by their counts.
 * @param {Bake} bake @param {Block} block @param {Map<string, string>} state */
function modelText(bake, block, state) {
    if (!hasOwnShape(block)) return block.model;
    const [parts, first] = [state, firstValues(block.values)].map((one) => partsOf(block, one));
    const meshes = [parts, first].map((list) => String(list.map(({ choices }) => choices[0].mesh)));
    const looks = parts.reduce((count, { choices }) => count * choices.length, 1);
    return [
        meshes[0] === meshes[1] && block.model,
        counted(quadsOf(bake, block, state).length, "quad"),
        parts.length > 1 && counted(parts.length, "part"),
        looks > 1 && `the first of ${counted(looks, "random look")}`,
    ].filter(Boolean).join(", ");
}

/** Returns the textures that a state draws, each with the face or slot that has it.
 * @param {Bake} bake @param {Block} block @param {Map<string, string>} state */
function facesOf(bake, block, state) {
    const quads = quadsOf(bake, block, state);
    const faces = faceNames.flatMap((face, index) => {
        const drawn = quads.filter(({ facing }) => facing === facings[index]).map(({ texture }) => texture.id);
        return (hasOwnShape(block) ? [...new Set(drawn)] : [block.faces[index]]).map((id) => ({ id, face }));
    });
    /** @param {number} id @param {string} face */
    const addOnce = (id, face) => faces.some((one) => one.id === id) || faces.push({ id, face });
    for (const { texture } of quads) addOnce(texture.id, "model");
    for (const { mesh } of partsOf(block, state).flatMap(({ choices }) => choices.slice(1))) {
        for (const { texture } of quadsOfMesh(bake, mesh)) addOnce(texture.id, "another look");
    }
    if (block.all > 0) addOnce(block.all, "all");
    return [...faces, ...block.slots.map(({ name, texture }) => ({ id: texture, face: name }))];
}

/** @param {Bake} bake @param {Block} block @returns {Panel} */
export function blockPanel(bake, block) {
    const state = firstValues(block.values);
    const canvas = turntable(bake, block, state);
    const [hero, faceList] = [el("div", { class: "hero" }), el("div")];
    /** @type {[string, Child][]} */
    const properties = block.properties.map(({ key, value }) => [key, codeText(value)]);
    const showState = () => {
        const kind = shownKind(bake, block, state);
        const faces = facesOf(bake, block, state);
        fill(hero, [
            figure(withKindLabel(canvas, kind), "Drag, or use the arrow keys, to turn it"),
            facts([["Id", String(block.id)], ["Key", block.key], ["Model", modelText(bake, block, state)],
                ["Kind", kindText(kind, block.whyCode)], ...properties]),
        ]);
        fill(faceList, [faces.length === 0 ? el("p", { class: "hint" }, "This state draws no texture.") :
            gallery(faces, ({ id, face }) =>
                textureCard(bake, bake.textures[id], [face, ...packsOf(bake, bake.textures[id])].join(" · ")))]);
    };
    const choices = stateChoices(block, state, () => {
        showState();
        repaint(canvas);
        sweepPictures();
    });
    showState();
    const warnings = warningsOf(bake, block);
    return {
        title: blockTitle(block),
        body: [
            hero,
            choices.length > 0 && section("State", el("div", { class: "controls" }, choices)),
            warnings.length > 0 && section(choices.length > 0 ? "Warnings of all its states" : "Warnings",
                warningList(bake, warnings, block)),
            section("Faces", faceList),
        ],
    };
}
