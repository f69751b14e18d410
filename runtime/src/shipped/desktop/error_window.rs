//! The window that a player gets in place of a game that has failed, where the system has no message box.

use eframe::{
    App,
    egui::{
        Align, Button, CentralPanel, Color32, Frame, Key, Layout, Panel, RichText, ScrollArea, Theme, Ui,
        ViewportCommand,
    },
};

use crate::window;

/// The player may still be pressing the keys of a fight.
const KEY_DELAY_SECONDS: f64 = 1.5;

pub(super) fn show(heading: &str, text: &str) -> Result<(), String> {
    window::run(heading, [560.0, 320.0], |creation| {
        creation.egui_ctx.set_theme(Theme::Dark);
        window::add_system_fallbacks(&creation.egui_ctx);
        Box::new(ErrorWindow { heading: heading.into(), text: text.into() })
    })
}

struct ErrorWindow {
    heading: String,
    text: String,
}

impl App for ErrorWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let frame = Frame::central_panel(ui.style()).inner_margin(24);
        Panel::bottom("close").frame(frame).show_separator_line(false).show_inside(ui, |ui| {
            let button = Button::new(RichText::new("OK").size(16.0).color(Color32::WHITE));
            let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| ui.add_sized([96.0, 32.0], button));
            let by_key = ui.input(|input| {
                input.time > KEY_DELAY_SECONDS && (input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape))
            });
            if row.inner.clicked() || by_key {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        });
        CentralPanel::default().frame(frame).show_inside(ui, |ui| {
            ui.label(RichText::new(&self.heading).size(26.0).color(Color32::WHITE));
            ui.add_space(12.0);
            ScrollArea::vertical()
                .show(ui, |ui| ui.label(RichText::new(&self.text).size(16.0).color(Color32::LIGHT_GRAY)));
        });
    }
}
