// Starts the game, or with `?verify` checks it, and says why if it can't go on.

import initialise, { Game, verifyGame } from "./bindings.js";
import { DownloadError, download, downloadLevels, downloadPacks, progressOf } from "./downloads.js";
import { pollGamepads } from "./gamepads.js";
import { listen, updateMouseHint, wantPointerLock } from "./input.js";
import { canvas, showFailure, showGame, showLoading, showProgress, showVerdict, site } from "./page.js";
import { silence } from "./sound.js";
import { openStorage } from "./storage.js";

/** How often the music is fed when no frames are drawn. */
const WORK_MILLISECONDS = 200;

/** It is stored compressed, since not every server compresses it. As gzip, some would unpack it and some not. */
async function loadRuntime() {
    const deflated = new Blob([await download(site.runtime)]).stream();
    const inflated = new Response(deflated.pipeThrough(new DecompressionStream("deflate")));
    const module = await inflated.arrayBuffer().catch(() => Promise.reject(new DownloadError("the runtime is damaged")));
    await initialise({ module_or_path: module });
}

/** @param {number} packs How many of them to wait for. */
async function load(packs) {
    const timer = setInterval(() => showProgress(progressOf([site.runtime, ...site.packs.slice(0, packs)])), 50);
    await Promise.all([loadRuntime(), downloadPacks(packs)]).finally(() => clearInterval(timer));
    showProgress(1);
    // The full bar is drawn before the long call that follows.
    await new Promise((resolve) => setTimeout(resolve, 30));
}

/** @param {unknown} error */
function describe(error) {
    return error instanceof Error ? error.message : String(error);
}

async function verify() {
    try {
        await load(site.packs.length);
        showVerdict("verified", verifyGame());
    } catch (error) {
        showVerdict(`failed: ${describe(error)}`, describe(error));
    }
}

/**
 * @param {Game} game
 * @param {WebGL2RenderingContext} gl
 */
function run(game, gl) {
    const running = new AbortController();
    const { signal } = running;
    const stop = (/** @type {unknown} */ error) => {
        if (signal.aborted) return;
        running.abort();
        wantPointerLock(false);
        silence();
        showFailure("stopped", gl.isContextLost() ? "context-lost" : "internal-error", describe(error));
    };
    const guarded = (/** @type {() => void} */ call) => () => {
        try {
            if (!signal.aborted) call();
        } catch (error) {
            stop(error);
        }
    };
    const frame = guarded(() => {
        const scale = devicePixelRatio;
        const pixels = (/** @type {number} */ points) => Math.max(Math.round(points * scale), 1);
        const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
        // Setting either clears the canvas.
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        pollGamepads();
        game.frame(performance.now() / 1000, width, height, scale, document.hasFocus(), document.hidden);
        updateMouseHint(game);
    });
    const animate = () => {
        frame();
        if (!signal.aborted) requestAnimationFrame(animate);
    };
    listen(game, signal);
    // A hidden page gets no animation frames, and the game must learn that it is hidden.
    document.addEventListener("visibilitychange", frame, { signal });
    canvas.addEventListener("webglcontextlost", () => stop("The WebGL context was lost."), { signal });
    setInterval(guarded(() => game.work()), WORK_MILLISECONDS);
    showGame();
    canvas.focus({ preventScroll: true });
    animate();
}

async function play() {
    // The game draws in buffers of its own, and can't copy them to a multisampled canvas.
    const settings = { antialias: false, alpha: false, depth: false, powerPreference: "high-performance" };
    const gl = canvas.getContext("webgl2", /** @type {WebGLContextAttributes} */ (settings));
    if (!gl) return showFailure("not-started", "no-webgl", "");
    try {
        await Promise.all([load(1), openStorage(site.storage)]);
        run(new Game(gl), gl);
        downloadLevels();
    } catch (error) {
        // The game itself throws text, and only when its data is damaged.
        const isDamaged = error instanceof DownloadError || typeof error === "string";
        const advice = gl.isContextLost() ? "context-lost" : isDamaged ? "download-failed" : "internal-error";
        showFailure("not-started", advice, describe(error));
    }
}

showLoading();
await (new URLSearchParams(location.search).has("verify") ? verify() : play());
