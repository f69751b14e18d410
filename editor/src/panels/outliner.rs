//! The level's objects as a searchable list.

use eframe::egui::{Align, Button, Layout, ScrollArea, TextEdit, Ui};
use ridgeline_formats::project::{Id, object::Kind};

use crate::{action::Action, desk::Desk, library, theme::icon};

#[derive(Default)]
pub(super) struct Outliner {
    search: String,
    rows: Vec<Id>,
    /// The search and the revision of the objects that `rows` was made for.
    listed: Option<(String, u64)>,
}

/// What matters to play comes before the scenery.
fn rank(kind: &Kind) -> u8 {
    match kind {
        Kind::Start | Kind::Exit => 0,
        Kind::Enemy(_) => 1,
        Kind::Pickup(_) => 2,
        Kind::Zone | Kind::Ladder | Kind::Light(_) | Kind::Interior(_) => 3,
        Kind::Prop(_) => 4,
        Kind::Billboard(_) => 5,
    }
}

impl Outliner {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let hint = format!("{}  Search objects", icon::MAGNIFYING_GLASS);
        ui.add(TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY));
        let (objects, selection) = (&desk.session.document.level().objects, &mut desk.session.selection);
        let wanted = (self.search.to_lowercase(), desk.objects_revision);
        // Listing costs as much as the level is large, so it waits for the end of a drag.
        if self.listed.as_ref() != Some(&wanted) && !ui.input(|input| input.pointer.any_down()) {
            let found =
                |id: &Id| wanted.0.is_empty() || library::caption(&objects[id]).to_lowercase().contains(&wanted.0);
            self.rows = objects.keys().copied().filter(found).collect();
            self.rows.sort_by_cached_key(|id| rank(&objects[id].kind));
            self.listed = Some(wanted);
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            self.rows.len(),
            |ui, rows| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    for (id, object) in self.rows[rows].iter().filter_map(|id| objects.get_key_value(id)) {
                        let row =
                            ui.add(Button::selectable(selection.contains(id), library::caption(object)).truncate());
                        if row.double_clicked() {
                            desk.actions.push(Action::Focus);
                        }
                        if row.clicked() {
                            if !ui.input(|input| input.modifiers.shift || input.modifiers.command) {
                                selection.clear();
                            }
                            if !selection.remove(id) {
                                selection.insert(*id);
                            }
                        }
                    }
                });
            },
        );
    }
}
