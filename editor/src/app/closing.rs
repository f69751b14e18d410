//! Closing the window, which waits for running tasks and asks about unsaved work, even when the window is hidden.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::egui::UserAttentionType;

use super::EditorApp;
use crate::base::prelude::*;

#[derive(Default)]
pub(super) struct Closing {
    /// The designer has asked to close, and a task is still running.
    is_waiting: bool,
    /// The system is ending the program, and won't wait for an answer.
    is_forced: Arc<AtomicBool>,
}

impl Closing {
    /// Logging out, `kill` and Ctrl+C then close the window in order, which copies unsaved work for recovery.
    #[cfg(unix)]
    pub(super) fn listen_for_signals(&self, context: &Context) {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        const PATIENCE: std::time::Duration = std::time::Duration::from_secs(30);

        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else { return };
        let (is_forced, context) = (self.is_forced.clone(), context.clone());
        std::thread::spawn(move || {
            // The window outlives the terminal that it was started from.
            let Some(signal) = signals.forever().find(|&signal| signal != SIGHUP) else { return };
            is_forced.store(true, Relaxed);
            context.request_repaint();
            // An editor that hangs must still end.
            std::thread::sleep(PATIENCE);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    }
}

/// When the X server goes away, Xlib ends the process from within, and nothing is dropped.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(super) fn run_at_exit(work: impl Fn() + Send + Sync + 'static) {
    static WORK: std::sync::OnceLock<Box<dyn Fn() + Send + Sync>> = std::sync::OnceLock::new();
    extern "C" fn run() {
        if let Some(work) = WORK.get() {
            work();
        }
    }
    if WORK.set(Box::new(work)).is_ok() {
        // SAFETY: `run` takes nothing, and uses only a static.
        unsafe { libc::atexit(run) };
    }
}

impl EditorApp {
    pub(super) fn update_closing(&mut self, context: &Context) {
        if self.closing.is_forced.load(Relaxed) {
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        let is_asked = context.input(|input| input.viewport().close_requested()) && !self.may_close;
        if is_asked {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.actions.push(PlayAction::Stop);
            self.popup = None;
        }
        let was_waiting = std::mem::take(&mut self.closing.is_waiting);
        if !is_asked && !was_waiting {
            return;
        }
        if self.modals.has_task() {
            self.closing.is_waiting = true;
        } else if is_asked || !self.modals.has_dialog() {
            // Otherwise the task has left something to read, such as why it failed.
            self.actions.push(Action::Quit);
            self.perform_queued(context);
            self.write_settings(context);
        }
        if !self.may_close && (is_asked || !self.closing.is_waiting) {
            bring_to_front(context);
        }
    }
}

/// Wayland lets a window do only the last.
fn bring_to_front(context: &Context) {
    context.send_viewport_cmd(ViewportCommand::Minimized(false));
    context.send_viewport_cmd(ViewportCommand::Focus);
    if !context.input(|input| input.focused) {
        context.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
    }
}
