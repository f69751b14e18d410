//! Grabs the mouse cursor for aiming.

use egui::{Area, Context, CursorGrab, CursorIcon, Id, InputState, Order, Sense, Vec2, ViewportCommand};

use super::mouse_motion::MouseMotionFilter;
use crate::platform::on_x11;

/// Seconds between attempts. The window system may refuse a grab, and egui does not say when it has.
const RETRY_SECONDS: f64 = 1.0;
const GRAB_MODES: [CursorGrab; 2] = [CursorGrab::Confined, CursorGrab::Locked];

pub struct MouseGrab {
    asked_at: Option<f64>,
    filter: MouseMotionFilter,
}

impl Default for MouseGrab {
    fn default() -> Self {
        Self { asked_at: None, filter: MouseMotionFilter::new(on_x11()) }
    }
}

impl MouseGrab {
    /// Call on every frame that wants the mouse. A window that lacks the focus leaves it free.
    pub fn grab(&mut self, context: &Context) {
        let (now, focused, is_inside) = context.input(|input| (input.time, input.focused, input.pointer.has_pointer()));
        if !focused {
            return self.release(context);
        }
        let window = context.content_rect();
        if self.asked_at.is_none_or(|asked| now - asked > RETRY_SECONDS) {
            // macOS locks the cursor where it is. Outside the window, egui drops its motion and a click leaves the game.
            if !is_inside {
                context.send_viewport_cmd(ViewportCommand::CursorPosition(window.center()));
                self.filter.skip_next();
            }
            // X11 can only confine and macOS can only lock. A kind that is refused leaves the other in force.
            let kinds = if !on_x11() && self.asked_at.is_some() { &GRAB_MODES[1..] } else { &GRAB_MODES };
            kinds.iter().for_each(|&kind| context.send_viewport_cmd(ViewportCommand::CursorGrab(kind)));
            self.asked_at = Some(now);
        }
        // A confined pointer still roams the window, where a shot must not press the editor's buttons.
        let shield = Area::new(Id::new("mouse shield")).order(Order::Foreground).fixed_pos(window.min);
        shield.show(context, |ui| ui.allocate_rect(window, Sense::CLICK | Sense::DRAG));
        context.set_cursor_icon(CursorIcon::None);
    }

    pub fn release(&mut self, context: &Context) {
        if self.asked_at.take().is_some() {
            context.send_viewport_cmd(ViewportCommand::CursorGrab(CursorGrab::None));
            self.filter.forget_position();
        }
    }

    /// The mouse counts moved during this frame, or none while the mouse is free. Call it once a frame.
    pub fn motion(&mut self, input: &InputState) -> Vec2 {
        if self.asked_at.is_some() { self.filter.delta(input) } else { Vec2::ZERO }
    }
}
