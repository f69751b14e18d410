//! Gamepads, in the Gamepad API's standard layout.

use ridgeline_formats::player::options::{
    PadControl::{self, *},
    PadDirection::*,
};
use wasm_bindgen::prelude::*;

use crate::platform::PadEvent;

/// The standard buttons in order, and then the negative and the positive half of each axis.
#[rustfmt::skip]
const CONTROLS: [PadControl; 24] = [
    South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start, LeftStickPress,
    RightStickPress, DPad(Up), DPad(Down), DPad(Left), DPad(Right),
    LeftStick(Left), LeftStick(Right), LeftStick(Up), LeftStick(Down),
    RightStick(Left), RightStick(Right), RightStick(Up), RightStick(Down),
];

#[wasm_bindgen(raw_module = "./gamepads.js")]
extern "C" {
    #[wasm_bindgen(js_name = watchGamepads)]
    fn watch(moved: &JsValue, unplugged: &JsValue);
}

pub(crate) fn watch_gamepads(deliver: fn(PadEvent)) {
    let moved = move |index: usize, value: f32| {
        CONTROLS.get(index).into_iter().for_each(|&control| deliver(PadEvent::Moved(control, value)));
    };
    let unplugged = Closure::<dyn Fn()>::new(move || deliver(PadEvent::Unplugged));
    watch(&Closure::<dyn Fn(usize, f32)>::new(moved).into_js_value(), &unplugged.into_js_value());
}
