// Reports each change of a gamepad. A browser has no events for them, so they are polled.

const BUTTONS = 16;
const AXES = 4;

/** By each pad's index, its values as they were last reported. @type {Map<number, number[]>} */
const reported = new Map();
/** @type {(control: number, value: number) => void} */
let onMoved = () => {};

/**
 * @param {typeof onMoved} moved The controls are the standard buttons, and then each half of each axis.
 * @param {() => void} unplugged
 */
export function watchGamepads(moved, unplugged) {
    onMoved = moved;
    addEventListener("gamepaddisconnected", (event) => {
        reported.delete(event.gamepad.index);
        unplugged();
    });
}

function connected() {
    try {
        // Wheels and joysticks have other layouts, and some rest at the end of an axis.
        return navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    } catch {
        // The page that embeds this one has not allowed them.
        return [];
    }
}

export function pollGamepads() {
    for (const pad of connected()) {
        const buttons = Array.from({ length: BUTTONS }, (_, index) => pad.buttons[index]?.value ?? 0);
        const halves = pad.axes.slice(0, AXES).flatMap((axis) => [Math.max(-axis, 0), Math.max(axis, 0)]);
        const [values, before] = [[...buttons, ...halves], reported.get(pad.index)];
        for (const [control, value] of values.entries()) {
            if (value !== (before?.[control] ?? 0)) onMoved(control, value);
        }
        reported.set(pad.index, values);
    }
}
