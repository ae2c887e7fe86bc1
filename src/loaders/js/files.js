// Reads a bake's files from a URL, a path or memory, and defines the package's error.
/** @import { Bytes, Code, Source } from "./types.js" */
/** @typedef {{label: string, data: Uint8Array}} File */

export class AtlasbakeError extends Error {
    /** @param {Code} code @param {string} message */
    constructor(code, message) {
        super(message);
        this.name = "AtlasbakeError";
        this.code = code;
    }
}

/** @param {Code} code @param {string} label names the file @param {string} cause ends with the cure */
export const failure = (code, label, cause) => new AtlasbakeError(code, `${label}: ${cause}`);

/** @param {Source} source */
const isAddress = (source) => typeof source === "string" || source instanceof URL;
/** @param {Source} source */
const isBytes = (source) => source instanceof ArrayBuffer || ArrayBuffer.isView(source);

/** @param {Bytes} data @returns {Uint8Array} */
export function bytesOf(data) {
    return ArrayBuffer.isView(data)
        ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
        : new Uint8Array(data);
}

/** @param {Uint8Array} data */
export const viewOf = (data) => new DataView(data.buffer, data.byteOffset, data.byteLength);

/** Turns each byte into a character, so that magic numbers compare as text. @param {Uint8Array} data */
export const latin1Text = (data) => Array.from(data, (byte) => String.fromCharCode(byte)).join("");

/** @param {Source} source */
export function labelOf(source) {
    return isAddress(source) ? String(source) : isBytes(source) ? "the manifest in memory" : Object.keys(source)[0];
}

/** The name is a variable so that bundlers do not try to include the module. @param {string} name */
const nodeModule = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);

/** @param {string | URL} address @returns {Promise<URL>} */
async function urlOf(address) {
    const base = globalThis.document?.baseURI ?? globalThis.location?.href;
    const isPath = !base && typeof address === "string" && !/^(https?|file|data|blob):/.test(address);
    return isPath ? (await nodeModule("url")).pathToFileURL(address) : new URL(address, base);
}

/** @param {string | URL} manifest @param {string} [beside] @returns {Promise<File>} */
async function read(manifest, beside) {
    const label = beside ? String(manifest).replace(/[^/\\]*$/, () => beside) : String(manifest);
    try {
        const url = beside ? new URL(encodeURIComponent(beside), await urlOf(manifest)) : await urlOf(manifest);
        if (url.protocol === "file:" && !globalThis.location) {
            return { label, data: bytesOf(await (await nodeModule("fs/promises")).readFile(url)) };
        }
        const response = await fetch(url);
        if (!response.ok) throw new Error(`HTTP status ${response.status}`);
        return { label, data: bytesOf(await response.arrayBuffer()) };
    } catch (error) {
        const cause = /** @type {Error} */ (error).message;
        throw failure("cannot_read", label, `${cause}; check the address, or bake it first`);
    }
}

/** @param {Source} source @returns {Promise<File>} */
export async function manifestFile(source) {
    if (isAddress(source)) return read(source);
    return { label: labelOf(source), data: bytesOf(isBytes(source) ? source : Object.values(source)[0]).slice() };
}

/** @param {Source} source @param {string} name @returns {Promise<File>} */
export async function imageFile(source, name) {
    if (!name || /[/\\\0]/.test(name)) {
        const cause = `the manifest names an image outside its own folder, '${name}'; bake it again`;
        throw new AtlasbakeError("malformed", cause);
    }
    if (isAddress(source)) return read(source, name);
    if (isBytes(source) || !Object.hasOwn(source, name)) {
        throw failure("cannot_read", name, "not among the files in memory; add it under this name");
    }
    return { label: name, data: bytesOf(source[name]) };
}
