//! Every step that can be undone. Clicking one goes back or forward to it.

use ridgeline_editor_core::document::HISTORY_BYTES;

use crate::base::prelude::*;

pub(crate) fn show(ui: &mut Ui, document: &mut Document) {
    let megabytes = |bytes: usize| bytes as f32 / (1 << 20) as f32;
    let (held, budget) = (megabytes(document.history_bytes()), megabytes(HISTORY_BYTES));
    let bar =
        ProgressBar::new(held / budget).text(format!("{held:.1} of {budget} MB")).desired_height(17.0).corner_radius(3);
    ui.add(bar)
        .on_hover_text("The memory that these steps hold. Beyond it the oldest are forgotten, but never the latest.");
    let (names, done) = document.history();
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
        document.go_to(step);
    }
}
