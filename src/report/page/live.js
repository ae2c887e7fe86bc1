// Follows a bake that is watching. A page on disk can read only scripts, so it polls a script for the news.
/** @import { Live, News } from "./types" */
import { saveEntry } from "./address.js";
import { badge, breakable, codeText, el, fill, query } from "./dom.js";

/**
 * Each state has its badge, and the milliseconds to wait before the next poll. An idle watcher writes nothing, and so
 * looks the same as one that was killed. The words for `following` must be true of both.
 */
const watcherStates = {
    following: {
        text: "Auto-reload", tone: "", pollDelay: 150,
        title: "The page reloads after each bake. If a save changes nothing here, see whether --watch still runs.",
    },
    stopped: { text: "Stopped", tone: "warn", pollDelay: 1000, title: "Run the bake with --watch again to go on." },
    absent: { text: "Not live", tone: "warn", pollDelay: 1000, title: "No watching bake writes beside this page." },
};

/** @param {typeof watcherStates.following} state */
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
        state = watcherStates.following;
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
