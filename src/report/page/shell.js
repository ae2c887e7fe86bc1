// The frame around the views: tabs, search, theme, and the dialog. The address says what they show.
/** @import { Story, View } from "./types" */
import { amend, followAddress, leaveStory, linkTo, listAddress, recall } from "./address.js";
import { breakable, dropDown, el, fill, one } from "./dom.js";
import { describeFocus, restoreFocus } from "./focus.js";
import { clock, runClock, sweepPictures } from "./pictures.js";

const searchBox = /** @type {HTMLInputElement} */ (one("#search"));
const dialog = /** @type {HTMLDialogElement} */ (one("dialog"));
/** @type {View | undefined} */
let currentView;
let listed = "";
let panelChangedSincePress = false;

export function showView() {
    const focus = describeFocus();
    fill(one("main"), currentView?.render(searchBox.value.toLowerCase().split(/\s+/)) ?? []);
    if (focus?.scope === "main") restoreFocus(focus);
    searchBox.hidden = !currentView?.searchable;
    listed = listAddress();
    sweepPictures();
}

/** A drop-down that is kept in the address, and renders its view anew.
 * @param {string} label @param {string[]} options */
export function choice(label, options, onChange = showView) {
    const key = label.toLowerCase();
    const values = options.map((text, index) => (options.indexOf(text) === index ? text : `${text} ${index}`));
    const index = Math.max(0, values.indexOf(recall(key) ?? ""));
    const element = dropDown(label, options, index, (chosen) => {
        amend({ [key]: chosen > 0 ? values[chosen] : "" });
        onChange();
    });
    return { index, element };
}

function isDark() {
    return (recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
}

function showSwitches() {
    clock.paused = (recall("motion") ?? (matchMedia("(prefers-reduced-motion)").matches && "off")) === "off";
    for (const button of document.querySelectorAll(".pause")) button.textContent = clock.paused ? "Play" : "Pause";
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    one("#theme").textContent = isDark() ? "Light" : "Dark";
}

/** @param {Record<string, string>} setting */
function flip(setting) {
    amend(setting);
    showSwitches();
}

/** @param {Element} button */
function makePause(button) {
    button.addEventListener("click", () => flip({ motion: clock.paused ? "on" : "off" }));
    return button;
}

/** @param {Story | undefined} story */
function showStory(story) {
    const [live, failure] = [one("#live"), one("#failure")];
    panelChangedSincePress ||= Boolean(story) || dialog.hasChildNodes();
    if (story) {
        const close = el("button", { type: "button", class: "close" }, "Close");
        close.addEventListener("click", () => dialog.close());
        const pause = makePause(el("button", { type: "button", class: "pause" }));
        const title = el("h2", { id: "detail-title" }, breakable(story.title));
        // All else is inert behind an open dialog, so the watcher's news comes along.
        const head = el("div", { class: "head" }, title, live, pause, close, failure);
        fill(dialog, [head, el("div", { class: "body" }, story.body)]);
        if (!dialog.open) dialog.showModal();
        close.focus();
    } else {
        one(".masthead .title").after(live);
        one("header").append(failure);
        fill(dialog, []);
        dialog.close();
    }
    sweepPictures();
}

/** The second half of a double click would land on whatever the first half put under the pointer. */
function ignoreSecondClicks() {
    let [last, isSecond] = [{ x: NaN, y: NaN, timeStamp: NaN }, false];
    addEventListener("mousedown", ({ x, y, timeStamp, detail }) => {
        // Not every pointer has its clicks counted.
        const repeats = detail > 1 || (Math.hypot(x - last.x, y - last.y) < 4 && timeStamp - last.timeStamp < 500);
        isSecond = repeats && panelChangedSincePress;
        panelChangedSincePress = false;
        last = { x, y, timeStamp };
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
        else if (typing && ["ArrowDown", "Enter"].includes(event.key)) one(".gallery > [tabindex='0']")?.focus();
        else return;
        event.preventDefault();
    });
}

/** @param {{ title: string, summary: string, views: View[], firstView?: View,
 *     story?: () => Story | undefined }} page */
export function startShell({ title, summary, views, firstView = views[0], story }) {
    document.title = `${title} · atlasbake`;
    fill(one("h1"), breakable(title));
    one("#summary").textContent = summary;
    makePause(one(".pause"));
    one("#theme").addEventListener("click", () => flip({ theme: isDark() ? "light" : "dark" }));
    const tabs = views.map(({ name, count }) =>
        el("a", { href: linkTo("view", name) }, name, el("small", {}, count?.toLocaleString("en"))),
    );
    fill(one("nav"), tabs);

    searchBox.addEventListener("input", () => {
        amend({ search: searchBox.value });
        showView();
        scrollTo(0, 0);
    });
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
    dialog.addEventListener("close", () => !dialog.open && dialog.hasChildNodes() && leaveStory());
    followAddress(() => {
        const asked = recall("view");
        currentView = views.find(({ name }) => name === asked) ?? currentView ?? firstView;
        amend({ view: currentView.name });
        searchBox.value = recall("search") ?? "";
        tabs.forEach((tab, index) => tab.setAttribute("aria-current", views[index] === currentView ? "page" : "false"));
        // The list stays behind a panel, and with it the card to give the focus back to.
        if (listAddress() !== listed) showView();
        if (asked && asked !== currentView.name) {
            one("main").prepend(el("p", { class: "note" }, `This page has no tab named “${asked}”.`));
        }
        showStory(story?.());
        showSwitches();
    });
    ignoreSecondClicks();
    listenForKeys();
    runClock();
    one("main").removeAttribute("aria-busy");
}
