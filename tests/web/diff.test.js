// The diff page as a reviewer reads it.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch, openView, painted, visit } from "./browser.js";
import { flat, workspace } from "./support.js";

const browser = await launch();
after(() => browser.close());

const [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
const titles = (page) => page.locator(".pair h2").allTextContents();
const pictures = async (page) => Promise.all((await page.locator(".pair canvas").all()).map(painted));
const covered = (bytes) => bytes.filter((byte, index) => index % 4 === 3 && byte > 0).length;

function review(t, files, [old, now], use) {
    const folder = workspace(t, files);
    folder.run("bake", ...old.split(" "), "-o", "old");
    folder.run("bake", ...now.split(" "), "-o", "new");
    assert.throws(() => folder.run("diff", "old.atlas", "new.atlas", "--html", "diff.html"), { status: 1 });
    return visit(browser, folder.path("diff.html"), use);
}

const cube = { parent: "block/cube_all", textures: { all: "m:block/a" } };
const mod = {
    "mod/assets/m/blockstates/lamp.json":
        { variants: { "lit=false": { model: "m:block/off" }, "lit=true": { model: "m:block/on" } } },
    "mod/assets/m/models/block/off.json": cube,
    "mod/assets/m/models/block/on.json": cube,
    "mod/assets/m/models/item/gem.json": { parent: "item/generated", textures: { layer0: "m:item/gem" } },
    "mod/assets/m/textures/block/a.png": flat(red),
    "mod/assets/m/textures/item/gem.png": flat(red),
};
const withAndWithoutEdit = ["-p mod --items", "-p mod -p edit --items"];

test("a change of shape alone opens on the block, in the state that changed, under the verdict", (t) => {
    const slab = { parent: "block/slab", textures: { bottom: "m:block/a", top: "m:block/a", side: "m:block/a" } };
    return review(t, { ...mod, "edit/assets/m/models/block/on.json": slab }, withAndWithoutEdit, async (page) => {
        assert.deepEqual(await titles(page), ["1 · m:lampchanged"]);
        assert.match(await page.locator(".pair li").textContent(), /16x8x16 instead of 16x16x16 where 'lit=true'/);
        const [was, is] = (await pictures(page)).map(covered);
        assert.ok(is > 0.5 * was && is < 0.8 * was, `${was} pixels became ${is}`);
        const [verdict, heading] = await Promise.all(["#verdict", "h1"].map((one) => page.locator(one).boundingBox()));
        assert.ok(verdict.y < heading.y);
        assert.match(await page.locator("#verdict").textContent(), /shape of 1 block changed.*Other meshes stay valid/);
    });
});

test("a repainted item is shown before and after", (t) =>
    review(t, { ...mod, "edit/assets/m/textures/item/gem.png": flat(blue) }, withAndWithoutEdit, async (page) => {
        await openView(page, "Items");
        assert.deepEqual(await titles(page), ["m:gemchanged"]);
        const middle = (bytes) => [...bytes.subarray(bytes.length / 2 + 40, bytes.length / 2 + 44)];
        assert.deepEqual((await pictures(page)).map(middle), [red, blue]);
    }));

test("a renumbered block is one block, moved", (t) => {
    const files = { "a.txt": '1 rock "Rock" cube a', "b.txt": '7 rock "Rock" cube a', "pack/a.tga": flat(red) };
    return review(t, files, ["a.txt -p pack", "b.txt -p pack"], async (page) => {
        assert.deepEqual(await titles(page), ["7 · Rockmoved"]);
        assert.equal(await page.locator(".pair li").textContent(), "id: 1 → 7");
        assert.equal((await pictures(page)).length, 2);
        assert.equal(await page.locator("#verdict").textContent(), "Meshes stay valid.");
    });
});

test("what both moved and changed is counted and listed as each", (t) => {
    const files = { "base/m.tga": flat(red), "base/n.tga": flat(blue) };
    const edits = { "edit/a.tga": flat([1, 2, 3, 255]), "edit/m.tga": flat([4, 5, 6, 255]) };
    return review(t, { ...files, ...edits }, ["-p base", "-p base -p edit"], async (page) => {
        assert.equal(await page.locator("#summary").textContent(), "Textures: 1 changed, 1 added, 2 moved.");
        await page.getByLabel("Show").selectOption({ label: "moved" });
        assert.deepEqual(await titles(page), ["mchangedmoved", "nmoved"]);
        assert.equal(await page.getByRole("status").textContent(), "2 textures");
    });
});
