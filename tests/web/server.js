// Serves the checkout to one page, with a workspace's folder as /out. No socket is opened.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { root } from "./support.js";

export const ENGINE = "/tests/web/engine.html";

/** Runs `use` on the page at `path`, and then fails if it threw or logged an error. */
export async function serve(browser, work, path, use) {
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    await page.route("**", (route) => {
        const asked = decodeURIComponent(new URL(route.request().url()).pathname);
        const file = asked.startsWith("/out/") ? work.path(asked) : join(root, asked);
        return route.fulfill(existsSync(file) ? { path: file } : { status: 404 });
    });
    try {
        await page.goto(`https://atlasbake.test${path}`);
        return await use(page);
    } finally {
        await page.close();
        assert.deepEqual(complaints, []);
    }
}
