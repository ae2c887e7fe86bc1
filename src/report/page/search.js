// Finds things by the words in the search box.

/** Lets a typed space match an underscore. @param {string} text */
const foldText = (text) => text.toLowerCase().replaceAll("_", " ");

/** @param {string[]} texts the name comes first */
function searchEntry(texts) {
    const name = foldText(texts[0]);
    const lower = texts.map((text) => text.toLowerCase());
    // Few people type the namespace, the folder or the id.
    return { names: [name, name.replace(/^.*(?:[:/]|· )/, "")], lower, whole: lower.join(" ") };
}

/**
 * Returns a function that searches `items`. In its results an exact name comes first, then the names that begin
 * with the words, then those that hold them, and then the matches in other texts.
 * @template Item
 * @param {Item[]} items @param {(item: Item) => string[]} textsOf
 * @returns {(words: string[]) => Item[]}
 */
export function searchOf(items, textsOf) {
    /** @type {ReturnType<typeof searchEntry>[] | undefined} */
    let entries;
    return (words) => {
        const typed = words.join(" ").trim();
        if (!typed) return items;
        entries ??= items.map((item) => searchEntry(textsOf(item)));
        const phrase = foldText(typed);
        /** @type {Item[][]} */
        const ranks = [[], [], [], [], []];
        entries.forEach(({ names, lower, whole }, index) => {
            if (!words.every((word) => whole.includes(word))) return;
            const rank = [
                names.includes(phrase),
                names.some((name) => name.startsWith(phrase)),
                words.every((word) => lower[0].includes(word)),
                lower.includes(typed),
                true,
            ].indexOf(true);
            ranks[rank].push(items[index]);
        });
        return ranks.flat();
    };
}
