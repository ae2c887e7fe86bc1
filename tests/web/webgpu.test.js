// The JavaScript package under WebGPU, alone and in three.js, against the files and against WebGL2.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launch } from "./browser.js";
import { ENGINE, serve } from "./server.js";
import { flat, GAME, root, tga, workspace } from "./support.js";

const PACKS = ["-p", join(root, "examples/game/cottage"), "-p", "edit"];
const EDIT = { "edit/bricks.tga": tga(16, 16, (x, y) => [16 * x, 16 * y, 200, 255]) };

// `tests/run webgpu` tries every layout with every encoding. The default run has each of them once.
const isThorough = Boolean(process.env.ATLASBAKE_THOROUGH);

let browser;
before(async () => (browser = await launch("--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader")));
after(() => browser.close());

/** Calls a function of webgpu-page.js. */
const ask = (page, ...call) =>
    page.evaluate(async ([name, ...values]) => (await import("/tests/web/webgpu-page.js"))[name](...values), call);

test("WebGPU holds every level, draws as WebGL2 does, and both reload only what changed", async (t) => {
    const work = workspace(t, EDIT), encodings = ["rgba8", "bc7", "bc3", "astc"];
    const cases = [
        ["--layout packed --gutter 0 --maps --origin top-left --max-extent 64 --filter linear-mipmap-linear"],
        ["--layout layers --tile-size 12 --encoding bc7 --image dds --origin top-left"],
        ["--layout grid --encoding bc3", { maxTileSize: 8, srgb: true }],
        ["--layout layers --tile-size 10 --encoding astc"],
    ];
    for (const layout of isThorough ? ["layers", "grid", "packed"] : []) {
        cases.push(...encodings.map((encoding) => [`--layout ${layout} --encoding ${encoding}`]));
    }
    await serve(browser, work, ENGINE, async (page) => {
        for (const [index, [flags, options]] of cases.entries()) {
            work.run(...GAME, "-o", `out/a${index}`, ...flags.split(" "));
            work.run(...GAME, "-o", `out/b${index}`, ...PACKS, ...flags.split(" "));
            const { shares, difference, ...rest } =
                await ask(page, "loadAndReload", `/out/a${index}.atlas`, `/out/b${index}.atlas`, options);
            assert.deepEqual(rest, { wrong: [], isReplaced: false, refusal: "needs_extras", moves: true }, flags);
            assert.ok(shares.every((share) => share > 0 && share < 0.1), `${flags} uploads ${shares} again`);
            assert.ok(difference <= 2, `${flags} is off by ${difference}`);
        }
        const other = await ask(page, "loadAndReload", "/out/a0.atlas", "/out/b1.atlas");
        assert.deepEqual([other.wrong, other.isReplaced, other.difference <= 2], [[], true, true]);
    });
});

test("what a device lacks is named before anything is uploaded", async (t) => {
    const many = Array.from({ length: 300 }, (_, at) => [`many/${at}.tga`, flat([at & 255, at >> 8, 0, 255], 4)]);
    const work = workspace(t, { ...Object.fromEntries(many), "wide/a.tga": tga(8192, 4, () => [1, 2, 3, 255]) });
    work.run("bake", "-p", "many", "--layout", "layers", "--max-layers", "512", "-o", "out/many");
    work.run(..."bake -p wide --layout packed --levels 1 --max-extent 16384 -o out/wide".split(" "));
    work.run(...GAME, "-o", "out/astc", "--encoding", "astc");
    work.run(...GAME, "-o", "out/ten", "--encoding", "bc7", "--tile-size", "10", "--layout", "layers");
    await serve(browser, work, ENGINE, async (page) => {
        const paths = ["many", "wide", "astc", "ten"].map((name) => `/out/${name}.atlas`);
        const { messages, written } = await ask(page, "refusals", paths);
        [/^device_limit .*maxTextureArrayLayers is 256/, /^device_limit .*maxTextureDimension2D is 8192/,
            /^unsupported_encoding .*texture-compression-astc/, /^unsupported_encoding .*texture-compression-bc/,
        ].forEach((expected, at) => assert.match(messages[at], expected));
        assert.equal(written, 0);
        await assert.rejects(ask(page, "drawnByThree", "WebGLRenderer", paths[3], 0), /10x10.*--tile-size/);
    });
});

test("three.js draws alike under each renderer, and keeps a material's own hook", async (t) => {
    const work = workspace(t);
    work.run(...GAME, "-o", "out/a");
    work.run(...GAME, "-o", "out/b", "--layout", "packed", "--encoding", "bc7");
    await serve(browser, work, ENGINE, async (page) => {
        for (const [path, seconds] of [["/out/a.atlas", 0.3], ["/out/b.atlas", 0]].slice(0, isThorough ? 2 : 1)) {
            const expected = await ask(page, "drawnByThree", "WebGLRenderer", path, seconds);
            assert.ok(new Set(expected).size > 30);
            for (const kind of ["WebGPURenderer", "fallback"]) {
                const drawn = await ask(page, "drawnByThree", kind, path, seconds);
                const wrong = expected.filter((value, at) => Math.abs(value - drawn[at]) > 2).length;
                assert.equal(wrong, 0, `${kind} with ${path}`);
            }
        }
        assert.deepEqual(await ask(page, "drawnWithHooks", "/out/a.atlas"), [[false, true, true], [true, true, false]]);
    });
});
