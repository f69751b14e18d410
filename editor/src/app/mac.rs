//! What a Mac's users expect of any window, and winit leaves to the program.

use crate::base::prelude::*;

/// Makes a click with the Control key a click of the right button.
#[derive(Default)]
pub(super) struct ControlClick {
    is_down: bool,
}

impl ControlClick {
    pub(super) fn convert(&mut self, events: &mut [Event]) {
        for event in events {
            if let Event::PointerButton { button: button @ PointerButton::Primary, pressed, modifiers, .. } = event {
                if *pressed {
                    self.is_down = modifiers.ctrl;
                }
                if self.is_down {
                    *button = PointerButton::Secondary;
                }
            }
        }
    }
}

/// Cmd+M, for which winit's menu has no item.
pub(super) fn minimise_on_key(context: &Context, frame: &eframe::Frame) {
    let minimise = Chord { modifiers: Modifiers::COMMAND, key: Key::M };
    let is_pressed = || context.input(|input| input.events.iter().any(|event| Chord::of(event) == Some(minimise)));
    // After egui's own command for this, eframe would take the window for minimised for ever.
    if let Some(window) = frame.winit_window().filter(|_| context.os().is_mac() && is_pressed()) {
        window.set_minimized(true);
    }
}

/// The Quit item of winit's menu, which takes Cmd+Q, ends the program without a word to it. Closing the window asks.
#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
pub(super) fn make_quit_close_the_window() {
    use objc2::{MainThreadMarker, sel};
    use objc2_app_kit::{NSApplication, NSWindowStyleMask};

    let Some(program) = MainThreadMarker::new().map(NSApplication::sharedApplication) else { return };
    let menu = program.mainMenu().and_then(|bar| bar.itemAtIndex(0)?.submenu());
    let quit = menu
        .and_then(|menu| menu.itemArray().to_vec().into_iter().find(|item| item.action() == Some(sel!(terminate:))));
    let window =
        program.windows().to_vec().into_iter().find(|window| window.styleMask().contains(NSWindowStyleMask::Closable));
    if let (Some(quit), Some(window)) = (quit, window) {
        // SAFETY: every window has that method, and the item refers to its target weakly.
        unsafe {
            quit.setTarget(Some(&window));
            quit.setAction(Some(sel!(performClose:)));
        }
    }
}
