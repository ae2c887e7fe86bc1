// Times `atlasbake icons` against deepslate's item renderer in Chromium, from the same files to PNGs of 64 px.
// deepslate is spared the browser's start and all work on disk, and one renderer draws every item.
//
//     node tests/bench/icons.js path/to/the/game/1.21.4 /tmp/icons
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { launch } from "../web/browser.js";
import { baker, root } from "../web/support.js";

const [game, scratch] = process.argv.slice(2);
const rounds = 3;

/** Returns the files below a folder of the game's assets, by location. */
function filesIn(folder, ending, encoding) {
    const top = join(game, "assets/minecraft", folder);
    return readdirSync(top, { recursive: true }).filter((name) => name.endsWith(ending))
        .map((name) => [`minecraft:${name.slice(0, -ending.length)}`, readFileSync(join(top, name), encoding)]);
}

async function drawAll({ items, models, textures }) {
    const { BlockModel, Identifier, ItemModel, ItemRenderer, ItemStack, NbtString, TextureAtlas } =
        globalThis.deepslate;
    const blobs = textures.map(([id, text]) => [id, new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))])]);
    const start = performance.now();
    const atlas = await TextureAtlas.fromBlobs(Object.fromEntries(blobs));
    const blockModels = new Map(models.map(([id, text]) => [id, BlockModel.fromJson(JSON.parse(text))]));
    const itemModels = new Map(items.map(([id, text]) => [id, ItemModel.fromJson(JSON.parse(text).model)]));
    const resources = {
        getBlockModel: (id) => blockModels.get(`${id}`),
        getItemModel: (id) => itemModels.get(`${id}`),
        getItemComponents: (id) => new Map([["minecraft:item_model", new NbtString(`${id}`)]]),
        getTextureAtlas: () => atlas.getTextureAtlas(),
        getTextureUV: (id) => atlas.getTextureUV(id),
        getPixelSize: () => atlas.getPixelSize(),
    };
    for (const model of blockModels.values()) model.flatten(resources);

    const canvas = Object.assign(globalThis.document.createElement("canvas"), { width: 64, height: 64 });
    const gl = canvas.getContext("webgl", { antialias: false }), context = { display_context: "gui" };
    const stacks = items.map(([id]) => new ItemStack(Identifier.parse(id), 1));
    const renderer = new ItemRenderer(gl, stacks[0], resources, context);
    const pictures = stacks.map((stack) => {
        renderer.setItem(stack, context);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        renderer.drawItem();
        return canvas.toDataURL();
    });
    return { ms: performance.now() - start, distinct: new Set(pictures).size };
}

const input = {
    items: filesIn("items", ".json", "utf8"),
    models: filesIn("models", ".json", "utf8"),
    textures: filesIn("textures", ".png", "base64").filter(([id]) => /:(block|item|entity|trims)\//.test(id)),
};
const browser = await launch("--enable-unsafe-swiftshader");
const times = { ours: [], theirs: [] };
for (let round = 0; round < rounds; ++round) {
    const page = await browser.newPage();
    const library = join(root, "tests/node_modules/deepslate/dist/deepslate.umd.cjs");
    await page.addScriptTag({ content: readFileSync(library, "utf8") });
    const { ms, distinct } = await page.evaluate(drawAll, input);
    await page.close();
    if (distinct < input.items.length / 2) throw new Error(`deepslate drew only ${distinct} distinct pictures`);
    times.theirs.push(ms);

    const folder = join(scratch, "atlasbake-icons"), start = performance.now();
    execFileSync(baker, ["icons", "--no-config", "-q", "-p", game, "-o", folder]);
    times.ours.push(performance.now() - start);
    rmSync(folder, { recursive: true });
}
await browser.close();
const [ours, theirs] = Object.values(times).map((list) => list.sort((a, b) => a - b)[rounds >> 1]);
const both = `atlasbake ${ours.toFixed(0)} ms, deepslate ${theirs.toFixed(0)} ms`;
console.log(`${input.items.length} items: ${both} = ${(theirs / ours).toFixed(1)} x`);
