// Opens pages from disk in the system's Chromium, or the one that $CHROMIUM names, or the Firefox that $FIREFOX names.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export function launch(...args) {
    // This channel speaks WebDriver BiDi, which a stock Firefox understands.
    if (process.env.FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
    return chromium.launch({ args, executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** Runs `use` on the page, and then fails if it logged an error or asked for anything but itself or its news. */
export async function visit(browser, path, use, options = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    const address = pathToFileURL(path).href;
    const complaints = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => {
        const isOwn = request.url() === address || (options.live && request.url().includes(".live.js?"));
        if (!isOwn) complaints.push(`requested ${request.url()}`);
    });
    try {
        await page.goto(address);
        await page.waitForSelector("main:not([aria-busy])");
        await use(page);
    } finally {
        await page.close();
        assert.deepEqual(complaints, []);
    }
}

/** Polls from outside the page, whose content policy forbids the eval that waitForFunction needs. */
export async function until(holds) {
    for (const deadline = Date.now() + 30_000; !(await holds()); await setTimeout(20)) {
        assert.ok(Date.now() < deadline, `gave up waiting for ${holds}`);
    }
}

/** A canvas's RGBA bytes, once it has been painted. */
export async function painted(canvas) {
    await until(() => canvas.evaluate((element) => (element.scrollIntoView({ block: "nearest" }), element.width > 1)));
    const read = (element) => element.getContext("2d").getImageData(0, 0, element.width, element.height).data.join();
    return Buffer.from((await canvas.evaluate(read)).split(",").map(Number));
}

export const firstTexel = async (canvas) => [...(await painted(canvas)).subarray(0, 4)];
export const cardNames = (scope) => scope.locator(".card b").allTextContents();
export const isShown = (page, name) => page.getByRole("dialog", { name, exact: true }).waitFor();

export async function openView(page, name) {
    await page.locator("nav a", { hasText: name }).click();
    await page.locator("nav a[aria-current=page]", { hasText: name }).waitFor();
}

export async function openTexture(page, name) {
    await page.evaluate((hash) => (location.hash = hash), new URLSearchParams({ texture: name }).toString());
    const dialog = page.getByRole("dialog", { name, exact: true });
    await dialog.waitFor();
    return dialog;
}
