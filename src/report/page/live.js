// Follows a bake that is watching. A page on disk may read nothing but scripts, so that is how the news comes.
/** @import { Live, News } from "./types" */
import { settle } from "./address.js";
import { badge, breakable, codeText, el, fill, one } from "./dom.js";

/** The words, tone and explanation of each state, and how many milliseconds pass before the next look. */
const watcherStates = {
    live: { text: "Live", tone: "added", title: "The page follows every save.", rest: 150 },
    stopped: { text: "Stopped", tone: "warn", title: "Run the bake with --watch again to go on.", rest: 1000 },
    absent: { text: "Not live", tone: "warn", title: "No watching bake writes beside this page.", rest: 1000 },
};

/** @param {typeof watcherStates.live} state */
function showWatcher({ text, tone, title }) {
    if (one("#live").textContent === text) return;
    Object.assign(one("#live"), { textContent: text, className: `badge ${tone}`, title, hidden: false });
}

/** @param {News["diagnostics"]} errors @param {string} consequence */
function showFailure(errors, consequence) {
    one("#failure").hidden = errors.length === 0;
    fill(one("#failure"), errors.length === 0 ? [] : [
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
        // Once for each bake, in case this page is a copy that no bake replaces.
        if (!newest || newest === mark || history.state?.awaits === `${mark} ${newest}`) return;
        settle({ awaits: `${mark} ${newest}` });
        location.reload();
    };
    Object.assign(window, { atlasbakeNews: hear, atlasbakeStopped: () => (state = watcherStates.stopped) });
    if (history.state?.awaits?.endsWith(mark)) settle({ awaits: "" });

    const poll = () => {
        const script = el("script", { src: `${encodeURIComponent(file)}?${Date.now()}` });
        state = watcherStates.absent;
        script.onload = script.onerror = () => {
            script.remove();
            showWatcher(state);
            // With no news at all, the page was sent somewhere by itself.
            if (heard) setTimeout(poll, state.rest);
        };
        document.head.append(script);
    };
    poll();
}
