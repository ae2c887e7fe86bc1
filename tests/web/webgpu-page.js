// The parts of webgpu.test.js that run in the page.
import { fragmentSource, load as loadGl, openPixels } from "atlasbake";
import { deviceDescriptor, load, wgsl } from "atlasbake/webgpu";

import { drawAndRead, useFullScreenProgram } from "./webgl-page.js";

const SIDE = 64;

async function newDevice(describe = deviceDescriptor) {
    const adapter = await navigator.gpu.requestAdapter(), device = await adapter.requestDevice(describe(adapter));
    device.onuncapturederror = ({ error }) => console.error(error.message);
    return device;
}
const device = await newDevice();

/** Counts the bytes that some methods are given, and gives a function that takes the count. */
function counting(object, ...methods) {
    let total = 0;
    for (const method of methods) {
        const original = object[method].bind(object);
        object[method] = (...values) => ((total += values.find(ArrayBuffer.isView).byteLength), original(...values));
    }
    return () => [total, (total = 0)][0];
}
const takeWritten = counting(device.queue, "writeTexture");

async function readBack(texture, mipLevel = 0) {
    const [block, unit] = /^(bc|astc)/.test(texture.format) ? [4, 16] : [1, texture.format === "rgba32uint" ? 16 : 4];
    const [across, down] = [texture.width, texture.height].map((side) => Math.ceil((side >> mipLevel || 1) / block));
    const bytesPerRow = Math.ceil((across * unit) / 256) * 256, pages = texture.depthOrArrayLayers;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: bytesPerRow * down * pages, usage });
    const commands = device.createCommandEncoder(), size = [across * block, down * block, pages];
    commands.copyTextureToBuffer({ texture, mipLevel }, { buffer, bytesPerRow, rowsPerImage: down }, size);
    device.queue.submit([commands.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return new Uint8Array(buffer.getMappedRange()).filter((_, at) => at % bytesPerRow < across * unit);
}

const isEqual = (a, b) => a.length === b.length && a.every((value, at) => value === b[at]);

/** The maps and levels in which the device differs from the files. */
async function wrongLevels(loaded, path) {
    const { atlas, firstLevel } = loaded, wrong = [];
    for (const map of ["color", "normal", "specular"].filter((map) => atlas.hasMap(map))) {
        const pixels = await openPixels(atlas, path, { map });
        for (let level = firstLevel; level < atlas.layout().levels; ++level) {
            const held = await readBack(loaded.map(map).texture, level - firstLevel);
            if (!isEqual(held, pixels.level(level))) wrong.push(`${path} ${map} ${level}`);
        }
    }
    const table = new Uint8Array(atlas.lookupTable().buffer);
    return isEqual(await readBack(loaded.lookupTexture), table) ? wrong : [...wrong, `${path} lookup`];
}

// The scene has 8 x 8 squares with a texture each, and `scale` repeats it, which selects a level.
const module = device.createShaderModule({ code: `${wgsl}
    @group(0) @binding(0) var pages: texture_2d_array<f32>;
    @group(0) @binding(1) var filters: sampler;
    @group(0) @binding(2) var table: texture_2d<u32>;
    @group(0) @binding(3) var<uniform> view: vec2f;
    @vertex fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(vec2u(index) & vec2u(1, 2)) * 4 - 1, 0, 1);
    }
    @fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
        let id = u32(at.x) / 8 + u32(at.y) / 8 * 8;
        return atlasbake_texture(pages, filters, table, id, (at.xy + 0.1) * view.x / 16, view.y);
    }` });
const format = "rgba8unorm";
const pipeline = device.createRenderPipeline(
    { layout: "auto", vertex: { module }, fragment: { module, targets: [{ format }] } });

function drawnByWebGpu(loaded, view) {
    const buffer = device.createBuffer({ size: 8, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Float32Array(view));
    const entries = [loaded.view, loaded.sampler, loaded.lookupView, { buffer }]
        .map((resource, binding) => ({ binding, resource }));
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const target = device.createTexture({ size: [SIDE, SIDE], format, usage });
    const commands = device.createCommandEncoder();
    const pass = commands.beginRenderPass(
        { colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
    device.queue.submit([commands.finish()]);
    return readBack(target);
}

const gl = new OffscreenCanvas(SIDE, SIDE).getContext("webgl2", { antialias: false });
const takeUploaded =
    counting(gl, "texImage2D", "texImage3D", "texSubImage3D", "compressedTexImage3D", "compressedTexSubImage3D");
const program = useFullScreenProgram(gl, fragmentSource(), `uniform highp vec2 view;
    void main() {
        highp uint id = uint(gl_FragCoord.x) / 8u + uint(gl_FragCoord.y) / 8u * 8u;
        color = atlasbake_texture(atlas, lookup, id, (gl_FragCoord.xy + 0.1) * view.x / 16.0, view.y);
    }`);

function drawnByWebGl(loaded, view) {
    gl.uniform2fv(gl.getUniformLocation(program, "view"), view);
    return drawAndRead(gl, loaded.texture(), loaded.lookupTexture());
}

const largestDifference = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

/** Loads `before` and reloads `after` with both APIs, and tells what the device holds and draws. */
export async function loadAndReload(before, after, options) {
    takeWritten();
    takeUploaded();
    const loaded = await load(device, before, options), inGl = await loadGl(gl, before, options);
    const whole = [takeWritten(), takeUploaded()], wrong = await wrongLevels(loaded, before);
    const isReplaced = await loaded.reload(after);
    await inGl.reload(after);
    const shares = [takeWritten() / whole[0], takeUploaded() / whole[1]];
    const refusal = await loaded.reload(after.replace(".atlas", ".json")).catch((error) => error.code);
    wrong.push(...await wrongLevels(loaded, after));

    const views = [[1, 0], [1, 7.5], [2, 0], [4, 0], [8, 0], [16, 0]], pictures = [];
    for (const view of views) pictures.push(await drawnByWebGpu(loaded, view));
    const difference = Math.max(...views.map((view, at) => largestDifference(pictures[at], drawnByWebGl(inGl, view))));
    loaded.destroy();
    inGl.reset();
    return { wrong, isReplaced, refusal, moves: !isEqual(pictures[0], pictures[1]), shares, difference };
}

/** What a device with only WebGPU's defaults says to each bake, and how much it was given before that. */
export async function refusals(paths) {
    const plain = await newDevice(() => ({})), take = counting(plain.queue, "writeTexture"), messages = [];
    for (const path of paths) await load(plain, path).catch((error) => messages.push(`${error.code} ${error.message}`));
    return { messages, written: take() };
}

/** Some blocks as three.js draws them. `dress(THREE)` gives the base material. */
export async function drawnByThree(kind, path, seconds, dress = () => undefined) {
    const THREE = await import(kind === "WebGLRenderer" ? "three" : "three/webgpu");
    const blocks = await (await import("atlasbake/three")).loadBlocks(path);
    drawnByThree[kind] ??= kind === "WebGLRenderer" ? new THREE.WebGLRenderer()
        : await new THREE.WebGPURenderer({ forceWebGL: kind === "fallback" }).init();
    const renderer = drawnByThree[kind], target = new (THREE.WebGLRenderTarget ?? THREE.RenderTarget)(SIDE, SIDE);
    if (kind === "WebGPURenderer" && !renderer.backend.isWebGPUBackend) throw new Error("three fell back to WebGL");
    const placed = ["Stone", "Leaves", "Water", "Grass"]
        .map((state, at) => ({ state, position: [at & 1, at >> 1, 0] }));
    const mesh = new THREE.Mesh(blocks.geometry(placed), blocks.materials(dress(THREE)));
    blocks.setTime(seconds);
    renderer.setClearColor(0, 1);
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Scene().add(mesh), new THREE.OrthographicCamera(0, 2, 2, 0, -5, 5));
    const drawn = kind === "WebGLRenderer"
        ? await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE, new Uint8Array(4 * SIDE * SIDE))
        : await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE);
    const rows = Array.from({ length: SIDE }, (_, row) => [...drawn.subarray(4 * SIDE * row, 4 * SIDE * (row + 1))]);
    return (kind === "WebGPURenderer" ? rows.reverse() : rows).flat();
}

/** For a base material with a hook of its own, whether each channel is drawn anywhere. */
export async function drawnWithHooks(path) {
    const add = (shader, line) => (shader.fragmentShader = shader.fragmentShader.replace("<map_fragment>", line));
    const hooks = [(shader) => add(shader, "$&\ndiffuseColor.r = 0.;"),
        (shader) => add(shader, "$&\ndiffuseColor.b = 0.;")];
    const found = [];
    for (const onBeforeCompile of hooks) {
        const dress = (THREE) => Object.assign(new THREE.MeshBasicMaterial(), { onBeforeCompile });
        const drawn = await drawnByThree("WebGLRenderer", path, 0, dress);
        found.push([0, 1, 2].map((channel) => drawn.some((value, at) => at % 4 === channel && value > 0)));
    }
    return found;
}
