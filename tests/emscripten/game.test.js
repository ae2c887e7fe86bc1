// The C++ runtime as WebAssembly, under WebGL2.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { launch } from "../web/browser.js";
import { serve } from "../web/server.js";
import { root, workspace } from "../web/support.js";

const GAME = ["bake", "--config", join(root, "examples/game/atlasbake.json")];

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

    const gl = document.querySelector("canvas").getContext("webgl2"), program = gl.createProgram();
    for (const [stage, text] of Object.entries({
        [gl.VERTEX_SHADER]: "void main() { gl_Position = vec4((gl_VertexID & ivec2(1, 2)) * 4 - 1, 0, 1); }",
        [gl.FRAGMENT_SHADER]: `${ccall("fragment_source", "string")}
            uniform mediump sampler2DArray atlas; uniform highp usampler2D lookup; uniform highp uint id;
            out mediump vec4 color;
            void main() { color = atlasbake_texture(atlas, lookup, id, vec2(1, -1) * gl_FragCoord.xy / 16.0, 0.0); }`,
    })) {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, `#version 300 es\n${text}`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, GL.textures[ccall("texture", "number")]);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, GL.textures[ccall("lookup_texture", "number")]);
    gl.uniform1i(gl.getUniformLocation(program, "lookup"), 1);

    const { open, openPixels } = await import("atlasbake");
    const plain = await open("/out/plain.atlas"), pixels = await openPixels(plain, "/out/plain.atlas");
    const drawn = new Uint8Array(1024);
    let total = 0;
    for (let id = 0; id < plain.textureCount(); ++id) {
        gl.uniform1ui(gl.getUniformLocation(program, "id"), id);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        gl.readPixels(0, 0, 16, 16, gl.RGBA, gl.UNSIGNED_BYTE, drawn);
        total += pixels.copyTile(plain.tile(id)).reduce((sum, value, at) => sum + Math.abs(value - drawn[at]), 0);
    }
    return { complaint, difference: total / 1024 / plain.textureCount(), error: gl.getError() };
}

test("the runtime loads and reloads every layout and encoding in WebGL2", async (t) => {
    const work = workspace(t), browser = await launch();
    t.after(() => browser.close());
    work.run(...GAME, "-o", "out/plain");
    const cases = [["layers", "rgba8", 0], ["packed", "rgba8", 0], ["layers", "bc7", 3], ["grid", "bc3", 4],
        ["packed", "astc", 3]];
    await serve(browser, work, "/tests/web/engine.html", async (page) => {
        for (const [layout, encoding, tolerance] of cases) {
            work.run(...GAME, "-o", `out/${layout}-${encoding}`, "--layout", layout, "--encoding", encoding);
            const { difference, ...rest } = await page.evaluate(drawnByGame, `${layout}-${encoding}`);
            assert.deepEqual(rest, { complaint: "", error: 0 });
            assert.ok(difference <= tolerance, `${layout} in ${encoding} is off by ${difference}`);
        }
    });
});
