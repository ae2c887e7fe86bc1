// Builds elements. Text only ever enters the page as text nodes and attribute values.
/** @import { Child } from "./types" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    fill(element, children.flat());
    return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, children) {
    parent.replaceChildren();
    for (const child of children) if (child) parent.append(child);
}

/** @param {string} selector */
export function query(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function byteSize(bytes) {
    const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
    return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** Lets a long name or path wrap between its words. @param {string} text */
export function breakable(text) {
    return text.split(/(?<=[_/:])/).flatMap((part, index) => (index > 0 ? [el("wbr"), part] : [part]));
}

/** @param {string} text */
export function codeText(text) {
    return el("code", {}, breakable(text));
}

/** @param {string} text @param {string} tone */
export function badge(text, tone = "") {
    return el("span", { class: `badge ${tone}` }, text);
}

/** @param {string} title @param {(Child | Child[])[]} children */
export function section(title, ...children) {
    return el("section", {}, el("h3", {}, title), ...children);
}

/** @param {Child} picture @param {Child[]} caption */
export function figure(picture, ...caption) {
    return el("figure", {}, picture, el("figcaption", {}, caption));
}

/** Returns a list of names and values, without the rows that have no value. @param {[string, Child][]} rows */
export function facts(rows) {
    return el("dl", {}, rows.filter(([, value]) => value).flatMap(([name, value]) =>
        [el("dt", {}, breakable(name)), el("dd", {}, typeof value === "string" ? breakable(value) : value)]));
}

/** @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
    const head = el("tr", {}, headings.map((text) => el("th", { scope: "col" }, text)));
    const body = rows.map((row) => el("tr", {}, row.map((cell) => el("td", {}, cell))));
    return el("div", { class: "panel scrolls" }, el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
}

/** Returns a labelled drop-down, or false if there is only one option.
 * @param {string} label @param {string[]} options @param {number} chosen @param {(index: number) => void} onChange */
export function dropDown(label, options, chosen, onChange) {
    const select = el("select", { "aria-label": label }, options.map((text) => el("option", {}, text)));
    select.selectedIndex = chosen;
    select.addEventListener("change", () => onChange(select.selectedIndex));
    return options.length > 1 && el("label", {}, label, select);
}

/** @type {WeakMap<Element, () => boolean>} */
const growers = new WeakMap();

/**
 * Makes elements for `items` only as the reader scrolls toward them.
 * @template Item
 * @param {string} className @param {Item[]} items @param {(item: Item) => HTMLElement} make
 */
export function lazyList(className, items, make) {
    const list = el("div", { class: `lazy ${className}` });
    const nearEnd = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && grow());
    const grow = (count = 60) => {
        const batch = items.slice(list.childElementCount, list.childElementCount + count).map(make);
        list.append(...batch);
        nearEnd.disconnect();
        if (list.childElementCount < items.length) for (const element of batch.slice(-20)) nearEnd.observe(element);
        return batch.length > 0;
    };
    growers.set(list, () => grow(list.childElementCount));
    grow();
    return list;
}

/** Doubles the length of each lazy list in `scope`. Returns false if all were complete. @param {Element} scope */
export function growLists(scope) {
    return [...scope.querySelectorAll(".lazy")].map((list) => growers.get(list)?.()).includes(true);
}

/**
 * Calls `move` for each arrow key, with a step to the right and a step down.
 * @param {HTMLElement} element @param {(right: number, down: number) => void} move
 */
export function onArrowKeys(element, move) {
    element.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
        if (!step || event.altKey || event.metaKey) return;
        event.preventDefault();
        move(step[0], step[1]);
    });
}

/**
 * Returns a lazy grid of links. Tab stops in it once, and the arrow keys move within it.
 * @template Item
 * @param {Item[]} items @param {(item: Item) => HTMLElement} make
 */
export function gallery(items, make) {
    const grid = lazyList("gallery", items, (item) => Object.assign(make(item), { tabIndex: -1 }));
    let current = /** @type {HTMLElement | null} */ (grid.firstElementChild);
    if (current) current.tabIndex = 0;
    grid.addEventListener("focusin", ({ target }) => {
        if (current) current.tabIndex = -1;
        current = /** @type {HTMLElement} */ (target);
        current.tabIndex = 0;
    });
    onArrowKeys(grid, (right, down) => {
        const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
        const cards = /** @type {HTMLElement[]} */ ([...grid.children]);
        if (current) cards[cards.indexOf(current) + right + down * columns]?.focus();
    });
    return grid;
}

/** @param {string} text */
export function emptyNote(text) {
    return el("p", { class: "nothing" }, text);
}
