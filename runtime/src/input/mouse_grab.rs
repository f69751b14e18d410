//! Grabs the mouse cursor for aiming.

use eframe::egui::{Area, Context, CursorGrab, CursorIcon, Id, Order, Sense, Vec2, ViewportCommand};

/// Seconds between attempts. The window system may refuse a grab, and egui does not say when it has.
const RETRY_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(crate) struct MouseGrab {
    asked_at: Option<f64>,
}

impl MouseGrab {
    /// Call on every frame that wants the mouse.
    pub(crate) fn grab(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        if self.asked_at.is_none_or(|asked| now - asked > RETRY_SECONDS) {
            // X11 can only confine and macOS can only lock. A kind that is refused leaves the other in force.
            let locks = cfg!(any(windows, target_os = "macos")) || on_wayland();
            let kinds = if locks && self.asked_at.is_some() { &GRAB_MODES[1..] } else { &GRAB_MODES };
            kinds.iter().for_each(|&kind| context.send_viewport_cmd(ViewportCommand::CursorGrab(kind)));
            self.asked_at = Some(now);
        }
        // A confined pointer still roams the window, where a shot must not press the editor's buttons.
        let window = context.content_rect();
        let shield = Area::new(Id::new("mouse shield")).order(Order::Foreground).fixed_pos(window.min);
        shield.show(context, |ui| ui.allocate_rect(window, Sense::CLICK | Sense::DRAG));
        context.set_cursor_icon(CursorIcon::None);
    }

    pub(crate) fn release(&mut self, context: &Context) {
        if self.asked_at.take().is_some() {
            context.send_viewport_cmd(ViewportCommand::CursorGrab(CursorGrab::None));
        }
    }
}

const GRAB_MODES: [CursorGrab; 2] = [CursorGrab::Confined, CursorGrab::Locked];

fn on_wayland() -> bool {
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(|name| std::env::var_os(name).is_some_and(|set| !set.is_empty()))
}

/// X11 reports each raw motion twice while the pointer is grabbed, and once if the grab was refused.
/// Doubled motions come in runs of even length, which tells the two cases apart.
#[derive(Default)]
pub(super) struct DuplicateMotionFilter {
    last: Vec2,
    run: u32,
    /// Rises with each run of odd length and falls with each even one.
    odd_runs: u8,
}

impl DuplicateMotionFilter {
    const MAX_ODD_RUNS: u8 = 6;

    pub(super) fn on_this_system() -> Option<Self> {
        (cfg!(all(unix, not(target_os = "macos"))) && !on_wayland()).then(Self::default)
    }

    pub(super) fn is_duplicate(&mut self, motion: Vec2) -> bool {
        if motion != self.last {
            let odd = self.run % 2 == 1;
            self.odd_runs =
                if odd { (self.odd_runs + 1).min(Self::MAX_ODD_RUNS) } else { self.odd_runs.saturating_sub(1) };
            (self.last, self.run) = (motion, 0);
        }
        self.run += 1;
        self.odd_runs < Self::MAX_ODD_RUNS / 2 && self.run.is_multiple_of(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(filter: &mut DuplicateMotionFilter, motions: &[f32]) -> f32 {
        motions.iter().filter(|&&x| !filter.is_duplicate(Vec2::new(x, 0.0))).sum()
    }

    #[test]
    fn doubled_motion_counts_once_and_single_motion_in_full() {
        assert_eq!(total(&mut DuplicateMotionFilter::default(), &[5.0, 5.0, 5.0, 5.0, 2.0, 2.0, 7.0, 7.0]), 19.0);
        assert_eq!(total(&mut DuplicateMotionFilter::default(), &[1.0, 2.0, 3.0, 4.0, 4.0, 4.0, 1.0, 1.0]), 20.0);
    }
}
