// Fetches the runtime and the packs.

import { site } from "./page.js";

/** A download that brings nothing for this long has failed. */
const STALL_MILLISECONDS = 45_000;

export class DownloadError extends Error {}

/** @type {Map<import("./page.js").SiteFile, number>} */
const received = new Map();
/** Those that have failed once, and so may be wrong in the browser's cache. @type {Set<string>} */
const suspect = new Set();
/** By index. A pack that the game has taken is null. @type {Map<number, Uint8Array | null>} */
const arrived = new Map();
let isDownloading = false;
/** The last pack that the game has waited for, and why that could not be had. */
let awaited = 0;
let failure = "";

/**
 * @param {import("./page.js").SiteFile} file
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(file) {
    const stall = new AbortController();
    const abortLater = () => setTimeout(() => stall.abort(new Error("it stalled")), STALL_MILLISECONDS);
    let timer = abortLater();
    try {
        const cache = suspect.has(file.url) ? "reload" : "default";
        const response = await fetch(file.url, { signal: stall.signal, cache });
        if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
        const [bytes, reader] = [new Uint8Array(file.bytes), response.body.getReader()];
        let length = 0;
        for (let read = await reader.read(); !read.done; read = await reader.read()) {
            if (length + read.value.length <= bytes.length) bytes.set(read.value, length);
            length += read.value.length;
            received.set(file, length);
            clearTimeout(timer);
            timer = abortLater();
        }
        if (length !== file.bytes) throw new Error("it is not the size that it should be");
        return bytes;
    } catch (error) {
        received.delete(file);
        suspect.add(file.url);
        throw new DownloadError(`${file.url.split("?")[0]}: ${error instanceof Error ? error.message : error}`);
    } finally {
        clearTimeout(timer);
    }
}

/**
 * From 0 to 1.
 * @param {import("./page.js").SiteFile[]} files
 */
export function progressOf(files) {
    const total = files.reduce((sum, file) => sum + file.bytes, 0);
    return total ? files.reduce((sum, file) => sum + (received.get(file) ?? 0), 0) / total : 1;
}

/**
 * In order, so that the next level comes soonest.
 * @param {number} count
 */
export async function downloadPacks(count) {
    for (const [index, file] of site.packs.slice(0, count).entries()) {
        if (!arrived.has(index)) arrived.set(index, await download(file));
    }
}

/** A failure is only reported if the game is waiting for that pack. Otherwise it is tried again when it is needed. */
export function downloadLevels() {
    if (isDownloading) return;
    isDownloading = true;
    downloadPacks(site.packs.length - 1)
        .catch((/** @type {Error} */ error) => {
            if (site.packs.slice(0, awaited + 1).some((_, index) => !arrived.has(index))) failure = error.message;
        })
        .finally(() => {
            isDownloading = false;
        });
}

/** @param {number} index */
export function packProgress(index) {
    const cause = failure;
    [awaited, failure] = [index, ""];
    if (cause) throw cause.slice(cause.indexOf(": ") + 2);
    downloadLevels();
    return progressOf(site.packs.slice(1, index + 1));
}

/** @param {number} index */
export function takePack(index) {
    const bytes = arrived.get(index) ?? undefined;
    if (bytes) arrived.set(index, null);
    return bytes;
}

/** @param {number} index */
export function packName(index) {
    return site.packs[index]?.url.split("?")[0] ?? "";
}

/** @param {number} index */
export function downloadAgain(index) {
    arrived.delete(index);
    suspect.add(site.packs[index]?.url ?? "");
}
