// Hands the keyboard and mouse to the game, and holds the pointer lock and full screen for it.

import { canvas, showMouseHint } from "./page.js";

/** @typedef {import("./bindings.js").Game} Game */

/** The Escape that ended a lock must not also close the menu that this opens. */
const ESCAPE_DELAY_MILLISECONDS = 250;
/** A lock takes a moment to be granted. */
const HINT_DELAY_MILLISECONDS = 700;

/** When the game began to want the lock, which it does whenever it is being played. @type {number | undefined} */
let wantedSince;
let lostAt = -Infinity;
let hasRawMotion = true;
let isCtrlDown = false;
let reportFullScreen = () => {};

function isLocked() {
    return document.pointerLockElement === canvas;
}

/** A browser refuses without a fresh click or key, and for a second after Escape. The next one tries again. */
async function lockIfWanted() {
    if (wantedSince === undefined || isLocked()) return;
    try {
        await canvas.requestPointerLock({ unadjustedMovement: hasRawMotion });
    } catch (error) {
        if (!hasRawMotion || !(error instanceof DOMException) || error.name !== "NotSupportedError") return;
        hasRawMotion = false;
        await lockIfWanted();
    }
}

/** @param {boolean} wants */
export function wantPointerLock(wants) {
    if (wants === (wantedSince !== undefined)) return;
    wantedSince = wants ? performance.now() : undefined;
    if (wants) lockIfWanted();
    else if (isLocked()) document.exitPointerLock();
}

/** @param {boolean} wants */
export async function wantFullScreen(wants) {
    try {
        await (wants ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
        // The game may be in the middle of the frame that asked.
        queueMicrotask(reportFullScreen);
    }
}

/** @param {Game} game */
export function updateMouseHint(game) {
    const waited = wantedSince === undefined ? 0 : performance.now() - wantedSince;
    showMouseHint(waited > HINT_DELAY_MILLISECONDS && !isLocked() && !game.isOnGamepad);
}

/**
 * In play every key is the game's, but for the developer tools'. In menus the browser keeps its shortcuts.
 * @param {KeyboardEvent} event
 */
function isBrowsersKey({ code, ctrlKey, altKey, metaKey }) {
    return metaKey || code === "F12" || (wantedSince === undefined && (ctrlKey || altKey || ["F5", "Tab"].includes(code)));
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal Ends all listening.
 */
export function listen(game, signal) {
    const options = { signal, passive: false };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
        const pressed = event.type === "keydown";
        isCtrlDown = event.ctrlKey;
        game.modifiers(event.shiftKey, event.ctrlKey, event.altKey);
        if (!pressed) game.key(event.code, false);
        if (isBrowsersKey(event)) return;
        event.preventDefault();
        if (!pressed || event.repeat) return;
        if (event.code !== "Escape") lockIfWanted();
        else if (event.timeStamp - lostAt < ESCAPE_DELAY_MILLISECONDS) return;
        game.key(event.code, true);
    };
    const onMove = (/** @type {MouseEvent} */ event) => {
        if (isLocked()) game.moveMouse(event.movementX, event.movementY);
        else game.pointAt(event.clientX, event.clientY);
    };
    const onPress = (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        canvas.focus();
        if (!isLocked()) game.pointAt(event.clientX, event.clientY);
        // The click that takes the mouse fires no shot.
        if (wantedSince !== undefined && !isLocked()) lockIfWanted();
        else game.button(event.button, true);
    };
    const onRelease = (/** @type {MouseEvent} */ event) => {
        // The side buttons would go back a page.
        event.preventDefault();
        game.button(event.button, false);
    };
    const onWheel = (/** @type {WheelEvent} */ event) => {
        event.preventDefault();
        game.wheel(-event.deltaY, event.deltaMode === WheelEvent.DOM_DELTA_PIXEL);
    };
    const onLockChange = () => {
        if (isLocked() && wantedSince === undefined) document.exitPointerLock();
        if (isLocked() || wantedSince === undefined) return;
        lostAt = performance.now();
        game.interrupt();
    };
    // No page can stop Ctrl+W, which a player who crouches by habit presses. It can have the browser ask first.
    const onUnload = (/** @type {Event} */ event) => {
        if (isCtrlDown && wantedSince !== undefined) event.preventDefault();
    };
    reportFullScreen = () => game.noteFullScreen(document.fullscreenElement !== null);
    addEventListener("keydown", onKey, options);
    addEventListener("keyup", onKey, options);
    addEventListener("mousemove", onMove, options);
    addEventListener("mousedown", onPress, options);
    addEventListener("mouseup", onRelease, options);
    addEventListener("wheel", onWheel, options);
    addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("blur", () => game.interrupt(), options);
    addEventListener("beforeunload", onUnload, options);
    document.addEventListener("pointerlockchange", onLockChange, options);
    document.addEventListener("fullscreenchange", reportFullScreen, options);
}
