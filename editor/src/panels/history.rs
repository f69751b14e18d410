//! Every step that can be undone. Clicking one goes back or forward to it.

use eframe::egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::desk::Desk;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (names, done) = desk.session.document.history();
    let names: Vec<&str> = std::iter::once("Earliest").chain(names).collect();
    let mut chosen = None;
    let list = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    list.show_rows(ui, ui.spacing().interact_size.y, names.len(), |ui, steps| {
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for step in steps {
                let name = RichText::new(names[step]);
                if ui.selectable_label(step == done, if step > done { name.weak() } else { name }).clicked() {
                    chosen = Some(step);
                }
            }
        });
    });
    if let Some(step) = chosen {
        desk.session.document.go_to(step);
    }
}
