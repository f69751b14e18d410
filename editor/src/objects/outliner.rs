//! The level's objects as a searchable tree.

use eframe::egui::{Id as WidgetId, text::TextWrapping};
use ridgeline_editor_core::objects::{
    outliner::{ObjectTree, TreeHeading},
    selection::ObjectFlag,
};

use super::menus::context_menu;
use crate::base::prelude::*;

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;
const SLOT: f32 = 17.0;
/// A row of thousands is judged selected, hidden or locked by this many from each end.
const SAMPLE: usize = 50;

#[derive(Default)]
pub(crate) struct Outliner {
    search: String,
    outline: ObjectTree,
    /// The row that Shift selects from.
    anchor: usize,
    /// Tells when something else has changed the selection, which is then scrolled to.
    last_selection: (usize, Option<Id>, Option<Id>),
}

enum RowClick {
    Select(usize),
    Fold(TreeHeading),
    Set(usize, ObjectFlag, bool),
}

fn summary(session: &Session) -> (usize, Option<Id>, Option<Id>) {
    let selection = &session.selection;
    (selection.len(), selection.first().copied(), selection.last().copied())
}

impl Outliner {
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session, actions: &mut ActionQueue) {
        let hint = format!("{}  Search objects", icon::MAGNIFYING_GLASS);
        let search = ui.add(TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY));
        search.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search objects"));
        let mut revealed = None;
        // Listing costs as much as the level is large, so it waits for the end of a stroke.
        if !ui.input(|input| input.pointer.any_down()) {
            self.outline.update(&session.document, &self.search, object_kinds::kind_name);
            if std::mem::replace(&mut self.last_selection, summary(session)) != self.last_selection {
                revealed = self.outline.reveal(&session.selection);
            }
        }
        if self.outline.row_count() == 0 {
            ui.weak(if self.search.is_empty() { "The level is empty." } else { "Nothing has that name." });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut click = None;
        let list = ScrollArea::vertical().auto_shrink(false).animated(false);
        list.show_rows(ui, ROW_HEIGHT, self.outline.row_count(), |ui, rows| {
            if let Some(row) = revealed {
                let top = ui.cursor().top() + (row as f32 - rows.start as f32) * ROW_HEIGHT;
                ui.scroll_to_rect(Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT), None);
            }
            for index in rows {
                click = self.row(ui, session, actions, index).or(click.take());
            }
        });
        match click {
            Some(RowClick::Select(index)) => self.select(ui, session, index),
            Some(RowClick::Fold(heading)) => self.outline.toggle(&heading),
            Some(RowClick::Set(index, flag, is_set)) => flag.set(session, self.objects(index).iter().copied(), is_set),
            None => return,
        }
        self.last_selection = summary(session);
        ui.ctx().request_repaint();
    }

    fn objects(&self, index: usize) -> &[Id] {
        self.outline.row(index).map_or(&[], |row| self.outline.objects(row))
    }

    fn select(&mut self, ui: &Ui, session: &mut Session, index: usize) {
        let (modifiers, selection) = (ui.input(|input| input.modifiers), &mut session.selection);
        if !modifiers.command {
            selection.clear();
        }
        if modifiers.shift {
            selection.extend((self.anchor.min(index)..=self.anchor.max(index)).flat_map(|row| self.objects(row)));
            return;
        }
        self.anchor = index;
        if self.objects(index).iter().all(|id| selection.contains(id)) {
            self.objects(index).iter().for_each(|id| _ = selection.remove(id));
        } else {
            selection.extend(self.objects(index));
        }
    }

    fn row(&self, ui: &mut Ui, session: &Session, actions: &mut ActionQueue, index: usize) -> Option<RowClick> {
        let row = self.outline.row(index)?;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        let ids = self.outline.objects(row);
        let first = session.document.level().objects.get(ids.first()?)?;
        let all_in = |set: &std::collections::BTreeSet<Id>| {
            set.len() >= ids.len()
                && ids.iter().take(SAMPLE).chain(ids.iter().rev().take(SAMPLE)).all(|id| set.contains(id))
        };
        let caption = match &row.heading {
            Some(TreeHeading::Group(name)) => format!("{}  {name}", icon::FOLDER_SIMPLE),
            Some(TreeHeading::SameKind(_, name)) => {
                format!("{}  {name} ×{}", object_kinds::describe(&first.kind).icon, ids.len())
            }
            None => object_kinds::caption(first),
        };
        let (is_selected, is_hovered) = (all_in(&session.selection), ui.rect_contains_pointer(rect));
        response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, is_selected, &caption));
        let visuals = ui.style().interact_selectable(&response, is_selected);
        if is_selected || is_hovered {
            ui.painter().rect_filled(rect, 3, visuals.weak_bg_fill);
        }

        let (mut click, left, mut right) = (None, rect.left() + row.depth as f32 * INDENT, rect.right() - 6.0);
        if let Some(heading) = &row.heading {
            let (symbol, verb) = if self.outline.is_unfolded(heading) {
                (icon::CARET_DOWN, "Fold")
            } else {
                (icon::CARET_RIGHT, "Unfold")
            };
            if row_icon_button(ui, response.id, rect, left, symbol, &format!("{verb} {caption}")) {
                click = Some(RowClick::Fold(heading.clone()));
            }
        }
        let flags = [
            (ObjectFlag::Hidden, [(icon::EYE, "Hide"), (icon::EYE_SLASH, "Show")]),
            (ObjectFlag::Locked, [(icon::LOCK_SIMPLE_OPEN, "Lock"), (icon::LOCK_SIMPLE, "Unlock")]),
        ];
        for (flag, looks) in flags {
            let is_set = all_in(flag.objects(session));
            let (symbol, verb) = looks[usize::from(is_set)];
            if is_set || is_hovered {
                right = rect.right() - 6.0 - SLOT * if flag == ObjectFlag::Hidden { 1.0 } else { 2.0 };
                if row_icon_button(ui, response.id.with(flag as u8), rect, right, symbol, verb) {
                    click = Some(RowClick::Set(index, flag, !is_set));
                }
            }
        }
        let colour = if all_in(ObjectFlag::Hidden.objects(session)) {
            ui.visuals().weak_text_color()
        } else {
            visuals.text_color()
        };
        let mut text = LayoutJob::simple_singleline(caption, FontId::proportional(13.0), colour);
        text.wrap = TextWrapping::truncate_at_width((right - left - SLOT).max(10.0));
        let text = ui.painter().layout_job(text);
        ui.painter().galley(pos2(left + SLOT - 2.0, rect.center().y - text.size().y * 0.5), text, colour);

        actions.push_if(response.double_clicked(), ViewAction::Focus);
        response.context_menu(|ui| context_menu(ui, session, actions));
        let selects = response.clicked() || (response.secondary_clicked() && !is_selected);
        click.or(selects.then_some(RowClick::Select(index)))
    }
}

fn row_icon_button(ui: &Ui, row: WidgetId, rect: Rect, left: f32, symbol: &str, name: &str) -> bool {
    let area = Rect::from_x_y_ranges(left..=left + SLOT, rect.y_range());
    let response = ui.interact(area, row.with("symbol"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let colour = if response.hovered() { ui.visuals().strong_text_color() } else { ui.visuals().text_color() };
    ui.painter().text(area.center(), Align2::CENTER_CENTER, symbol, FontId::proportional(13.0), colour);
    response.clicked()
}
