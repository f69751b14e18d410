//! Captures the pointer while a drag turns a camera, so that the screen's edge doesn't stop it, and then puts it back.

use eframe::egui::Plugin;
use ridgeline_runtime::MouseGrab;

use super::prelude::*;

/// A plugin, so that it lets go in any frame that doesn't ask for it, even if the view is no longer shown.
#[derive(Default)]
struct MouseLook {
    grab: MouseGrab,
    /// Where the pointer goes back to. None while it is free.
    origin: Option<Pos2>,
    is_wanted: bool,
    /// A touch screen reports only positions.
    has_raw_motion: bool,
}

impl Plugin for MouseLook {
    fn debug_name(&self) -> &'static str {
        "mouse look"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let is_wanted = std::mem::take(&mut self.is_wanted);
        let Some(origin) = self.origin.take_if(|_| !is_wanted) else { return };
        let put_back = || {
            if ui.input(|input| input.focused) {
                ui.ctx().send_viewport_cmd(ViewportCommand::CursorPosition(origin));
            }
        };
        // Wayland moves the pointer only while it is locked, and Windows only once it is free.
        put_back();
        self.grab.release(ui.ctx());
        put_back();
        self.has_raw_motion = false;
    }
}

/// Call it in every frame of the drag.
pub(crate) fn capture(context: &Context, origin: Pos2) {
    let plugin = context.plugin_or_default::<MouseLook>();
    // The grab adds a widget, for which egui may call every plugin.
    let mut look = std::mem::take(&mut *plugin.lock());
    look.grab.grab(context);
    *plugin.lock() = MouseLook { origin: Some(origin), is_wanted: true, ..look };
}

/// How far the captured mouse has moved in this frame. None if the pointer's position must be followed instead.
pub(crate) fn motion(context: &Context) -> Option<Vec2> {
    let plugin = context.plugin_or_default::<MouseLook>();
    let mut look = plugin.lock();
    look.origin?;
    context.input(|input| {
        look.has_raw_motion |= input.events.iter().any(|event| matches!(event, Event::MouseMoved(_)));
        look.has_raw_motion.then(|| look.grab.motion(input))
    })
}
