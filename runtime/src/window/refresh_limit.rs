//! Keeps a window without vsync from drawing more frames than its monitor shows.

use std::{
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use eframe::egui::{Plugin, Ui};
use winit::window::Window;

const USUAL_MILLIHERTZ: u32 = 60_000;

pub(super) struct RefreshLimit {
    /// eframe ends when the window is dropped.
    window: Weak<Window>,
    next_frame: Instant,
}

impl RefreshLimit {
    pub(super) fn new(window: &Arc<Window>) -> Self {
        Self { window: Arc::downgrade(window), next_frame: Instant::now() }
    }
}

impl Plugin for RefreshLimit {
    fn debug_name(&self) -> &'static str {
        "refresh limit"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if ui.ctx().current_pass_index() > 0 {
            return;
        }
        let rate = self.window.upgrade().and_then(|window| window.current_monitor()?.refresh_rate_millihertz());
        let now = Instant::now();
        std::thread::sleep(self.next_frame.saturating_duration_since(now));
        let period = Duration::from_secs(1000) / rate.filter(|&rate| rate > 0).unwrap_or(USUAL_MILLIHERTZ);
        self.next_frame = self.next_frame.max(now) + period;
    }
}
