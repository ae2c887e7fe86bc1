// The page says what it shows, and keeps the reader's place, also while a bake is watching.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { cardNames, isShown, launch, openView, until, visit } from "./browser.js";
import { flat, workspace } from "./support.js";

const browser = await launch();
after(() => browser.close());

const [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
const isShut = (page) => until(() => !/block=|texture=/.test(page.url()));
const goTo = (page, hash) => page.evaluate((to) => (location.hash = to), hash);
const hasFocus = (page, selector) => page.locator(`${selector}:focus`).waitFor();

const longName = "waxed_weathered_cut_copper_staircase_landing";
const cubeOf = (texture) => ({ parent: "block/cube_all", textures: { all: `m:block/${texture}` } });
const plainBlock = (name, model = "off") =>
    ({ [`mod/assets/m/blockstates/${name}.json`]: { variants: { "": { model: `m:block/${model}` } } } });
const mod = {
    ...Object.assign({}, ...["cobblestone", "stone", "stone_wall", longName].map((name) => plainBlock(name))),
    "mod/assets/minecraft/blockstates/air.json": { variants: { "": { model: "m:block/void" } } },
    "mod/assets/m/blockstates/lamp.json":
        { variants: { "lit=false": { model: "m:block/off" }, "lit=true": { model: "m:block/on" } } },
    "mod/assets/m/models/block/off.json": cubeOf("dark"),
    "mod/assets/m/models/block/on.json": cubeOf("glow"),
    "mod/assets/m/models/block/void.json": {},
    "mod/assets/m/textures/block/dark.png": flat(blue),
    "mod/assets/m/textures/block/glow.png": flat(red),
};

function browse(t, use, files = mod, flags = "-p mod --models") {
    const folder = workspace(t, files);
    folder.run("bake", ...flags.split(" "), "-o", "a", "--preview");
    return visit(browser, folder.path("a.html"), use);
}

async function watch(folder) {
    const watcher = folder.start("bake", "-p", "mod", "--models", "-o", "a", "--preview", "--watch");
    await until(() => existsSync(folder.path("a.live.js")));
    return watcher;
}

test("the faces and the model follow the state", (t) => browse(t, async (page) => {
    await page.locator(".card", { hasText: "lamp" }).click();
    const dialog = page.getByRole("dialog");
    assert.deepEqual(await cardNames(dialog), Array(6).fill("m:dark"));
    assert.match(await dialog.locator("dl").textContent(), /m:block\/off/);
    await dialog.getByLabel("lit").selectOption("true");
    assert.deepEqual(await cardNames(dialog), Array(6).fill("m:glow"));
    assert.match(await dialog.locator("dl").textContent(), /Model6 quads/);
}));

test("an empty block and a stand-in say what they are", async (t) => {
    const labels = (page) => page.locator(".card:has(.badge)").locator(".badge, b").allTextContents();
    await browse(t, async (page) => assert.deepEqual(await labels(page), ["draws nothing", "air"]));
    const files = { "a.txt": '1 rock "Rock" cube a\n2 door "Door" hinged a', "p/a.tga": flat(red) };
    await browse(t, async (page) => {
        assert.deepEqual(await labels(page), ["drawn by code", "Door"]);
        await page.locator(".card", { hasText: "Door" }).click();
        assert.match(await page.locator("dialog dl").textContent(), /only stands in/);
    }, files, "a.txt -p p");
});

test("a warning leads somewhere else, or says that it cannot", (t) => {
    const files = {
        "b.mccpp": '1: name "Bare", texture.top stone', "p/stone.tga": flat(red), "p/unknown.tga": flat(blue),
        "atlasbake.json": { definitions: "b.mccpp", packs: ["p"], include: ["nothing/*"] },
    };
    return browse(t, async (page) => {
        await openView(page, "Warnings");
        const ends = await page.locator(".warning > :last-child").allTextContents();
        assert.deepEqual(ends.sort(), ["Open block Bare", "This is about nothing that the page can open."]);
        await page.getByRole("link", { name: "Open block Bare" }).click();
        await isShown(page, "Bare");
        assert.equal(await page.locator("dialog .warning a").count(), 0);
    }, files, "-q");
});

test("a warning about an item's file leads to the item", (t) => {
    const files = { ...mod, "mod/assets/m/models/item/gem.json": { parent: "block/cube_all" } };
    return browse(t, async (page) => {
        await openView(page, "Warnings");
        await page.getByRole("link", { name: "Open item m:gem" }).first().click();
        await isShown(page, "m:gem");
    }, files, "-p mod --items");
});

test("an address that names nothing says so", (t) => browse(t, async (page) => {
    for (const subject of ["block", "texture", "item"]) {
        await goTo(page, `${subject}=<b>gone`);
        await page.getByRole("dialog").getByText(`This bake has no ${subject} <b>gone`).waitFor();
    }
    await goTo(page, "view=Sounds");
    await page.getByText("no tab named “Sounds”").waitFor();
}));

test("long names break between their words", (t) => browse(t, async (page) => {
    await page.setViewportSize({ width: 360, height: 700 });
    await goTo(page, `block=m:${longName}`);
    await page.locator("dialog h2").waitFor();
    const linesOf = (element) => {
        const [lines, range] = [new Map(), document.createRange()];
        for (const text of element.childNodes) {
            for (let at = 0; at < (text.length ?? 0); ++at) {
                range.setStart(text, at);
                range.setEnd(text, at + 1);
                const { top } = [...range.getClientRects()].at(-1);
                lines.set(top, (lines.get(top) ?? "") + text.data[at]);
            }
        }
        return [...lines.values()];
    };
    for (const selector of ["dialog h2", "dialog dd"]) {
        const lines = await page.locator(selector, { hasText: longName }).evaluate(linesOf);
        assert.ok(lines.length > 1 && lines.slice(0, -1).every((line) => /[_:/]$/.test(line)), String(lines));
    }
}));

test("the exact name is found first, and a search stays on its tab", (t) => browse(t, async (page) => {
    await page.getByRole("searchbox").fill("stone");
    assert.deepEqual(await cardNames(page), ["m:stone", "m:stone_wall", "m:cobblestone"]);
    await openView(page, "Textures");
    assert.deepEqual(await cardNames(page), ["m:dark", "m:glow"]);
    await page.evaluate(() => history.back());
    await until(async () => (await page.getByRole("searchbox").inputValue()) === "stone");
}));

test("the pause and the theme outlast Close and Back", (t) => browse(t, async (page) => {
    await page.locator(".card").first().click();
    await page.getByRole("dialog").getByRole("button", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Close" }).click();
    await isShut(page);
    assert.equal(await page.locator("header .pause").textContent(), "Play");
    await openView(page, "Memory");
    await page.getByRole("button", { name: "Dark" }).click();
    await page.evaluate(() => history.back());
    await page.locator(".card").first().waitFor();
    assert.deepEqual(await page.locator("header button").allTextContents(), ["Play", "Light"]);
}));

// Firefox's driver counts no clicks, so the page goes by its clock. The test sets that clock, and load cannot move it.
for (const counted of [true, false]) {
    test(`${counted ? "a" : "an uncounted"} double click leaves a slow panel open`, (t) => browse(t, async (page) => {
        await page.evaluate(() => {
            window.time = performance.now();
            performance.now = () => window.time;
            addEventListener("popstate", () => {
                for (const end = Date.now() + 600; Date.now() < end;);
                window.time += 600;
            }, { once: true });
        });
        const { x, y } = await page.locator(".card").first().boundingBox();
        const click = (clickCount = 1) => page.mouse.click(x + 20, y + 20, { clickCount });
        const pause = () => page.evaluate(() => new Promise(requestAnimationFrame).then(() => (window.time += 600)));
        for (const count of counted ? [2] : [1, 1]) await click(count);
        assert.deepEqual(await page.locator("dialog[open] h2").allTextContents(), ["m:cobblestone"]);
        await click();
        await isShut(page);

        // A click at the same place that comes later is meant for the backdrop.
        await pause();
        await click();
        await isShown(page, "m:cobblestone");
        await pause();
        await click();
        await isShut(page);
    }));
}

test("Back and Close give the focus to the link that was followed", (t) => browse(t, async (page) => {
    await goTo(page, "block=m:lamp");
    await page.locator("dialog .card").nth(2).press("Enter");
    await isShown(page, "m:dark");
    await page.evaluate(() => history.back());
    await hasFocus(page, "dialog .card:nth-child(3)");
    await page.keyboard.press("Escape");
    await hasFocus(page, "main .card[title='m:lamp']");
}));

test("a rebake keeps the search box's cursor, and the open block though its id changes", async (t) => {
    const folder = workspace(t, mod);
    await watch(folder);
    await visit(browser, folder.path("a.html"), async (page) => {
        const addBlock = (name, total) => {
            for (const [path, json] of Object.entries(plainBlock(name))) {
                writeFileSync(folder.path(path), JSON.stringify(json));
            }
            return page.locator("nav a", { hasText: `Blocks${total}` }).waitFor();
        };
        await page.getByRole("searchbox").fill("lmp");
        for (let step = 0; step < 2; ++step) await page.keyboard.press("ArrowLeft");
        await addBlock("acacia", 7);
        await page.keyboard.type("a");
        assert.equal(await page.getByRole("searchbox").inputValue(), "lamp");

        await page.locator(".card").click();
        await page.getByLabel("lit").focus();
        const id = Number(await page.locator("dialog dd").first().textContent());
        await addBlock("birch", 8);
        await isShown(page, "m:lamp");
        assert.equal(Number(await page.locator("dialog dd").first().textContent()), id + 1);
        await hasFocus(page, "dialog select");
        await page.keyboard.press("Escape");
        await hasFocus(page, "main .card");
    }, { live: true });
});

for (const earlier of [false, true]) {
    test(`a watcher that starts on a broken pack shows the error, ${earlier ? "with" : "without"} an earlier bake`,
        async (t) => {
            const folder = workspace(t, mod);
            if (earlier) folder.run("bake", "-p", "mod", "--models", "-o", "a", "--preview");
            const image = folder.path("mod/assets/m/textures/block/glow.png");
            writeFileSync(image, "no image");
            const watcher = await watch(folder);
            await visit(browser, folder.path("a.html"), async (page) => {
                await page.getByRole("alert").getByText("glow.png").waitFor();
                assert.equal(await page.locator(".card").count(), earlier ? 6 : 0);
                const alert = await page.getByRole("alert").boundingBox();
                const list = await page.locator("main").boundingBox();
                assert.ok(alert.y + alert.height <= list.y);
                assert.equal(await page.locator("#live").textContent(), "Auto-reload");

                writeFileSync(image, flat([0, 255, 0, 255]));
                await page.getByRole("alert").waitFor({ state: "hidden" });
                await page.locator(".card").first().waitFor();
                await page.getByText("Auto-reload", { exact: true }).waitFor();
                watcher.kill("SIGINT");
                await once(watcher, "exit");
                await page.getByText("Stopped").waitFor();
                await watch(folder);
                await page.getByText("Auto-reload", { exact: true }).waitFor();
            }, { live: true });
        });
}

test("after its watcher is killed, the page claims only to reload, and does so for the next watcher", async (t) => {
    const folder = workspace(t, mod);
    const watcher = await watch(folder);
    await visit(browser, folder.path("a.html"), async (page) => {
        watcher.kill("SIGKILL");
        await once(watcher, "exit");
        await page.reload();
        await page.locator("#live:not([hidden])").waitFor();
        assert.equal(await page.locator("#live").textContent(), "Auto-reload");
        assert.match(await page.locator("#live").getAttribute("title"), /whether --watch still runs/);
        await page.setViewportSize({ width: 360, height: 700 });
        assert.ok((await page.locator(".title").boundingBox()).width > 100, "the badge squeezes the title");

        writeFileSync(folder.path("mod/assets/m/blockstates/new.json"), JSON.stringify(Object.values(plainBlock())[0]));
        await watch(folder);
        await page.locator("nav a", { hasText: "Blocks7" }).waitFor();
    }, { live: true });
});
