// The page as someone keeps it open while painting: it follows the bake, and never loses their place.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { cardNames, firstTexel, isShown, launch, openTexture, openView, painted, until, visit } from "./browser.js";
import { flat, root, texels, tga, workspace } from "./support.js";

const browser = await launch();
after(() => browser.close());

const [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
const ramp = (x, y) => [8 * x, 8 * y, 77, 255];
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`pack/t${n}.tga`, flat(red, 4)]));

function preview(t, files, ...flags) {
    const folder = workspace(t, files);
    folder.run("bake", ...flags, "-o", "a", "--preview");
    return folder.path("a.html");
}

function diffPage(folder) {
    assert.throws(() => folder.run("diff", "old.atlas", "new.atlas", "--html", "diff.html"), { status: 1 });
    return folder.path("diff.html");
}

test("under --watch the page follows saves, shows failures, and keeps its view", async (t) => {
    const config = { packs: ["pack"], output: "out/a #1" };
    const folder = workspace(t, { "pack/stone.tga": flat(red), "pack/dirt.tga": flat(red), "atlasbake.json": config });
    folder.start("bake", "--preview", "--watch");
    await until(() => existsSync(folder.path("out/a #1.live.js")));
    await visit(browser, folder.path("out/a #1.html"), async (page) => {
        await page.getByRole("searchbox").fill("sto");
        await page.locator(".card").click();
        const shows = (color) => until(async () => {
            return String(await firstTexel(page.locator(".hero canvas")).catch(() => "reloading")) === String(color);
        });
        for (const color of [green, red, green]) {
            writeFileSync(folder.path("pack/stone.tga"), flat(color));
            await shows(color);
        }

        writeFileSync(folder.path("pack/<img src=x>.tga"), "no image");
        await page.getByRole("alert").getByText("pack/<img src=x>.tga").waitFor();
        await shows(green);
        writeFileSync(folder.path("atlasbake.json"), "{");
        await page.getByRole("alert").getByText("bad-config").waitFor();
        writeFileSync(folder.path("pack/<img src=x>.tga"), flat(blue));
        writeFileSync(folder.path("atlasbake.json"), JSON.stringify(config));
        await page.locator("nav a", { hasText: "Textures3" }).waitFor();
        assert.ok(await page.getByRole("alert").isHidden());

        await page.getByRole("button", { name: "Close" }).click();
        await page.waitForURL(/#view=Textures&search=sto$/);
        assert.deepEqual(await cardNames(page), ["stone"]);
    }, { live: true });

    copyFileSync(folder.path("out/a #1.html"), folder.path("sent.html"));
    const page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(folder.path("sent.html")).href);
    assert.deepEqual(await firstTexel(page.getByRole("img", { name: "stone" })), green);
    await page.close();
});

test("a reload and a shared address give the same view", (t) => {
    const path = preview(t, { ...many(900), "pack/t1fern.tga": flat([0, 99, 0, 0], 4) }, "-p", "pack");
    return visit(browser, path, async (page) => {
        await page.getByRole("searchbox").fill("t");
        await page.getByLabel("Show").selectOption("opaque");
        await page.getByRole("button", { name: "Dark" }).click();
        await until(() => page.evaluate(() => (scrollTo(0, 6000), scrollY === 6000)));
        await until(() => page.evaluate(() => history.state.scrolls[0][1] === 6000)); // once the scrolling rests
        await page.reload();
        await until(() => page.evaluate(() => scrollY === 6000));

        const other = await browser.newPage();
        await other.goto(page.url());
        for (const one of [page, other]) {
            assert.equal(await one.getByRole("status").textContent(), "900 of 901 textures");
            assert.equal(await one.getByRole("searchbox").inputValue(), "t");
            assert.equal(await one.evaluate(() => document.documentElement.style.colorScheme), "dark");
        }
        await other.close();
        await openView(page, "Memory");
        await page.reload();
        await page.getByText("of GPU memory").waitFor();
    });
});

const village = {
    "blocks.mccpp": '1: name "Rock", texture.all stone, texture.top moss\n2: name "Bare", texture.top stone',
    "base/stone.tga": flat(red), "base/unknown.tga": flat(blue), "faithful/green_carpet.tga": flat(green),
    "atlasbake.json": { definitions: "blocks.mccpp", packs: ["base", "faithful"], aliases: { moss: "green_carpet" } },
};

test("Back retraces, and Close ends at the list", (t) => visit(browser, preview(t, village), async (page) => {
    await openView(page, "Memory");
    await openView(page, "Blocks");
    await page.locator(".card").first().click();
    await page.locator("dialog .card", { hasText: "moss" }).click();
    await isShown(page, "moss");
    await page.goBack();
    await isShown(page, "Rock");
    await page.goForward();
    await isShown(page, "moss");
    await page.getByRole("dialog").getByRole("button", { name: "Pause" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Play" }).waitFor();
    await page.getByRole("button", { name: "Close" }).click();
    await page.waitForURL(/#view=Blocks/);
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.equal(await page.locator(":focus b").textContent(), "Rock");
    await page.goBack();
    await page.getByText("of GPU memory").waitFor();
    assert.ok(await page.getByRole("dialog").isHidden());
}));

test("a block's warning marks it and leads to it, and its faces name their packs", (t) => {
    return visit(browser, preview(t, village), async (page) => {
        assert.deepEqual(await page.locator(".card:has(.mark) b").allTextContents(), ["Bare"]);
        await page.locator(".card").first().click();
        assert.deepEqual((await page.locator("dialog .card small").allTextContents()).slice(1, 3),
            ["west · base", "top · faithful"]);
        await page.keyboard.press("Escape");
        await page.getByRole("dialog").waitFor({ state: "hidden" });
        await openView(page, "Warnings");
        await page.getByRole("link", { name: "Open block Bare" }).click();
        assert.match(await page.getByRole("dialog", { name: "Bare" }).textContent(), /unset-face/);
    });
});

test("search finds file, alias and pack names", (t) => visit(browser, preview(t, village), async (page) => {
    for (const [view, found] of [["Blocks", "Rock"], ["Textures", "moss"]]) {
        await openView(page, view);
        for (const words of ["carpet.tga", "GREEN", "faithful"]) {
            await page.getByRole("searchbox").fill(words);
            assert.deepEqual(await cardNames(page), [found]);
        }
    }
}));

test("blocks are drawn from their quads, by state, and turn", (t) => {
    const path = preview(t, {}, "--config", join(root, "examples/game/atlasbake.json"));
    return visit(browser, path, async (page) => {
        await page.locator(".card", { hasText: "fence" }).click();
        const canvas = page.locator(".hero canvas");
        const area = async () => (await painted(canvas)).filter((byte, index) => index % 4 === 3 && byte).length;
        const post = await area();
        const setSides = async (value) => {
            for (const side of ["east", "south", "west", "north"]) await page.getByLabel(side).selectOption(value);
        };
        await setSides("true");
        const joined = await area();
        await setSides("false");
        assert.ok(post < 0.7 * joined, `${post} of ${joined}`);

        for (let step = 0; step < 3; ++step) await canvas.press("ArrowRight");
        for (let step = 0; step < 4; ++step) await canvas.press("ArrowDown");
        // From above, the post is 4 texels square, and a block is 512 / 1.75 pixels.
        assert.ok(Math.abs(Math.sqrt(await area()) - 512 / 1.75 / 4) < 1.5);
        const turned = await painted(canvas);
        await page.reload();
        assert.deepEqual(await painted(canvas), turned);

        const stone = await openTexture(page, "stone");
        assert.equal(await stone.locator("section", { hasText: "Variants" }).locator(".card").count(), 3);
        assert.match(await (await openTexture(page, "dirt^grass_edge")).locator("dl").textContent(), /Recipe.*Part/);
    });
});

test("a texture is shown tiled and far away", (t) => {
    const bars = tga(16, 16, (x, y) => [0, 200, 0, (x + y) % 4 === 0 ? 255 : 0]);
    const path = preview(t, { "pack/ramp.tga": tga(16, 16, ramp), "pack/bars.tga": bars }, "-p", "pack");
    return visit(browser, path, async (page) => {
        const tiled = (await openTexture(page, "ramp")).getByRole("img", { name: "tiled" });
        assert.deepEqual(await painted(tiled), texels(48, 48, (x, y) => ramp(x % 16, y % 16)));
        const far = await painted((await openTexture(page, "bars")).getByRole("img", { name: "far view" }));
        const drawn = (rows) => rows.filter((byte, index) => index % 4 === 3 && byte).length / (rows.length / 4);
        for (const band of [far.subarray(4 * 384 * 20, 4 * 384 * 60), far.subarray(-4 * 384 * 40)]) {
            assert.ok(drawn(band) > 0.15 && drawn(band) < 0.45, `${drawn(band)} is drawn`);
        }
    });
});

test("Pages keeps its place when zoomed, and tells each level's gutter", (t) => {
    const path = preview(t, many(60), "-p", "pack", "--layout", "grid", "--tile-size", "32", "--dedupe", "names");
    return visit(browser, path, async (page) => {
        await openView(page, "Pages");
        await page.getByLabel("Zoom").selectOption("4×");
        await page.locator(".viewport").evaluate((box) => box.scrollTo(300, 900));
        const middle = () => page.locator(".viewport").evaluate((box) =>
            ((box.scrollTop + box.clientHeight / 2) / box.scrollHeight).toFixed(2));
        const before = await middle();
        await page.getByLabel("Zoom").selectOption("8×");
        assert.equal(await middle(), before);
        assert.match(await page.locator(".hint").textContent(), /gutter of 4 px/);
        await page.getByLabel("Level").selectOption("2 (8×8)");
        assert.match(await page.locator(".hint").textContent(), /gutter of 1 px/);
        assert.equal(await middle(), before);
    });
});

test("packed textures are shown at their own sizes and places, also on a phone", (t) => {
    const files = { "pack/odd.tga": tga(21, 5, ramp), "pack/a.tga": flat(red), "pack/b.tga": flat(blue, 64) };
    const path = preview(t, files, "-p", "pack", "--layout", "packed");
    const { rects, textures, layout } = JSON.parse(readFileSync(path.replace(/html$/, "json")));
    return visit(browser, path, async (page) => {
        assert.ok(await page.locator("nav small").first().isVisible());
        const dialog = await openTexture(page, "odd");
        assert.deepEqual(await painted(dialog.locator(".hero canvas")), texels(21, 5, ramp));
        assert.ok(await dialog.evaluate((element) => element.scrollWidth <= element.clientWidth));
        await page.keyboard.press("Escape");
        await openView(page, "Pages");
        const { x, y } = rects[textures.find(({ name }) => name === "odd").tile];
        const at = 4 * ((y + 4) * layout.pageWidth + x + 20);
        assert.deepEqual([...(await painted(page.locator(".board canvas"))).subarray(at, at + 4)], ramp(20, 4));
    }, { viewport: { width: 360, height: 700 } });
});

test("the diff page tells of moved textures and of meshes", (t) => {
    const folder = workspace(t, { "base/m.tga": flat(red), "more/a.tga": flat(blue) });
    folder.run("bake", "-p", "base", "-o", "old");
    folder.run("bake", "-p", "base", "-p", "more", "-o", "new");
    return visit(browser, diffPage(folder), async (page) => {
        assert.equal(await page.locator("#summary").textContent(), "Textures: 1 added, 1 moved.");
        assert.equal(await page.locator("header > :first-child").textContent(), "All meshes must be rebuilt.");
        assert.match(await page.locator(".pair", { hasText: "moved" }).textContent(), /id: 1 → 2/);
    });
});

test("the diff page shows a changed normal map, and no other", (t) => {
    const folder = workspace(t, { "base/m.tga": flat(red), "base/m_n.tga": flat(green), "over/m_n.tga": flat(blue) });
    folder.run("bake", "-p", "base", "--maps", "-o", "old");
    folder.run("bake", "-p", "base", "-p", "over", "--maps", "-o", "new");
    return visit(browser, diffPage(folder), async (page) => {
        assert.equal(await page.locator(".sides").count(), 2);
        const map = (side) => page.locator("figure", { hasText: `${side}: normal` }).locator("canvas");
        assert.deepEqual([await firstTexel(map("Before")), await firstTexel(map("After"))], [green, blue]);
    });
});

test("items are listed and searched as blocks are, and link to their textures", async (t) => {
    await visit(browser, preview(t, {}, "-p", join(root, "tests/frozen/v1-world/pack"), "--items"), async (page) => {
        await page.getByRole("searchbox").fill("grass_block");
        const grass = await painted(page.locator(".card canvas"));
        assert.ok(grass.some((value, at) => at % 4 === 1 && value > 80 && grass[at - 1] < 10), "the map's green");
        await page.getByRole("searchbox").fill("");
        await openView(page, "Items");
        assert.deepEqual(await cardNames(page), ["m:wand", "minecraft:stone"]);
        await page.getByRole("searchbox").fill("wand.png");
        await page.locator(".card").click();
        await isShown(page, "m:wand");
        const wand = await painted(page.locator(".hero canvas")), side = Math.sqrt(wand.length / 4);
        assert.deepEqual([...wand.subarray(4 * (0.375 * side) * (side + 1)).subarray(0, 4)], [90, 60, 20, 255]);
        await page.getByRole("dialog").locator(".card").click();
        await isShown(page, "m:item/wand");
        assert.deepEqual(await cardNames(page.getByRole("dialog")), ["m:wand"]);
    });
});
