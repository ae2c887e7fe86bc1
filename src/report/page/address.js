// Keeps what the page shows in the address after the #, so that it can be sent to someone. The scrolling and the focus
// are kept in the history entry.
import { growLists } from "./dom.js";
import { describeFocus, restoreFocus } from "./focus.js";

/** Each of these keys opens a panel about the thing that it names. */
export const subjects = ["texture", "block", "item"];
/** These keys keep their values across links, Back and Forward. */
const preferences = ["theme", "motion"];
/** These changes remove the open panel from an address. */
const noPanel = { texture: "", block: "", item: "", state: "", turn: "" };
/** The address bar lags behind this, since browsers limit how often it may be rewritten. */
let address = new URLSearchParams(location.hash.slice(1));
let saveTimer = 0;

/** @param {string} key */
export function readAddress(key) {
    return address.get(key);
}

/** @param {Record<string, string>} changes an empty value removes its key */
function addressWith(changes) {
    const next = new URLSearchParams(address);
    for (const [key, value] of Object.entries(changes)) {
        if (value) next.set(key, value);
        else next.delete(key);
    }
    return next;
}

/** Returns the part of the address that decides what the list shows. */
export function listAddress() {
    return String(addressWith({ ...noPanel, theme: "", motion: "" }));
}

function scrollers() {
    return ["html", "dialog", ".viewport"].map((selector) => document.querySelector(selector));
}

/** Writes the address, the scrolling and the focus into this entry of the history. */
export function saveEntry(more = {}) {
    clearTimeout(saveTimer);
    const scrolls = scrollers().map((element) => [element?.scrollLeft ?? 0, element?.scrollTop ?? 0]);
    history.replaceState({ ...history.state, scrolls, focus: describeFocus(), ...more }, "", `#${address}`);
}

function saveEntrySoon() {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(saveEntry, 100);
}

/** Changes the address without a new history entry. @param {Record<string, string>} changes */
export function setAddress(changes) {
    address = addressWith(changes);
    saveEntrySoon();
}

function restoreScrolling() {
    scrollers().forEach((element, index) => {
        const [left, top] = history.state?.scrolls?.[index] ?? [0, 0];
        while (element && element.scrollHeight < top + element.clientHeight && growLists(element));
        element?.scrollTo(left, top);
    });
}

/** @param {string} kind @param {string | number} name */
export function linkTo(kind, name) {
    return `#${new URLSearchParams({ [kind]: String(name) })}`;
}

/** Follows a link from linkTo. A panel opens over the list, and a tab starts afresh. @param {string} link */
export function go(link) {
    saveEntry();
    const target = Object.fromEntries(new URLSearchParams(link.slice(1)));
    if ("view" in target) address = new URLSearchParams([...address].filter(([key]) => preferences.includes(key)));
    address = addressWith({ ...noPanel, ...target });
    // `depth` counts the steps back to the list. It is undefined if the page was first opened at a panel.
    const { depth, scrolls } = history.state;
    const entry = { depth: depth === undefined ? depth : depth + 1, scrolls: [scrolls[0], [0, 0], scrolls[2]] };
    history.pushState("view" in target ? { depth: 0 } : entry, "", `#${address}`);
    dispatchEvent(new PopStateEvent("popstate"));
}

/** Returns to the list, so that Back does not open the panel again. */
export function leavePanel() {
    if (history.state?.depth > 0) return history.go(-history.state.depth);
    const subject = subjects.find((key) => address.has(key)) ?? "";
    const card = linkTo(subject, readAddress(subject) ?? "");
    address = addressWith(noPanel);
    saveEntry({ focus: { scope: "main", name: card, index: 0 } });
    dispatchEvent(new PopStateEvent("popstate"));
}

/** Calls `show` now, and whenever the reader moves. @param {() => void} show */
export function followAddress(show) {
    const follow = () => {
        clearTimeout(saveTimer);
        const next = new URLSearchParams(location.hash.slice(1));
        for (const key of preferences) {
            // An entry with no state was typed or pasted, so the preferences that it has win.
            if (address.has(key) && (history.state || !next.has(key))) next.set(key, readAddress(key) ?? "");
        }
        address = next;
        show();
        restoreScrolling();
        restoreFocus(history.state?.focus);
        if (!subjects.some((key) => address.has(key))) saveEntry({ depth: 0 });
    };
    history.scrollRestoration = "manual";
    addEventListener("popstate", follow);
    addEventListener("scroll", saveEntrySoon, { capture: true, passive: true });
    addEventListener("focusin", saveEntrySoon);
    addEventListener("click", (event) => {
        const link = event.target instanceof Element && event.target.closest("a[href^='#']")?.getAttribute("href");
        if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go(link);
    });
    follow();
}
