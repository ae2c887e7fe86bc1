// Follows a bake that is watching. A page on disk can read only scripts, so it polls a script for the news.
/** @import { Live, News } from "./types" */
import { saveEntry } from "./address.js";
import { badge, breakable, codeText, el, fill, query } from "./dom.js";

/** Each state has its badge, and the milliseconds to wait before the next poll. */
const watcherStates = {
    live: { text: "Live", tone: "added", title: "The page follows every save.", pollDelay: 150 },
    stopped: { text: "Stopped", tone: "warn", title: "Run the bake with --watch again to go on.", pollDelay: 1000 },
    absent: { text: "Not live", tone: "warn", title: "No watching bake writes beside this page.", pollDelay: 1000 },
};

/** @param {typeof watcherStates.live} state */
function showWatcher({ text, tone, title }) {
    if (query("#live").textContent === text) return;
    Object.assign(query("#live"), { textContent: text, className: `badge ${tone}`, title, hidden: false });
}

/** @param {News["diagnostics"]} errors @param {string} consequence */
function showFailure(errors, consequence) {
    query("#failure").hidden = errors.length === 0;
    fill(query("#failure"), errors.length === 0 ? [] : [
        el("b", {}, `The last bake failed. ${consequence}`),
        ...errors.map(({ code, file = "", line, message }) =>
            el("p", {}, badge(code, "removed"), codeText(line ? `${file}:${line}` : file), " ", breakable(message))),
    ]);
}

/** @param {Live} live @param {string} afterFailure says what the page shows then */
export function followBakes({ file, mark }, afterFailure) {
    let heard = "";
    let state = watcherStates.absent;
    /** @param {string | null} newest @param {News} news */
    const hear = (newest, news) => {
        state = watcherStates.live;
        if (heard !== JSON.stringify(news)) showFailure(news.diagnostics, afterFailure);
        heard = JSON.stringify(news);
        // The page reloads only once for each bake, in case it is a copy that no bake replaces.
        if (!newest || newest === mark || history.state?.awaits === `${mark} ${newest}`) return;
        saveEntry({ awaits: `${mark} ${newest}` });
        location.reload();
    };
    Object.assign(window, { atlasbakeNews: hear, atlasbakeStopped: () => (state = watcherStates.stopped) });
    if (history.state?.awaits?.endsWith(mark)) saveEntry({ awaits: "" });

    const poll = () => {
        const script = el("script", { src: `${encodeURIComponent(file)}?${Date.now()}` });
        state = watcherStates.absent;
        script.onload = script.onerror = () => {
            script.remove();
            showWatcher(state);
            // If there never was any news, the page was copied without its script, and polling is useless.
            if (heard) setTimeout(poll, state.pollDelay);
        };
        document.head.append(script);
    };
    poll();
}
