// Saves the focus as plain data and restores it, since a rebake or a new panel replaces the elements.
/** @import { Focus } from "./types" */
import { growLists, query } from "./dom.js";

/** @param {Element} element */
function nameOf(element) {
    return ["href", "id", "aria-label", "class"].map((key) => element.getAttribute(key)).find(Boolean) ?? "";
}

/** @param {string} scope @param {string} name */
function elementsNamed(scope, name) {
    const all = /** @type {NodeListOf<HTMLElement>} */ (
        query(scope).querySelectorAll("a, button, input, select, [tabindex]"));
    return [...all].filter((element) => nameOf(element) === name);
}

/** @returns {Focus | undefined} */
export function describeFocus() {
    const element = /** @type {HTMLElement} */ (document.activeElement);
    const scope = element?.closest("header, main, dialog")?.localName;
    if (!scope) return undefined;
    const name = nameOf(element);
    const focus = { scope, name, index: elementsNamed(scope, name).indexOf(element) };
    if (!(element instanceof HTMLInputElement)) return focus;
    return { ...focus, selection: [element.selectionStart, element.selectionEnd] };
}

/** @param {Focus | undefined} focus */
export function restoreFocus(focus) {
    if (!focus) return;
    const { scope, name, index, selection } = focus;
    while (name.startsWith("#") && !elementsNamed(scope, name)[index] && growLists(query(scope)));
    const element = elementsNamed(scope, name)[index];
    element?.focus({ preventScroll: true });
    if (selection && element instanceof HTMLInputElement) element.setSelectionRange(...selection);
}
