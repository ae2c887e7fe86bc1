// Describes the keyboard's place in words that outlast the elements, which a rebake or a new panel replaces.
/** @import { Focus } from "./types" */
import { growLists, one } from "./dom.js";

/** @param {Element} element */
function nameOf(element) {
    return ["href", "id", "aria-label", "class"].map((key) => element.getAttribute(key)).find(Boolean) ?? "";
}

/** @param {string} scope @param {string} name */
function namesakes(scope, name) {
    const all = /** @type {NodeListOf<HTMLElement>} */ (
        one(scope).querySelectorAll("a, button, input, select, [tabindex]"));
    return [...all].filter((element) => nameOf(element) === name);
}

/** @returns {Focus | undefined} */
export function describeFocus() {
    const element = /** @type {HTMLElement} */ (document.activeElement);
    const scope = element?.closest("header, main, dialog")?.localName;
    if (!scope) return undefined;
    const name = nameOf(element);
    const focus = { scope, name, index: namesakes(scope, name).indexOf(element) };
    if (!(element instanceof HTMLInputElement)) return focus;
    return { ...focus, selection: [element.selectionStart, element.selectionEnd] };
}

/** @param {Focus | undefined} focus */
export function restoreFocus(focus) {
    if (!focus) return;
    const { scope, name, index, selection } = focus;
    while (name.startsWith("#") && !namesakes(scope, name)[index] && growLists(one(scope)));
    const element = namesakes(scope, name)[index];
    element?.focus({ preventScroll: true });
    if (selection && element instanceof HTMLInputElement) element.setSelectionRange(...selection);
}
