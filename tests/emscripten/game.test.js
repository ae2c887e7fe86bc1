// The C++ runtime as WebAssembly, under WebGL2.
import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "../web/browser.js";
import { ENGINE, serve } from "../web/server.js";
import { ENCODING_CASES, GAME, workspace } from "../web/support.js";

/** In the page: the mean difference between what the game's textures draw and the RGBA8 tiles that JavaScript reads. */
async function drawnByGame(stem) {
    if (!window.game) {
        document.body.append(Object.assign(document.createElement("canvas"), { width: 16, height: 16 }));
        window.game = await (await import("/build/emscripten/game/game.js")).default();
    }
    const { FS, GL, ccall } = window.game;
    for (const name of [`${stem}.atlas`, `${stem}.ktx2`]) {
        FS.writeFile(name, new Uint8Array(await (await fetch(`/out/${name}`)).arrayBuffer()));
    }
    const complaint = ccall("load", "string", ["string"], [`${stem}.atlas`]);
    if (complaint) return { complaint };

    const gl = document.querySelector("canvas").getContext("webgl2");
    const textures = ["texture", "lookup_texture"].map((name) => GL.textures[ccall(name, "number")]);
    const { differenceFromPlain } = await import("/tests/web/webgl-page.js");
    const difference = await differenceFromPlain(gl, ccall("fragment_source", "string"), ...textures);
    return { complaint, difference, error: gl.getError() };
}

test("the runtime loads and reloads every layout and encoding in WebGL2", async (t) => {
    const work = workspace(t), browser = await launch();
    t.after(() => browser.close());
    work.run(...GAME, "-o", "out/plain");
    await serve(browser, work, ENGINE, async (page) => {
        for (const [layout, encoding, tolerance] of ENCODING_CASES) {
            work.run(...GAME, "-o", `out/${layout}-${encoding}`, "--layout", layout, "--encoding", encoding);
            const { difference, ...rest } = await page.evaluate(drawnByGame, `${layout}-${encoding}`);
            assert.deepEqual(rest, { complaint: "", error: 0 });
            assert.ok(difference <= tolerance, `${layout} in ${encoding} is off by ${difference}`);
        }
    });
});
