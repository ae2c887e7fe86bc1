// Chooses the parts that a block draws in a state, and the frame that an animation shows at a moment.
// The preview page bundles this file too, so it imports nothing.
/** @typedef {{value: number, negated?: boolean, pass: number, fail: number}} Test */
/** @typedef {{key: string, value: string}} Value */

/**
 * Returns the first variant whose condition holds, and without one, every part whose condition does.
 * @template Part
 * @param {{values: Value[], variants: Part[], parts: Part[]}} block
 * @param {(part: Part) => Test[]} testsOf
 * @param {Map<string, string>} given a property that is not in it fails every test
 */
export function selectParts({ values, variants, parts }, testsOf, given) {
    /** @param {Part} part */
    function holds(part) {
        const tests = testsOf(part);
        let at = 0;
        while (at < tests.length) {
            const test = tests[at], { key = "", value = "" } = values[test.value] ?? {};
            const passes = given.has(key) && (given.get(key) === value) !== Boolean(test.negated);
            at = Math.max(passes ? test.pass : test.fail, at + 1);
        }
        return at === tests.length;
    }
    const variant = variants.find(holds);
    return variant === undefined ? parts.filter(holds) : [variant];
}

/** Gives each property the first of its values. @param {Value[]} values */
export function firstValues(values) {
    const first = new Map(/** @type {[string, string][]} */ ([]));
    for (const { key, value } of values) if (!first.has(key)) first.set(key, value);
    return first;
}

/** Returns the kind of a state that draws parts of these kinds.
 * @template {string} Kind @param {Kind[]} kinds @returns {Kind | "empty"} */
export function kindOf(kinds) {
    return kinds.find((kind) => kind === "model") ?? kinds.find((kind) => kind !== "empty") ?? "empty";
}

/** @param {{ticks: number}[]} steps */
export const loopTicks = (steps) => steps.reduce((total, step) => total + step.ticks, 0);

/** @param {{tile: number, ticks: number}[]} steps @param {boolean} interpolate @param {number} ticks */
export function selectFrame(steps, interpolate, ticks) {
    const loop = loopTicks(steps);
    let time = loop && Number.isFinite(ticks) ? ticks - Math.floor(ticks / loop) * loop : 0, step = 0;
    while (step + 1 < steps.length && time >= steps[step].ticks) time -= steps[step++].ticks;
    const nextStep = (step + 1) % steps.length, blend = interpolate && loop ? time / steps[step].ticks : 0;
    return { step, nextStep, tile: steps[step].tile, nextTile: steps[nextStep].tile, blend };
}
