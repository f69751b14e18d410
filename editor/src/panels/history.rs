//! Every step that can be undone. Clicking one goes back or forward to it.

use eframe::egui::{Align, Layout, ProgressBar, RichText, ScrollArea, Ui};
use ridgeline_editor_core::document::HISTORY_BYTES;

use crate::desk::Desk;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let megabytes = |bytes: usize| bytes as f32 / (1 << 20) as f32;
    let (held, budget) = (megabytes(desk.session.document.history_bytes()), megabytes(HISTORY_BYTES));
    let bar =
        ProgressBar::new(held / budget).text(format!("{held:.1} of {budget} MB")).desired_height(17.0).corner_radius(3);
    ui.add(bar)
        .on_hover_text("The memory that these steps hold. Beyond it the oldest are forgotten, but never the latest.");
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
