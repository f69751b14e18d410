//! What the pages of the Game screen are laid out with.

use crate::base::prelude::*;

const COLUMN: f32 = 360.0;
pub(super) const LOADOUT_NOTE: &str = "The last weapon starts in the hands. With no health listed, it is full.";

pub(super) fn padded(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(10)
}

pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).size(18.0).strong());
    ui.add_space(2.0);
}

pub(super) fn note(ui: &mut Ui, text: &str) {
    // Columns would otherwise stretch its lines.
    ui.vertical(|ui| ui.label(RichText::new(text).weak().size(12.0)));
}

/// The narrow column that lists what a page can edit.
pub(super) fn list(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::left(ui.id().with("list")).resizable(false).exact_size(200.0);
    panel.frame(padded(ui.visuals().panel_fill)).show_inside(ui, contents);
}

pub(super) fn list_row(ui: &mut Ui, is_chosen: bool, text: &str, aside: &str) -> Response {
    let aside = if aside.is_empty() { Atom::default() } else { RichText::new(aside).weak().into() };
    let button = Button::selectable(is_chosen, (text, Atom::grow(), aside)).truncate();
    ui.add(button.min_size(vec2(ui.available_width(), 24.0)))
}

/// A form that scrolls, with room left beside it for a preview.
pub(super) fn form(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::left(ui.id().with("form")).resizable(false).exact_size(COLUMN + 20.0);
    panel.frame(padded(ui.visuals().panel_fill)).show_inside(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(COLUMN - 12.0);
            contents(ui);
        })
    });
}

/// Whatever room is left.
pub(super) fn preview_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(padded(theme::BAR)).show_inside(ui, contents);
}

/// The largest view of a player's screen that fits, leaving `below` points under it.
pub(super) fn screen_rect(ui: &mut Ui, below: f32) -> Rect {
    let width = ui.available_width().min((ui.available_height() - below) * 16.0 / 9.0).max(64.0);
    ui.allocate_space(vec2(width, width * 9.0 / 16.0)).1
}

/// A page of `count` columns, which stack when the window is too narrow for them.
pub(super) fn columns(ui: &mut Ui, count: usize, mut column: impl FnMut(&mut Ui, usize)) {
    CentralPanel::default().frame(padded(ui.visuals().panel_fill)).show_inside(ui, |ui| {
        let across = ((ui.available_width() / (COLUMN + 16.0)) as usize).clamp(1, count);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for first in 0..across {
                    ui.allocate_ui_with_layout(vec2(COLUMN, 0.0), Layout::top_down(Align::Min), |ui| {
                        ui.set_width(COLUMN);
                        (first..count).step_by(across).for_each(|at| _ = ui.push_id(at, |ui| column(ui, at)));
                    });
                    ui.add_space(10.0);
                }
            });
        });
    });
}

/// Shows a form for a copy of the definitions, and makes what it changes an edit.
pub(super) fn edit_definitions(
    editor: &mut EditorContext,
    gesture: Gesture,
    form: impl FnOnce(ValueForms, &mut Definitions),
) {
    let EditorContext { session, library, .. } = editor;
    let forms = ValueForms::new(session, library);
    let mut definitions = forms.definitions.clone();
    form(forms, &mut definitions);
    if definitions != *forms.definitions {
        ridgeline_editor_core::game::definition_edits::update_pickups(forms.definitions, &mut definitions);
        session.document.edit(gesture).set_definitions(definitions);
    }
}

pub(super) fn error_line(ui: &mut Ui, reason: Option<&String>) {
    if let Some(reason) = reason {
        ui.colored_label(theme::ERROR, format!("{}  Not done: {reason}.", theme::icon::X_CIRCLE));
    }
}

pub(super) fn title_field(ui: &mut Ui, title: &mut String) {
    form::text(ui, "Shown as", title).on_hover_text("What the player sees it called");
}

/// Says why, in place of a preview, when there is no model to show.
pub(super) fn model(ui: &mut Ui, session: &Session, path: &AssetPath) -> Option<Arc<Model>> {
    let say = |error: Error| {
        let reason = if path.is_empty() { "Choose a model to see it here.".into() } else { error.to_string() };
        theme::notice(ui, RichText::new(reason).color(theme::WARNING));
    };
    session.assets().model(path).map_err(say).ok()
}
