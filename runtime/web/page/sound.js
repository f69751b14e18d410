// The mix, as a Web Audio graph. Only a whole context can be paused, so the level's sounds have one to themselves.

/** Seconds for which a cupboard and a hall ring. Other rooms have some of each. */
const REVERB_SECONDS = [0.45, 1.8];
/** Brings a convolver, which a browser turns down, to the loudness of the desktop's reverb. */
const REVERB_TRIM = 2;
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

/**
 * Noise that grows duller as it dies away, by 60 dB in all.
 * @param {number} seconds
 * @param {number} sampleRate
 */
function impulseResponse(seconds, sampleRate) {
    const length = Math.ceil(seconds * sampleRate);
    const channel = () => {
        let dulled = 0;
        return new Float32Array(length).map((_, frame) => {
            const age = frame / length;
            dulled += (Math.random() * 2 - 1 - dulled) * (0.5 - 0.4 * age);
            // The first reflection takes a while to come back.
            return age < 0.012 ? 0 : dulled * 0.001 ** age;
        });
    };
    return toBuffer(channel(), channel(), sampleRate);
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
    /** In the order of `Bus` in platform/mod.rs. */
    #buses = [this.#level, this.#rest, this.#rest, this.#level].map(({ context }) => new GainNode(context));
    #levelFilter = new BiquadFilterNode(this.#level.context, { type: "lowpass", Q: -3 });
    #weatherFilter = new BiquadFilterNode(this.#level.context, { type: "lowpass", Q: -3 });
    /**
     * Made when the player first goes indoors.
     * @type {GainNode[] | undefined}
     */
    #reverbs;
    #isSuspended = false;
    #isLevelPaused = false;

    /** @param {number} cutoff */
    constructor(cutoff) {
        for (const filter of [0, 1]) this.setCutoff(filter, cutoff, 0);
        this.#levelFilter.connect(this.#level.input);
        this.#weatherFilter.connect(this.#bus(0));
        const outputs = [this.#levelFilter, this.#rest.input, this.#rest.input, this.#weatherFilter];
        for (const [index, output] of outputs.entries()) this.#bus(index).connect(output);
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
     * @param {number} filter `Filter` in platform/mod.rs.
     * @param {number} hertz
     * @param {number} seconds
     */
    setCutoff(filter, hertz, seconds) {
        const { context, frequency } = filter === 0 ? this.#levelFilter : this.#weatherFilter;
        glide(frequency, Math.min(hertz, context.sampleRate / 2), context, seconds);
    }

    /**
     * @param {number} gain
     * @param {number} size From 0 for a cupboard to 1 for a hall.
     * @param {number} seconds
     */
    setReverb(gain, size, seconds) {
        const { context } = this.#level;
        if (gain === 0 && !this.#reverbs) return;
        this.#reverbs ??= REVERB_SECONDS.map((length) => {
            const send = new GainNode(context, { gain: 0 });
            const room = new ConvolverNode(context, { buffer: impulseResponse(length, context.sampleRate) });
            this.#bus(0).connect(send).connect(room).connect(this.#levelFilter);
            return send;
        });
        for (const [index, send] of this.#reverbs.entries()) {
            const share = index === 0 ? 1 - size * size : size * size;
            glide(send.gain, gain * REVERB_TRIM * Math.sqrt(share), context, seconds);
        }
    }

    /**
     * @param {AudioBuffer} buffer
     * @param {number} bus
     * @param {number} gain
     * @param {number} pan
     * @param {number} rate
     */
    play(buffer, bus, gain, pan, rate) {
        return mayPlay() ? new PlayingEffect(buffer, this.#bus(bus), { gain, pan, rate, loop: false }) : undefined;
    }

    /**
     * Silent until it is moved.
     * @param {AudioBuffer} buffer
     * @param {number} bus
     * @param {number} rate
     */
    repeat(buffer, bus, rate) {
        return mayPlay() ? new PlayingEffect(buffer, this.#bus(bus), { gain: 0, pan: 0, rate, loop: true }) : undefined;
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
     * @param {{gain: number, pan: number, rate: number, loop: boolean}} settings
     */
    constructor(buffer, bus, { gain, pan, rate, loop }) {
        this.#source = new AudioBufferSourceNode(bus.context, { buffer, playbackRate: rate, loop });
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
