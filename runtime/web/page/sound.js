// The mix, as a Web Audio graph. Only a whole context can be paused, so the level's sounds have one to themselves.

/** The first of `Bus` in platform/mod.rs. The menus' sounds and the music follow. */
const LEVEL = 0;
/** Seconds over which a change is spread, so that it doesn't click. */
const SMOOTHING = 0.01;
/** Takes back the gain that a browser adds after its compressor. */
const LIMITER_TRIM = 0.62;

/** @type {Set<AudioContext>} */
const contexts = new Set();

/** For when the game has stopped. */
export function silence() {
    for (const context of contexts) context.close();
    contexts.clear();
}

/**
 * @param {AudioParam} parameter
 * @param {number} value
 * @param {BaseAudioContext} context
 * @param {number} seconds
 */
function glide(parameter, value, context, seconds) {
    parameter.setTargetAtTime(value, context.currentTime, seconds / 3);
}

/**
 * @param {Float32Array<ArrayBuffer>} left
 * @param {Float32Array<ArrayBuffer>} right
 * @param {number} sampleRate
 */
export function toBuffer(left, right, sampleRate) {
    const buffer = new AudioBuffer({ numberOfChannels: 2, length: left.length, sampleRate });
    buffer.copyToChannel(left, 0);
    buffer.copyToChannel(right, 1);
    return buffer;
}

/** A context, and the limiter that leads to its speakers. */
class Output {
    context = new AudioContext();
    input = new DynamicsCompressorNode(this.context, { threshold: -8, ratio: 8, knee: 0, attack: 0 });
    /** @type {boolean | undefined} */
    #runs;

    constructor() {
        this.input.connect(new GainNode(this.context, { gain: LIMITER_TRIM })).connect(this.context.destination);
        contexts.add(this.context);
    }

    /** @param {boolean} runs */
    run(runs) {
        const isAsWanted = runs === this.#runs && runs === (this.context.state === "running");
        if (isAsWanted || !mayPlay() || this.context.state === "closed") return;
        this.#runs = runs;
        (runs ? this.context.resume() : this.context.suspend()).catch(console.warn);
    }
}

/** A page is silent until it has had a click or a key. */
function mayPlay() {
    return navigator.userActivation?.hasBeenActive ?? true;
}

export class Speakers {
    #level = new Output();
    #rest = new Output();
    #buses = [this.#level, this.#rest, this.#rest].map(({ context }) => new GainNode(context));
    #lowPass = new BiquadFilterNode(this.#level.context, { type: "lowpass", Q: -3 });
    #isSuspended = false;
    #isLevelPaused = false;

    /** @param {number} cutoff */
    constructor(cutoff) {
        this.setCutoff(cutoff, 0);
        this.#lowPass.connect(this.#level.input);
        for (const [index, bus] of this.#buses.entries()) bus.connect(index === LEVEL ? this.#lowPass : this.#rest.input);
    }

    /** @param {boolean} suspends */
    suspend(suspends) {
        this.#isSuspended = suspends;
        this.#apply();
    }

    /** @param {boolean} pauses */
    pauseLevel(pauses) {
        this.#isLevelPaused = pauses;
        this.#apply();
    }

    /** After the game's other commands, which may take this one back. */
    #apply() {
        queueMicrotask(() => {
            this.#rest.run(!this.#isSuspended);
            this.#level.run(!this.#isSuspended && !this.#isLevelPaused);
        });
    }

    /** @param {number} index */
    #bus(index) {
        const bus = this.#buses[index];
        if (!bus) throw new Error(`there is no bus ${index}`);
        return bus;
    }

    /**
     * @param {number} index
     * @param {number} gain
     */
    setVolume(index, gain) {
        const bus = this.#bus(index);
        glide(bus.gain, gain, bus.context, SMOOTHING);
    }

    /**
     * @param {number} hertz
     * @param {number} seconds
     */
    setCutoff(hertz, seconds) {
        const { context } = this.#level;
        glide(this.#lowPass.frequency, Math.min(hertz, context.sampleRate / 2), context, seconds);
    }

    /**
     * @param {AudioBuffer} buffer
     * @param {number} bus
     * @param {number} gain
     * @param {number} pan
     * @param {number} rate
     */
    play(buffer, bus, gain, pan, rate) {
        return mayPlay() ? new PlayingEffect(buffer, this.#bus(bus), { gain, pan, rate }) : undefined;
    }

    /**
     * @param {number} bus
     * @param {number} fadeSeconds
     */
    playLoop(bus, fadeSeconds) {
        return new PlayingLoop(this.#bus(bus), fadeSeconds);
    }
}

class PlayingEffect {
    hasEnded = false;
    #source;
    #volume;
    #panner;

    /**
     * @param {AudioBuffer} buffer
     * @param {AudioNode} bus
     * @param {{gain: number, pan: number, rate: number}} settings
     */
    constructor(buffer, bus, { gain, pan, rate }) {
        this.#source = new AudioBufferSourceNode(bus.context, { buffer, playbackRate: rate });
        this.#volume = new GainNode(bus.context, { gain });
        this.#panner = new StereoPannerNode(bus.context, { pan });
        this.#source.connect(this.#volume).connect(this.#panner).connect(bus);
        this.#source.onended = () => {
            this.hasEnded = true;
            this.#panner.disconnect();
        };
        this.#source.start();
    }

    /**
     * @param {number} gain
     * @param {number} pan
     * @param {number} seconds
     */
    moveTo(gain, pan, seconds) {
        if (this.hasEnded) return;
        glide(this.#volume.gain, gain, this.#source.context, seconds);
        glide(this.#panner.pan, pan, this.#source.context, seconds);
    }

    stop() {
        const { context } = this.#source;
        this.moveTo(0, this.#panner.pan.value, SMOOTHING);
        this.#source.stop(context.currentTime + SMOOTHING * 2);
    }
}

/** The game decodes it a little ahead, and the buffers are played end to end. */
class PlayingLoop {
    #fader;
    #fadeSeconds;
    /** The context's frame at which the queued buffers end. */
    #endFrame = 0;
    #silentAt = Infinity;

    /**
     * @param {AudioNode} bus
     * @param {number} fadeSeconds
     */
    constructor(bus, fadeSeconds) {
        this.#fader = new GainNode(bus.context, { gain: 0 });
        this.#fader.connect(bus);
        this.#fadeSeconds = fadeSeconds;
        this.rate = bus.context.sampleRate;
    }

    /** Undefined once it has faded out. It wants none while the page must be silent. */
    get queuedSeconds() {
        if (!mayPlay()) return Infinity;
        const now = this.#fader.context.currentTime;
        if (now < this.#silentAt) return Math.max(this.#endFrame / this.rate - now, 0);
        this.#fader.disconnect();
        return undefined;
    }

    /**
     * @param {Float32Array<ArrayBuffer>} left
     * @param {Float32Array<ArrayBuffer>} right
     */
    queue(left, right) {
        const { context } = this.#fader;
        if (this.#endFrame === 0 && this.#silentAt === Infinity) glide(this.#fader.gain, 1, context, this.#fadeSeconds);
        // The context's clock runs a little behind its mixing.
        const start = Math.max(this.#endFrame, Math.ceil((context.currentTime + 0.05) * this.rate));
        const source = new AudioBufferSourceNode(context, { buffer: toBuffer(left, right, this.rate) });
        source.connect(this.#fader);
        source.start(start / this.rate);
        this.#endFrame = start + left.length;
    }

    /** @param {number} seconds */
    fadeOut(seconds) {
        const { context } = this.#fader;
        glide(this.#fader.gain, 0, context, seconds);
        this.#silentAt = context.currentTime + seconds * 2;
    }
}
