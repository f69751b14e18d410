// Draws single characters with the system's fonts, for the game to trace.

/** Unicode has never assigned these, so they are drawn as the browser draws any character that it has no glyph for. */
const UNASSIGNED = ["\u0378", "\u{10fffe}"];
/** Bounds are rounded to pixels, and at a reading size hundreds of Chinese characters have those of the empty box. */
const MEASURING_EM = 1000;

/**
 * @param {string} language
 * @param {number} em
 * @param {number} side
 */
function makeContext(language, em, side) {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side, lang: language });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("there is no 2D canvas");
    context.font = `${em}px sans-serif`;
    return context;
}

export class GlyphCanvas {
    /**
     * @param {string} language It chooses between the forms of Chinese characters.
     * @param {number} em
     * @param {number} side
     */
    constructor(language, em, side) {
        this.context = makeContext(language, em, side);
        this.measuring = makeContext(language, MEASURING_EM, 1);
        this.side = side;
        this.boxes = UNASSIGNED.map((character) => this.#shape(character));
        // A browser that guards against fingerprinting gives noise in place of what was drawn.
        this.canRead = this.coverage(" ", 0, 0).every((alpha) => alpha < 32);
    }

    /** @param {string} character */
    #shape(character) {
        const it = this.measuring.measureText(character);
        const sides = [it.actualBoundingBoxLeft, it.actualBoundingBoxRight];
        return [it.width, ...sides, it.actualBoundingBoxAscent, it.actualBoundingBoxDescent].join();
    }

    /** @param {string} character */
    has(character) {
        return !this.boxes.includes(this.#shape(character));
    }

    /**
     * In pixels, or undefined if the character can't be drawn.
     * @param {string} character
     */
    advance(character) {
        return this.canRead && this.has(character) ? this.context.measureText(character).width : undefined;
    }

    /**
     * A byte for each pixel.
     * @param {string} character
     * @param {number} x
     * @param {number} y Of its baseline.
     */
    coverage(character, x, y) {
        this.context.clearRect(0, 0, this.side, this.side);
        // The selector asks for an emoji in outline, where the system has one.
        this.context.fillText(/\p{Extended_Pictographic}/u.test(character) ? `${character}\ufe0e` : character, x, y);
        const { data } = this.context.getImageData(0, 0, this.side, this.side);
        const alphas = new Uint8Array(this.side * this.side);
        for (let pixel = 0; pixel < alphas.length; pixel++) alphas[pixel] = data[pixel * 4 + 3] ?? 0;
        return alphas;
    }
}
