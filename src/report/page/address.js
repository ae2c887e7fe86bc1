// Where the reader is. All but the scrolling and the focus stands after the #, so that it can be sent to someone.
import { growLists } from "./dom.js";
import { describeFocus, restoreFocus } from "./focus.js";

/** What a panel can be about. */
export const subjects = ["texture", "block", "item"];
/** These are the reader's, wherever the reader goes. */
const preferences = ["theme", "motion"];
/** These belong to the panel that is open. */
const noStory = { texture: "", block: "", item: "", state: "", turn: "" };
/** As it will be, since browsers limit how often an address may be rewritten. */
let address = new URLSearchParams(location.hash.slice(1));
let rewriting = 0;

/** @param {string} key */
export function recall(key) {
    return address.get(key);
}

/** @param {Record<string, string>} changes an empty value removes its key */
function changed(changes) {
    const next = new URLSearchParams(address);
    for (const [key, value] of Object.entries(changes)) {
        if (value) next.set(key, value);
        else next.delete(key);
    }
    return next;
}

/** All that decides what the list shows. */
export function listAddress() {
    return String(changed({ ...noStory, theme: "", motion: "" }));
}

function scrollers() {
    return ["html", "dialog", ".viewport"].map((selector) => document.querySelector(selector));
}

/** Writes the address, the scrolling and the focus into this entry of the history. */
export function settle(more = {}) {
    clearTimeout(rewriting);
    const scrolls = scrollers().map((element) => [element?.scrollLeft ?? 0, element?.scrollTop ?? 0]);
    history.replaceState({ ...history.state, scrolls, focus: describeFocus(), ...more }, "", `#${address}`);
}

function settleSoon() {
    clearTimeout(rewriting);
    rewriting = setTimeout(settle, 100);
}

/** Changes the address without a step for Back. @param {Record<string, string>} changes */
export function amend(changes) {
    address = changed(changes);
    settleSoon();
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

/** Follows a link of linkTo. A panel keeps its list, and a tab starts afresh. @param {string} link */
export function go(link) {
    settle();
    const target = Object.fromEntries(new URLSearchParams(link.slice(1)));
    if ("view" in target) address = new URLSearchParams([...address].filter(([key]) => preferences.includes(key)));
    address = changed({ ...noStory, ...target });
    // `depth` counts the steps back to the list. A panel that the address was opened at has no list before it.
    const { depth, scrolls } = history.state;
    const panel = { depth: depth === undefined ? depth : depth + 1, scrolls: [scrolls[0], [0, 0], scrolls[2]] };
    history.pushState("view" in target ? { depth: 0 } : panel, "", `#${address}`);
    dispatchEvent(new PopStateEvent("popstate"));
}

/** Ends at the list, with no panel left for Back to open. */
export function leaveStory() {
    if (history.state?.depth > 0) return history.go(-history.state.depth);
    const subject = subjects.find((key) => address.has(key)) ?? "";
    const card = linkTo(subject, recall(subject) ?? "");
    address = changed(noStory);
    settle({ focus: { scope: "main", name: card, index: 0 } });
    dispatchEvent(new PopStateEvent("popstate"));
}

/** Calls `show` now, and whenever the reader moves. @param {() => void} show */
export function followAddress(show) {
    const follow = () => {
        clearTimeout(rewriting);
        const next = new URLSearchParams(location.hash.slice(1));
        for (const key of preferences) {
            // An entry with no state was typed or pasted, and what it asks for is new.
            if (address.has(key) && (history.state || !next.has(key))) next.set(key, recall(key) ?? "");
        }
        address = next;
        show();
        restoreScrolling();
        restoreFocus(history.state?.focus);
        if (!subjects.some((key) => address.has(key))) settle({ depth: 0 });
    };
    history.scrollRestoration = "manual";
    addEventListener("popstate", follow);
    addEventListener("scroll", settleSoon, { capture: true, passive: true });
    addEventListener("focusin", settleSoon);
    addEventListener("click", (event) => {
        const link = event.target instanceof Element && event.target.closest("a[href^='#']")?.getAttribute("href");
        if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go(link);
    });
    follow();
}
