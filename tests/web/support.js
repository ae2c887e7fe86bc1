// Running the baker, and making inputs for it with none of its code.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const baker = resolve(process.env.ATLASBAKE_BUILD ?? join(root, "build"), "atlasbake");
/** The start of a command that bakes the example game. */
export const GAME = ["bake", "--config", join(root, "examples/game/atlasbake.json")];
/** Each has a layout, an encoding, and the mean error of a channel that the encoding may bring to that game. */
export const ENCODING_CASES = [["layers", "rgba8", 0], ["packed", "rgba8", 0], ["layers", "bc7", 3], ["grid", "bc3", 4],
    ["packed", "astc", 3]];

export const sharedData = resolve(process.env.ATLASBAKE_SHARED ?? join(root, "../shared"), "data");
/** Options for a test of the real packs. In CI it runs, and so fails, without them. */
export const needsShared = {
    skip: !existsSync(sharedData) && !process.env.CI && "there is no shared folder beside the checkout",
};

/** A folder that lasts as long as the test. Files hold text, bytes, or an object to write as JSON. */
export function workspace(t, files = {}) {
    const folder = mkdtempSync(join(tmpdir(), "atlasbake-"));
    const children = [];
    t.after(() => {
        for (const child of children) child.kill("SIGKILL");
        rmSync(folder, { recursive: true, maxRetries: 3 });
    });
    for (const [name, content] of Object.entries(files)) {
        const isRaw = typeof content === "string" || Buffer.isBuffer(content);
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
    }
    return {
        path: (name) => join(folder, name),
        /** Leaves the baker running until the test ends, and returns its process. */
        start(...words) {
            const child = spawn(baker, words, { cwd: folder, stdio: "ignore" });
            children.push(child);
            return child;
        },
        /** Throws unless the baker exits with 0. */
        run: (...words) => execFileSync(baker, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
    };
}

/** RGBA bytes from the top row down, where `color(x, y)` gives each texel. */
export function texels(width, height, color) {
    const bytes = Buffer.alloc(4 * width * height);
    for (let i = 0; i < width * height; ++i) bytes.set(color(i % width, Math.floor(i / width)), 4 * i);
    return bytes;
}

export function tga(width, height, color) {
    const header = Buffer.alloc(18);
    header[2] = 2; // uncompressed
    header.writeUInt16LE(width, 12);
    header.writeUInt16LE(height, 14);
    header.set([32, 0x28], 16); // 8 bits of alpha, top row first
    const bgra = texels(width, height, (x, y) => {
        const [r, g, b, a] = color(x, y);
        return [b, g, r, a];
    });
    return Buffer.concat([header, bgra]);
}

export function flat(color, side = 16) {
    return tga(side, side, () => color);
}
