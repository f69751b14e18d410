// The page round the game: what the export wrote into it, the loading bar, and messages. All text is set as text.

import { GlyphCanvas } from "./fonts.js";

/**
 * @typedef {{url: string, bytes: number}} SiteFile
 * @typedef {{tag: string, title: string, words: Record<string, string>}} PageLanguage
 * @typedef {object} Site
 * @property {string} storage The name of the game's database.
 * @property {SiteFile} runtime
 * @property {SiteFile[]} packs One for each level, and then the wins.
 * @property {[PageLanguage, ...PageLanguage[]]} languages The first is for a player who reads none of them.
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) throw new Error(`index.html has no ${selector}`);
    return element;
}

/** @type {Site} */
export const site = JSON.parse(find("#site", HTMLElement).textContent ?? "");
export const canvas = find("canvas", HTMLCanvasElement);
const cover = find("main", HTMLElement);
const bar = find("progress", HTMLProgressElement);
const hint = find("#hint", HTMLElement);
const log = [navigator.userAgent];
let language = site.languages[0];

/** @returns {string[]} */
export function systemLanguages() {
    return [...navigator.languages];
}

/** Until the game has chosen a language itself. */
export function showLoading() {
    const primary = (/** @type {string} */ tag) => tag.split("-")[0];
    const matches = systemLanguages().flatMap((wanted) => [
        ...site.languages.filter(({ tag }) => tag === wanted),
        ...site.languages.filter(({ tag }) => primary(tag) === primary(wanted)),
    ]);
    const canDraw = (/** @type {PageLanguage} */ { tag, words }) => {
        const glyphs = new GlyphCanvas(tag, 16, 1);
        return [...(words["loading"] ?? "")].every((character) => glyphs.has(character));
    };
    setLanguage(([...matches, ...site.languages].find(canDraw) ?? language).tag);
    showHeading("loading");
}

/** @param {string} tag */
export function setLanguage(tag) {
    language = site.languages.find((it) => it.tag === tag) ?? language;
    if (document.documentElement.lang !== language.tag) document.documentElement.lang = language.tag;
}

/** @param {string} title */
export function setTitle(title) {
    document.title = title;
}

/** @param {string} id */
function word(id) {
    return language.words[id] ?? id;
}

/** @param {string} id */
function showHeading(id) {
    find("h1", HTMLElement).textContent = language.title;
    find("h2", HTMLElement).textContent = word(id);
}

/** @param {number} fraction */
export function showProgress(fraction) {
    bar.value = fraction;
}

export function showGame() {
    cover.hidden = true;
}

/** @param {boolean} shows */
export function showMouseHint(shows) {
    if (hint.hidden !== shows) return;
    hint.textContent = word("click-for-mouse");
    hint.hidden = !shows;
}

/** @param {string} text */
export function addToLog(text) {
    log.push(text);
}

/**
 * @param {string} heading The id of a word.
 * @param {string} advice The id of another.
 * @param {string} cause
 */
export function showFailure(heading, advice, cause) {
    showHeading(heading);
    find("#advice", HTMLElement).textContent = word(advice);
    find("pre", HTMLElement).textContent = [cause, ...log].join("\n");
    const button = find("button", HTMLButtonElement);
    button.textContent = word("reload-page");
    button.onclick = () => location.reload();
    [cover.hidden, bar.hidden, button.hidden, hint.hidden] = [false, true, false, true];
}

/**
 * @param {string} verdict It becomes the page's title, for a program to read.
 * @param {string} report
 */
export function showVerdict(verdict, report) {
    find("h2", HTMLElement).textContent = verdict.split(":")[0] ?? "";
    find("pre", HTMLElement).textContent = report;
    bar.hidden = true;
    setTitle(verdict);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function offerDownload(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
