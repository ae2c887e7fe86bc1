// The JavaScript package under WebGL2 and three.js, and the WGSL functions under WebGPU.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch } from "./browser.js";
import { ENGINE, serve } from "./server.js";
import { ENCODING_CASES, GAME, tga, workspace } from "./support.js";

let browser;
before(async () => (browser = await launch("--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader")));
after(() => browser.close());

/** In the page: the mean difference between what WebGL2 draws of each texture and the bake's RGBA8 tiles. */
async function drawnByWebGl(path) {
    const { fragmentSource, load } = await import("atlasbake");
    const gl = new OffscreenCanvas(16, 16).getContext("webgl2", { antialias: false });
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    const loaded = await load(gl, "/out/plain.atlas");
    await loaded.reload(path);
    const refusal = await loaded.reload("/out/plain.json").catch((error) => error.code);
    const untouched = gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL) && !gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY);
    const { differenceFromPlain } = await import("/tests/web/webgl-page.js");
    const difference = await differenceFromPlain(gl, fragmentSource(), loaded.texture(), loaded.lookupTexture());
    return { difference, refusal, untouched, error: gl.getError() };
}

test("WebGL2 draws every texture of every layout and encoding", async (t) => {
    const work = workspace(t);
    work.run(...GAME, "-o", "out/plain");
    await serve(browser, work, ENGINE, async (page) => {
        for (const [layout, encoding, tolerance] of ENCODING_CASES) {
            work.run(...GAME, "-o", `out/${layout}-${encoding}`, "--layout", layout, "--encoding", encoding);
            const { difference, ...rest } = await page.evaluate(drawnByWebGl, `/out/${layout}-${encoding}.atlas`);
            assert.deepEqual(rest, { refusal: "needs_extras", untouched: true, error: 0 });
            assert.ok(difference <= tolerance, `${layout} in ${encoding} is off by ${difference}`);
        }
    });
});

/** In the page: the shares of the canvas that some colours have. */
function colourShares() {
    const copy = new OffscreenCanvas(640, 480).getContext("2d");
    copy.drawImage(document.querySelector("canvas"), 0, 0);
    const { data } = copy.getImageData(0, 0, 640, 480), shares = { green: 0, blue: 0, red: 0, magenta: 0 };
    for (let at = 0; at < data.length; at += 4) {
        const [r, g, b] = data.subarray(at);
        const is = { green: g > 1.2 * Math.max(r, b), blue: b > 1.4 * r, red: r > 2.5 * Math.max(g, b),
            magenta: Math.min(r, b) > 2 * g + 40 };
        for (const name in is) shares[name] += is[name] / (640 * 480);
    }
    return shares;
}

test("the three.js example draws the example game", async (t) => {
    const work = workspace(t);
    for (const flags of [[], ["--layout", "packed", "--gutter", "0", "--encoding", "bc7"]]) {
        work.run(...GAME, "-o", "out/blocks", ...flags);
        await serve(browser, work, "/examples/three/index.html?seconds=0", async (page) => {
            await page.waitForSelector("canvas");
            const { green, blue, red, magenta } = await page.evaluate(colourShares);
            assert.ok(green > 0.15 && blue > 0.02 && red > 0 && magenta === 0, `${[green, blue, red, magenta]}`);
        });
    }
});

test("three.js animates, and culls between blocks", async (t) => {
    const work = workspace(t);
    work.run(...GAME, "-o", "out/blocks");
    const found = await serve(browser, work, ENGINE, (page) => page.evaluate(async () => {
        const THREE = await import("three"), { loadBlocks } = await import("atlasbake/three");
        const blocks = await loadBlocks("/out/blocks.atlas"), renderer = new THREE.WebGLRenderer();
        const camera = new THREE.OrthographicCamera(0, 1, 1, 0, -5, 5);
        const picture = (state, seconds) => {
            blocks.setTime(seconds);
            renderer.render(new THREE.Mesh(blocks.geometry(state), blocks.materials()), camera);
            return renderer.domElement.toDataURL();
        };
        const pair = (state) => blocks.geometry([0, 1].map((x) => ({ state, position: [x, 0, 0] }))).index.count / 6;
        const moves = ["Water", "Planks"].map((state) => picture(state, 0) !== picture(state, 0.3));
        return { moves, quads: [pair("Stone"), pair("Leaves")] };
    }));
    assert.deepEqual(found, { moves: [true, false], quads: [10, 12] });
});

/** In the page: the pixels that three.js and the WGSL draw with 4 samples, at a plant's foot and above its top. */
async function plantsDrawn() {
    const THREE = await import("three"), { loadBlocks } = await import("atlasbake/three");
    const { openPixels } = await import("atlasbake");
    const blocks = await loadBlocks("/out/a.atlas"), { atlas } = blocks;
    // The top edge slopes across the first rows, and the plant stands in the lower half.
    const corners = [[-1, -1, 0, 0], [1, -1, 1, 0], [-1, 0.75, 0, 1], [1, 0.95, 1, 1]];
    const vertices = [0, 1, 2, 2, 1, 3].map((at) => corners[at]);
    const count = (rgba) => [0, 3].map((quarter) =>
        rgba.slice(4096 * quarter, 4096 * (quarter + 1)).filter((value, at) => at % 4 === 1 && value > 0).length);

    const renderer = new THREE.WebGLRenderer(), target = new THREE.WebGLRenderTarget(64, 64, { samples: 4 });
    const attribute = (size, of) => new THREE.Float32BufferAttribute(vertices.flatMap(of), size);
    const geometry = new THREE.BufferGeometry()
        .setAttribute("position", attribute(3, ([x, y]) => [x, y, 0]))
        .setAttribute("color", attribute(3, () => [1, 1, 1]))
        .setAttribute("atlasbake", attribute(4, ([, , u, v]) => [u, v, atlas.id("plant"), 0.5]));
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Mesh(geometry, blocks.material()), new THREE.OrthographicCamera(-1, 1, 1, -1, -5, 5));
    const byThree = new Uint8Array(16384);
    renderer.readRenderTargetPixels(target, 0, 0, 64, 64, byThree);

    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const library = await (await fetch("/src/runtime/atlasbake.wgsl")).text();
    const module = device.createShaderModule({ code: `${library}
        @group(0) @binding(0) var table: texture_2d<u32>;
        @group(0) @binding(1) var pages: texture_2d_array<f32>;
        @group(0) @binding(2) var filters: sampler;
        struct Corner { @builtin(position) at: vec4f, @location(0) ${/@interpolate\(.*?\)/.exec(library)} uv: vec2f }
        @vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
            let corner = array(${vertices.map((one) => `vec4f(${one})`)})[index];
            return Corner(vec4f(corner.x, -corner.y, 0, 1), corner.zw);
        }
        @fragment fn shade(corner: Corner) -> @location(0) vec4f {
            let color = atlasbake_texture(pages, filters, table, ${atlas.id("plant")}u, corner.uv, 0.0);
            return color * color.a;
        }` });
    const { TEXTURE_BINDING, COPY_DST, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage, format = "rgba8unorm";
    const upload = (format, size, data, dimension) => {
        const texture = device.createTexture({ size, format, usage: TEXTURE_BINDING | COPY_DST });
        device.queue.writeTexture({ texture }, data, { bytesPerRow: data.byteLength / size[1] }, size);
        return texture.createView({ dimension });
    };
    const page = [atlas.layout().pageWidth(0), atlas.layout().pageHeight(0)];
    const entries = [
        upload("rgba32uint", [1024, 1], atlas.lookupTable(), "2d"),
        upload(format, page, (await openPixels(atlas, "/out/a.atlas")).level(0), "2d-array"),
        device.createSampler(),
    ].map((resource, binding) => ({ binding, resource }));
    const pipeline = device.createRenderPipeline(
        { layout: "auto", vertex: { module }, fragment: { module, targets: [{ format }] }, multisample: { count: 4 } });
    const samples = device.createTexture({ size: [64, 64], format, usage: RENDER_ATTACHMENT, sampleCount: 4 });
    const resolved = device.createTexture({ size: [64, 64], format, usage: RENDER_ATTACHMENT | COPY_SRC });
    const buffer = device.createBuffer({ size: 16384, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const commands = device.createCommandEncoder(), pass = commands.beginRenderPass({ colorAttachments: [
        { view: samples.createView(), resolveTarget: resolved.createView(), loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(6);
    pass.end();
    commands.copyTextureToBuffer({ texture: resolved }, { buffer, bytesPerRow: 256 }, [64, 64]);
    device.queue.submit([commands.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return { three: count(byThree), wgsl: count(new Uint8Array(buffer.getMappedRange())) };
}

test("with multisampling, neither three.js nor the WGSL floats dashes above a plant", async (t) => {
    const work = workspace(t, { "p/plant.tga": tga(16, 16, (_, y) => [0, 255, 0, y < 8 ? 0 : 255]) });
    work.run("bake", "-p", "p", "--layout", "packed", "-o", "out/a");
    const found = await serve(browser, work, ENGINE, (page) => page.evaluate(plantsDrawn));
    assert.deepEqual(found, { three: [1024, 0], wgsl: [1024, 0] });
});

/** In the page: for each texture at some moments, what the WGSL functions give beside what the queries do. */
async function answersOfWgsl() {
    const atlas = await (await import("atlasbake")).open("/out/a.atlas");
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const module = device.createShaderModule({ code: `${await (await fetch("/src/runtime/atlasbake.wgsl")).text()}
        @group(0) @binding(0) var table: texture_2d<u32>;
        @group(0) @binding(1) var<storage, read_write> answers: array<vec4f>;
        @group(0) @binding(2) var pages: texture_2d_array<f32>;
        @group(0) @binding(3) var filters: sampler;
        @compute @workgroup_size(1) fn ask(@builtin(global_invocation_id) at: vec3u) {
            let place = atlasbake_coordinate(atlasbake_frame(table, at.x, f32(at.y) * 1.5), vec2f(1, 0));
            let picked = atlasbake_variant(table, at.x, vec3i(i32(at.y) - 9, 70000, 3));
            answers[at.x * 16 + at.y] = vec4f(place, f32(picked));
        }
        @fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f {
            return atlasbake_texture(pages, filters, table, 1u, uv, 0.0) +
                atlasbake_sample_data(pages, filters, atlasbake_frame(table, 1u, 0.0), uv);
        }` });
    const messages = (await module.getCompilationInfo()).messages.map((one) => `${one.lineNum}: ${one.message}`);
    if (messages.length) return { messages };

    const table = new Uint32Array(await (await fetch("/out/a.lookup")).arrayBuffer());
    const size = [1024, table.length / 4096];
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST, bytes = atlas.textureCount() * 256;
    const texture = device.createTexture({ size, format: "rgba32uint", usage });
    device.queue.writeTexture({ texture }, table, { bytesPerRow: 16384 }, size);
    const buffer = device.createBuffer({ size: bytes, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
    const copy = device.createBuffer({ size: bytes, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
    const entries = [texture.createView(), { buffer }].map((resource, binding) => ({ binding, resource }));
    const commands = device.createCommandEncoder(), pass = commands.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(atlas.textureCount(), 16);
    pass.end();
    commands.copyBufferToBuffer(buffer, 0, copy, 0, bytes);
    device.queue.submit([commands.finish()]);
    await copy.mapAsync(GPUMapMode.READ);

    const expected = Array.from({ length: bytes / 16 }, (_, index) => {
        const id = index >> 4, moment = index & 15, { u1, v0, page } = atlas.uvAt(id, moment * 1.5);
        return [u1, v0, page, atlas.variant(id, [moment - 9, 70000, 3])];
    }).flat();
    return { messages, expected, found: [...new Float32Array(copy.getMappedRange())] };
}

test("the WGSL functions are valid, and answer as the queries do", async (t) => {
    const work = workspace(t);
    for (const layout of ["layers", "grid", "packed"]) {
        work.run(...GAME, "-o", "out/a", "--lookup", "--layout", layout, "--max-extent", "64");
        const ask = (page) => page.evaluate(answersOfWgsl);
        const { messages, expected, found } = await serve(browser, work, ENGINE, ask);
        assert.deepEqual(messages, []);
        assert.ok(expected.length > 2000 && expected.every((value, at) => Math.abs(value - found[at]) < 1e-6), layout);
    }
});
