//! The manual's list of handlers and functions, beside the script that is being written.

use std::sync::LazyLock;

use crate::base::prelude::*;

static PAGE: LazyLock<String> = LazyLock::new(ridgeline_sim::script_reference);

pub(super) fn show(ui: &mut Ui, search: &mut String) {
    let hint = format!("{}  Search", icon::MAGNIFYING_GLASS);
    ui.add(TextEdit::singleline(search).hint_text(hint).desired_width(f32::INFINITY));
    let query = search::Query::new(search);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let mut heading = None;
        for line in PAGE.lines() {
            heading = line.strip_prefix("## ").or(heading);
            let row = line.strip_prefix("| `").and_then(|row| row.strip_suffix(" |")?.split_once("` | "));
            let Some((signature, help)) = row.filter(|(signature, help)| query.rank(signature, help).is_some()) else {
                continue;
            };
            if let Some(heading) = heading.take() {
                ui.label(RichText::new(heading).small().color(theme::ACCENT));
            }
            ui.add(Label::new(RichText::new(signature).monospace().color(theme::EVENT)).wrap().selectable(true));
            ui.add(Label::new(RichText::new(help.replace('`', "")).weak().size(12.0)).wrap());
        }
    });
}
