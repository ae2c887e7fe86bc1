// Runs the frame around the views: tabs, search, theme, and the dialog. The address says what they show.
/** @import { Panel, View } from "./types" */
import { followAddress, leavePanel, linkTo, listAddress, readAddress, setAddress } from "./address.js";
import { breakable, dropDown, el, fill, query } from "./dom.js";
import { describeFocus, restoreFocus } from "./focus.js";
import { clock, runClock, sweepPictures } from "./pictures.js";

const searchBox = /** @type {HTMLInputElement} */ (query("#search"));
const dialog = /** @type {HTMLDialogElement} */ (query("dialog"));
/** @type {View | undefined} */
let currentView;
let listed = "";
let panelChangedSincePress = false;

export function showView() {
    const focus = describeFocus();
    fill(query("main"), currentView?.render(searchBox.value.toLowerCase().split(/\s+/)) ?? []);
    if (focus?.scope === "main") restoreFocus(focus);
    searchBox.hidden = !currentView?.searchable;
    listed = listAddress();
    sweepPictures();
}

/** Returns a drop-down and its chosen index, which the address keeps. By default a change renders the view again.
 * @param {string} label @param {string[]} options */
export function addressChoice(label, options, onChange = showView) {
    const key = label.toLowerCase();
    const values = options.map((text, index) => (options.indexOf(text) === index ? text : `${text} ${index}`));
    const index = Math.max(0, values.indexOf(readAddress(key) ?? ""));
    const element = dropDown(label, options, index, (chosen) => {
        setAddress({ [key]: chosen > 0 ? values[chosen] : "" });
        onChange();
    });
    return { index, element };
}

function isDark() {
    return (readAddress("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
}

function showPreferences() {
    clock.paused = (readAddress("motion") ?? (matchMedia("(prefers-reduced-motion)").matches && "off")) === "off";
    for (const button of document.querySelectorAll(".pause")) button.textContent = clock.paused ? "Play" : "Pause";
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    query("#theme").textContent = isDark() ? "Light" : "Dark";
}

/** @param {Record<string, string>} setting */
function setPreference(setting) {
    setAddress(setting);
    showPreferences();
}

/** @param {Element} button */
function makePause(button) {
    button.addEventListener("click", () => setPreference({ motion: clock.paused ? "on" : "off" }));
    return button;
}

/** @param {Panel | undefined} panel */
function showPanel(panel) {
    const [live, failure] = [query("#live"), query("#failure")];
    panelChangedSincePress ||= Boolean(panel) || dialog.hasChildNodes();
    if (panel) {
        const close = el("button", { type: "button", class: "close" }, "Close");
        close.addEventListener("click", () => dialog.close());
        const pause = makePause(el("button", { type: "button", class: "pause" }));
        const title = el("h2", { id: "detail-title" }, breakable(panel.title));
        // All else is inert behind an open dialog, so the watcher's badge and errors move into it.
        const head = el("div", { class: "head" }, title, live, pause, close, failure);
        fill(dialog, [head, el("div", { class: "body" }, panel.body)]);
        if (!dialog.open) dialog.showModal();
        close.focus();
    } else {
        query(".masthead .title").after(live);
        query("header").append(failure);
        fill(dialog, []);
        dialog.close();
    }
    sweepPictures();
}

/** The second half of a double click would land on whatever the first half put under the pointer. */
function ignoreSecondClicks() {
    let last = { x: NaN, y: NaN };
    let answeredAt = -Infinity;
    let isSecond = false;
    addEventListener("mousedown", ({ x, y, detail }) => {
        // Not every pointer has its clicks counted.
        const isClose = Math.hypot(x - last.x, y - last.y) < 4 && performance.now() - answeredAt < 500;
        isSecond = (detail > 1 || isClose) && panelChangedSincePress;
        panelChangedSincePress = false;
        last = { x, y };
    }, true);
    // The time between two clicks starts at the frame that answers the first, since a panel can be slow to build.
    addEventListener("click", () => {
        answeredAt = Infinity;
        requestAnimationFrame(() => (answeredAt = performance.now()));
    }, true);
    /** A click by the keyboard has no count. @param {MouseEvent} event */
    const ignore = (event) => {
        if (!isSecond || event.detail === 0) return;
        event.preventDefault();
        event.stopPropagation();
    };
    addEventListener("mousedown", ignore, true);
    addEventListener("click", ignore, true);
}

function listenForKeys() {
    addEventListener("keydown", (event) => {
        const typing = event.target === searchBox;
        if (event.key === "/" && !typing && !dialog.open) searchBox.select();
        else if (typing && ["ArrowDown", "Enter"].includes(event.key)) query(".gallery > [tabindex='0']")?.focus();
        else return;
        event.preventDefault();
    });
}

/** @param {{ title: string, summary: string, views: View[], firstView?: View,
 *     panel?: () => Panel | undefined }} page */
export function startShell({ title, summary, views, firstView = views[0], panel }) {
    document.title = `${title} · atlasbake`;
    fill(query("h1"), breakable(title));
    query("#summary").textContent = summary;
    makePause(query(".pause"));
    query("#theme").addEventListener("click", () => setPreference({ theme: isDark() ? "light" : "dark" }));
    const tabs = views.map(({ name, count }) =>
        el("a", { href: linkTo("view", name) }, name, el("small", {}, count?.toLocaleString("en"))),
    );
    fill(query("nav"), tabs);

    searchBox.addEventListener("input", () => {
        setAddress({ search: searchBox.value });
        showView();
        scrollTo(0, 0);
    });
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
    dialog.addEventListener("close", () => !dialog.open && dialog.hasChildNodes() && leavePanel());
    followAddress(() => {
        const asked = readAddress("view");
        currentView = views.find(({ name }) => name === asked) ?? currentView ?? firstView;
        setAddress({ view: currentView.name });
        searchBox.value = readAddress("search") ?? "";
        tabs.forEach((tab, index) => tab.setAttribute("aria-current", views[index] === currentView ? "page" : "false"));
        // The list is not rebuilt behind a panel, so its card can take the focus back.
        if (listAddress() !== listed) showView();
        if (asked && asked !== currentView.name) {
            query("main").prepend(el("p", { class: "note" }, `This page has no tab named “${asked}”.`));
        }
        showPanel(panel?.());
        showPreferences();
    });
    ignoreSecondClicks();
    listenForKeys();
    runClock();
    query("main").removeAttribute("aria-busy");
}
