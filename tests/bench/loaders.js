// Times the JavaScript package's load against a bare upload of the same levels, both from memory, in Chromium.
//
//     node tests/bench/loaders.js out/photo256.atlas
import { basename, dirname, join } from "node:path";

import { launch } from "../web/browser.js";
import { serve } from "../web/server.js";

async function race(name) {
    const { load, open, openPixels } = await import("atlasbake");
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2"), atlas = await open(`/out/${name}`), files = {};
    for (const file of [name, atlas.imageFile(0)]) files[file] = await (await fetch(`/out/${file}`)).arrayBuffer();
    const layout = atlas.layout(), pixels = await openPixels(atlas, files);

    function bare() {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
        gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, layout.levels - 1);
        for (let level = 0; level < layout.levels; ++level) {
            gl.texImage3D(gl.TEXTURE_2D_ARRAY, level, gl.RGBA8, layout.pageWidth(level), layout.pageHeight(level),
                layout.pages, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels.level(level));
        }
        return { reset: () => gl.deleteTexture(texture) };
    }
    const times = [[], []];
    for (let turn = 0; turn < 30; ++turn) {
        const start = performance.now(), loaded = turn % 2 ? await load(gl, files) : bare();
        gl.getError(); // waits for the GPU's process
        times[turn % 2].push(performance.now() - start);
        loaded.reset();
        gl.getError();
    }
    const [least, ours] = times.map((all) => all.sort((a, b) => a - b)[7]);
    return `JavaScript: ${ours.toFixed()} ms = ${(ours / least).toFixed(2)} x a bare upload (${least.toFixed()} ms)`;
}

const browser = await launch(), manifest = process.argv[2];
const work = { path: (asked) => join(dirname(manifest), basename(asked)) };
console.log(await serve(browser, work, "/tests/web/engine.html", (page) => page.evaluate(race, basename(manifest))));
await browser.close();
