// Follows a bake that is watching. A page on disk may read nothing but scripts, so that is how the news comes.
/** @import { Live, News } from "./types" */
import { settle } from "./address.js";
import { badge, el, fill, one } from "./dom.js";

const pollMilliseconds = 150;

/** @param {News["diagnostics"]} errors */
function showFailure(errors) {
    one("#failure").hidden = errors.length === 0;
    fill(one("#failure"), errors.length === 0 ? [] : [
        el("b", {}, "The last bake failed. The pictures are from the one before."),
        ...errors.map(({ code, file, line, message }) =>
            el("p", {}, badge(code, "removed"), el("code", {}, line ? `${file}:${line}` : file), " ", message)),
    ]);
}

/** @param {Live} live */
export function followBakes({ file, mark }) {
    let heard = "";
    /** @param {string | null} newest @param {News} news */
    const hear = (newest, news) => {
        if (heard !== JSON.stringify(news)) showFailure(news.diagnostics);
        heard = JSON.stringify(news);
        // Once for each bake, in case this page is a copy that no bake replaces.
        if (!newest || newest === mark || history.state?.awaits === `${mark} ${newest}`) return;
        settle({ awaits: `${mark} ${newest}` });
        location.reload();
    };
    Object.assign(window, { atlasbakeNews: hear });
    if (history.state?.awaits?.endsWith(mark)) settle({ awaits: "" });

    const poll = () => {
        const script = el("script", { src: `${encodeURIComponent(file)}?${Date.now()}` });
        // With no news at all, the page was sent somewhere by itself.
        script.onload = script.onerror = () => (script.remove(), heard && setTimeout(poll, pollMilliseconds));
        document.head.append(script);
    };
    poll();
}
