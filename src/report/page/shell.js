// The frame around the views: tabs, search, theme, and the dialog. The address after # says what is open.
/** @import { Story, View } from "./types" */
import { el, fill, one } from "./dom.js";
import { runClock, setPaused, sweepPictures } from "./pictures.js";

const searchBox = /** @type {HTMLInputElement} */ (one("#search"));
const dialog = /** @type {HTMLDialogElement} */ (one("dialog"));

/** @param {string} kind @param {string | number} name */
export function linkTo(kind, name) {
    return `#${new URLSearchParams({ [kind]: String(name) })}`;
}

/** Makes the open view render again, after one of its controls changed. */
export function refresh() {
    searchBox.dispatchEvent(new Event("input"));
}

/** @param {string} id @param {string} media @param {[string, string]} labels @param {(on: boolean) => void} apply */
function toggle(id, media, labels, apply) {
    let on = matchMedia(media).matches;
    const show = () => (one(id).textContent = labels[Number(on)]);
    one(id).addEventListener("click", () => {
        apply((on = !on));
        show();
    });
    show();
    return on;
}

/** @param {View} view */
function showView(view) {
    const words = searchBox.value.toLowerCase().split(/\s+/);
    const focused = document.activeElement;
    const content = view.render((...texts) => {
        const text = texts.join(" ").toLowerCase();
        return words.every((word) => text.includes(word));
    });
    fill(one("main"), content);
    if (focused instanceof HTMLElement && focused.isConnected) focused.focus();
    searchBox.hidden = !view.searchable;
    sweepPictures();
}

/** @param {Story | undefined} story */
function showStory(story) {
    if (story) {
        const close = el("button", { type: "button" }, "Close");
        close.addEventListener("click", () => dialog.close());
        const head = el("div", { class: "head" }, el("h2", { id: "detail-title" }, story.title), close);
        fill(dialog, [head, el("div", { class: "body" }, story.body)]);
        if (!dialog.open) dialog.showModal();
        close.focus();
        dialog.scrollTop = 0;
    } else {
        dialog.close();
        fill(dialog, []);
    }
    sweepPictures();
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

/**
 * @param {{ title: string, summary: string, views: View[],
 *           storyAt?: (address: URLSearchParams) => Story | undefined }} page
 */
export function startShell({ title, summary, views, storyAt }) {
    document.title = `${title} · atlasbake`;
    one("h1").textContent = title;
    one("#summary").textContent = summary;
    setPaused(toggle("#pause", "(prefers-reduced-motion)", ["Pause", "Play"], setPaused));
    toggle("#theme", "(prefers-color-scheme: dark)", ["Dark", "Light"], (dark) => {
        document.documentElement.style.colorScheme = dark ? "dark" : "light";
    });
    const tabs = views.map(({ name, count }) =>
        el("a", { href: linkTo("view", name) }, name, el("small", {}, count?.toLocaleString("en"))),
    );
    fill(one("nav"), tabs);

    /** @type {View | undefined} */
    let current;
    const follow = () => {
        const address = new URLSearchParams(location.hash.slice(1));
        const named = views.find(({ name }) => name === address.get("view"));
        const view = named ?? (location.hash ? current : undefined) ?? views[0];
        if (view !== current) {
            current = view;
            tabs.forEach((tab, index) => tab.setAttribute("aria-current", views[index] === view ? "page" : "false"));
            showView(view);
            scrollTo(0, 0);
        }
        showStory(storyAt?.(address));
    };
    addEventListener("hashchange", follow);
    searchBox.addEventListener("input", () => {
        if (current) showView(current);
        scrollTo(0, 0);
    });
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
    dialog.addEventListener("close", () => {
        const byReader = !dialog.open && dialog.hasChildNodes();
        if (byReader && current) location.hash = linkTo("view", current.name);
    });
    listenForKeys();
    follow();
    runClock();
    one("main").removeAttribute("aria-busy");
}
