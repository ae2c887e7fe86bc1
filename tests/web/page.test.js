// The preview and diff pages, in a real browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { cardNames, firstTexel, launch, openTexture, openView, painted, until, visit } from "./browser.js";
import { flat, needsShared, sharedData, texels, tga, workspace } from "./support.js";

const browser = await launch();
after(() => browser.close());

const [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
const ramp = (x, y) => [16 * x, 16 * y, 77, 255];

function preview(t, files, ...flags) {
    const folder = workspace(t, files);
    folder.run("bake", ...flags, "-o", "a");
    folder.run("preview", "a.atlas", "-o", "a.html");
    return folder.path("a.html");
}

test("pixel16 over classic is searched, opened and animated by keyboard", needsShared, (t) => {
    const path = preview(t, {}, join(sharedData, "classic/data/blocks.mccpp"), "-p", join(sharedData, "pixel16"),
        "--include", "*");
    return visit(browser, path, async (page) => {
        assert.equal(await page.getByRole("status").textContent(), "84 blocks");
        await openView(page, "Textures");
        await page.keyboard.press("/");
        await page.keyboard.type("LAVA still");
        assert.deepEqual(await cardNames(page), ["lava_still"]);
        await page.keyboard.press("Enter");
        await page.keyboard.press("Enter");
        const dialog = page.getByRole("dialog", { name: "lava_still" });
        assert.match(await dialog.innerText(), /pixel16.*block\/lava_still\.png/);

        const canvas = dialog.locator(".hero canvas");
        const first = await painted(canvas);
        await until(async () => !first.equals(await painted(canvas)));

        await page.keyboard.press("Escape");
        await page.waitForURL(/#view=Textures&search=LAVA\+still$/);
        assert.equal(await page.locator(":focus b").textContent(), "lava_still");
        for (const view of ["Pages", "Memory", "Warnings"]) await openView(page, view);
    });
});

test("names that look like markup stay text", (t) => {
    const name = "</script><img src=x onerror=console.error(1)><!--{{script}}";
    const definition = `1: name "${name}", texture.all "a&amp;b #1%", note "<img src=y>"`;
    const folder = workspace(t, { "blocks.mccpp": definition, "pack/a&amp;b #1%.tga": flat(red) });
    folder.run("bake", "blocks.mccpp", "-p", "pack", "-o", "a", "--preview");
    return visit(browser, folder.path("a.html"), async (page) => {
        assert.deepEqual(await cardNames(page), [name]);
        await page.locator(".card").click();
        assert.equal(await page.locator("dialog h2").textContent(), name);
        assert.match(await page.locator("dialog dl").textContent(), /<img src=y>/);
        assert.equal(await page.locator("img").count(), 0);
        await page.locator("dialog .card").first().click();
        await page.getByRole("dialog", { name: "a&amp;b #1%" }).waitFor();
    });
});

test("a texture tells its source, what it shadows, its duplicates, users and warnings", (t) => {
    const path = preview(t, {
        "blocks.mccpp": '1: name "Rock", texture.all stone\n2: name "Ore", texture.all copy, texture.top wide',
        "base/stone.tga": flat(red),
        "base/wide.tga": tga(16, 8, ramp),
        "over/stone.tga": tga(16, 16, ramp),
        "over/copy.tga": tga(16, 16, ramp),
    }, "blocks.mccpp", "-p", "base", "-p", "over");
    return visit(browser, path, async (page) => {
        const dialog = await openTexture(page, "stone");
        assert.match(await dialog.locator("dl").textContent(), /^Sourceoverstone\.tgaShadowsbasestone\.tga/);
        assert.deepEqual(await cardNames(dialog), ["copy", "Rock"]);
        assert.deepEqual(await painted(dialog.locator(".hero canvas")), texels(16, 16, ramp));
        assert.equal(await dialog.locator(".mip").count(), 5);
        assert.equal(await dialog.locator(".warning").count(), 0);
        assert.match(await (await openTexture(page, "wide")).locator(".warning").textContent(), /16x8/);

        await page.keyboard.press("Escape");
        await openView(page, "Memory");
        // A tile is 341 texels over its five levels.
        assert.match(await page.locator("tbody tr").first().innerText(), /^over\s+1\.3 KiB\s+33%\s+1\s+2/);
    });
});

test("cubes show the right faces, and plants are crosses", (t) => {
    const path = preview(t, {
        "blocks.mccpp": '1: name "Box", texture.all r, texture.top g, texture.east b\n' +
            '2: name "Herb", texture.all r, model models.plant',
        "pack/r.tga": flat(red), "pack/g.tga": flat(green), "pack/b.tga": flat(blue),
    }, "blocks.mccpp", "-p", "pack");
    return visit(browser, path, async (page) => {
        const cube = await painted(page.getByRole("img", { name: "Box" }));
        const cross = await painted(page.getByRole("img", { name: "Herb" }));
        const lit = (bytes, x, y) => [...bytes.subarray(4 * (192 * y + x)).subarray(0, 4)].map(Math.sign).join("");
        assert.deepEqual([lit(cube, 96, 30), lit(cube, 50, 120), lit(cube, 140, 120)], ["0101", "1001", "0011"]);
        assert.deepEqual([lit(cross, 96, 20), lit(cross, 80, 96)], ["0000", "1001"]);
        await page.locator(".card").first().focus();
        await page.keyboard.press("ArrowRight");
        assert.equal(await page.locator(":focus b").textContent(), "Herb");
    });
});

test("animations run at twenty ticks a second, and fade when they interpolate", (t) => {
    const strip = tga(16, 32, (x, y) => (y < 16 ? red : blue));
    const path = preview(t, {
        "pack/blink.tga": strip,
        "pack/blink.tga.mcmeta": { animation: { frames: [{ index: 0, time: 10 }, { index: 1, time: 30 }] } },
        "pack/fade.tga": strip,
        "pack/fade.tga.mcmeta": { animation: { frametime: 20, interpolate: true } },
    }, "-p", "pack");
    return visit(browser, path, async (page) => {
        await page.clock.install({ time: 0 });
        await page.clock.pauseAt(60_000);
        await page.reload();
        const [blink, fade] = ["blink", "fade"].map((name) => page.getByRole("img", { name }));
        assert.deepEqual(await firstTexel(blink), red);
        await page.clock.runFor(480);
        assert.deepEqual(await firstTexel(blink), red);
        await page.clock.runFor(50);
        assert.deepEqual(await firstTexel(blink), blue);
        const [r, , b] = await firstTexel(fade);
        assert.ok(Math.abs(r - 128) <= 2 && Math.abs(b - 128) <= 2, `half way, the fade has ${r} and ${b}`);
        await page.clock.runFor(1500);
        assert.deepEqual(await firstTexel(blink), red);
        await page.getByRole("button", { name: "Pause" }).dispatchEvent("click");
        await page.clock.runFor(1000);
        assert.deepEqual(await firstTexel(blink), red);
    });
});

// One bar, a texel wide. Level 1 has it two wide at the cutoff, which a blend with level 0 cuts back to one.
for (const [filter, columns] of [["nearest-mipmap-nearest", 8], ["nearest-mipmap-linear", 16]]) {
    test(`the mip view shows what ${filter} draws`, (t) => {
        const bar = tga(16, 16, (x) => [255, 255, 255, x === 0 ? 255 : 0]);
        const path = preview(t, { "pack/bar.tga": bar }, "-p", "pack", "--filter", filter);
        return visit(browser, path, async (page) => {
            const dialog = await openTexture(page, "bar");
            const bytes = await painted(dialog.getByRole("img", { name: "level 1, alpha-tested" }));
            assert.deepEqual(bytes, texels(columns, columns, (x) => Array(4).fill(x === 0 ? 255 : 0)));
            assert.match(await dialog.textContent(), new RegExp(`what ${filter} draws`));
        });
    });
}

test("the alpha test, material maps and gutters show what was baked", (t) => {
    const path = preview(t, {
        "pack/mist.tga": tga(16, 16, (x) => [255, 255, 255, x < 4 ? 128 : 127]),
        "pack/ramp.tga": tga(16, 16, ramp),
        "pack/ramp_s.tga": flat([200, 30, 90, 0]),
    }, "-p", "pack", "--maps", "--layout", "grid", "--edge", "wrap");
    return visit(browser, path, async (page) => {
        const mist = await openTexture(page, "mist");
        assert.deepEqual(await painted(mist.getByRole("img", { name: "level 0, alpha-tested" })),
            texels(16, 16, (x) => Array(4).fill(x < 4 ? 255 : 0)));
        assert.match(await mist.locator(".mip").first().textContent(), /25% drawn/);

        const dialog = await openTexture(page, "ramp");
        assert.deepEqual(await firstTexel(dialog.getByRole("img", { name: "Specular map" })), [200, 30, 90, 255]);
        assert.deepEqual(await firstTexel(dialog.getByRole("img", { name: "Smoothness" })), [200, 200, 200, 255]);
        assert.deepEqual(await firstTexel(dialog.getByRole("img", { name: "Emission" })), [0, 0, 0, 255]);

        await page.keyboard.press("Escape");
        await openView(page, "Pages");
        const { columns } = JSON.parse(readFileSync(path.replace(/html$/, "json"))).layout;
        const bytes = await painted(page.locator(".board canvas"));
        const corner = 4 * 20 * (Math.floor(2 / columns) * 20 * columns + (2 % columns));
        assert.deepEqual([...bytes.subarray(corner, corner + 4)], ramp(14, 14));
        await page.locator(".board").press("ArrowRight");
        await page.keyboard.press("Enter");
        await page.getByRole("dialog", { name: "mist" }).waitFor();
    });
});

for (const flags of [["--encoding", "bc7", "--zstd", "3"], ["--encoding", "bc3"], ["--image", "png"]]) {
    test(`a bake with ${flags.join(" ")} is shown upright`, (t) => {
        const halves = (x, y) => (y < 8 ? [255, 255, 255, 255] : [0, 0, 0, 255]);
        const path = preview(t, { "pack/halves.tga": tga(16, 16, halves) }, "-p", "pack", ...flags);
        return visit(browser, path, async (page) => {
            assert.deepEqual(await painted(page.getByRole("img", { name: "halves" })), texels(16, 16, halves));
        });
    });
}

test("3,000 textures come at a smaller level, a few cards at a time, and fit a phone", (t) => {
    const color = (index) => [index & 255, index >> 8, 9, 255];
    const files = Array.from({ length: 3000 }, (_, index) => [`pack/t${index}.tga`, flat(color(index), 4)]);
    const path = preview(t, Object.fromEntries(files), "-p", "pack", "--layout", "grid", "--tile-size", "48");
    return visit(browser, path, async (page) => {
        const atFirst = await page.locator(".card").count();
        assert.ok(atFirst < 500);
        await page.locator(".card").last().focus();
        await page.locator(".card").nth(atFirst).waitFor();
        await page.getByRole("searchbox").fill("t999");
        assert.deepEqual(await firstTexel(page.locator(".card canvas")), color(999));
        for (const view of ["Pages", "Memory", "Textures"]) {
            await openView(page, view);
            assert.equal(await page.locator("html").evaluate((all) => all.scrollWidth - all.clientWidth), 0);
        }
        assert.match(await (await openTexture(page, "t999")).locator(".note").textContent(), /48×48 tiles at 24×24/);
    }, { viewport: { width: 360, height: 700 } });
});

test("a bake too large for the page, with no smaller level, is thinned out", (t) => {
    const quarters = (x, y) => (x < 1 === y < 1 ? red : blue);
    const path = preview(t, { "pack/big.tga": tga(2, 2, quarters) }, "-p", "pack", "--tile-size", "2048x1600",
        "--levels", "1");
    return visit(browser, path, async (page) => {
        const canvas = (await openTexture(page, "big")).locator(".hero canvas");
        assert.match(await page.locator(".note").textContent(), /2048×1600 tiles at 1024×800/);
        const across = (element) => [...element.getContext("2d").getImageData(511, 400, 2, 1).data];
        await until(() => canvas.evaluate((element) => element.width > 1));
        assert.deepEqual(await canvas.evaluate(across), [...blue, ...red]);
    });
});

test("the diff page puts before beside after", (t) => {
    const folder = workspace(t, {
        "old.mccpp": '1: name "Rock", texture.all stone, texture.top same\n2: name "Gone", texture.all gone',
        "new.mccpp": '1: name "<img src=x>", texture.all stone, texture.top same\n3: name "New", texture.all fresh',
        "base/stone.tga": flat(red), "base/same.tga": flat(green), "base/gone.tga": flat(blue),
        "over/stone.tga": tga(16, 16, (x) => (x === 0 ? red : blue)), "over/fresh.tga": flat(blue),
    });
    folder.run("bake", "old.mccpp", "-p", "base", "-o", "old");
    folder.run("bake", "new.mccpp", "-p", "base", "-p", "over", "-o", "new");
    assert.throws(() => folder.run("diff", "old.atlas", "new.atlas", "--html", "diff.html"), { status: 1 });
    return visit(browser, folder.path("diff.html"), async (page) => {
        const titles = async () => (await page.locator(".pair h2").allTextContents()).sort();
        assert.deepEqual(await titles(), ["freshadded", "goneremoved", "stonechanged"]);
        assert.match(await page.locator("#verdict").textContent(), /All meshes must be rebuilt/);
        const canvases = await page.locator(".pair", { hasText: "stone" }).locator("canvas").all();
        const [was, is, difference] = await Promise.all(canvases.map(painted));
        assert.deepEqual([[...was.subarray(4, 8)], [...is.subarray(4, 8)]], [red, blue]);
        assert.deepEqual([difference[0], difference[4]], [0, 255]);
        await openView(page, "Blocks");
        assert.deepEqual(await titles(), ["1 · <img src=x>changed", "2 · Goneremoved", "3 · Newadded"]);
        await openView(page, "Atlas");
    });
});

test("preview needs a name for its page, and overwrites no part of the bake", (t) => {
    const folder = workspace(t, { "pack/r.tga": flat(red) });
    folder.run("bake", "-p", "pack", "-o", "a");
    assert.throws(() => folder.run("preview", "a.atlas"), { status: 2, stderr: /add -o/ });
    assert.throws(() => folder.run("preview", "a.atlas", "-o", "a.ktx2"), { stderr: /would-overwrite/ });
    assert.throws(() => folder.run("preview", "none.atlas", "-o", "a.html"), { stderr: /bad-manifest/ });
    folder.run("preview", "a.atlas", "-o", "binary.html");
    folder.run("preview", "a.json", "-o", "json.html");
    assert.deepEqual(readFileSync(folder.path("binary.html")), readFileSync(folder.path("json.html")));
});
