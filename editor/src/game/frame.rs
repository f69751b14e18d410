//! What the pages of the Game screen are laid out with.

use std::sync::Arc;

use eframe::egui::{
    Align, Atom, Button, CentralPanel, Color32, Frame, Id, Key, Layout, Panel, Rect, Response, RichText, ScrollArea,
    TextureHandle, TextureOptions, Ui, vec2,
};
use ridgeline_formats::{AssetPath, Error, assets::Assets, images::Image, model::Model, project::Definitions};

use crate::{desk::Desk, form, panels::thumbnails, subforms::Stock, theme};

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
pub(super) fn rest(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(padded(theme::BAR)).show_inside(ui, contents);
}

/// The largest picture of a player's screen that fits, leaving `below` points under it.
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
pub(super) fn edit_definitions(desk: &mut Desk, gesture: &str, form: impl FnOnce(Stock, &mut Definitions)) {
    let stock = Stock::new(&desk.session, &desk.library);
    let mut definitions = stock.definitions.clone();
    form(stock, &mut definitions);
    if definitions != *stock.definitions {
        ridgeline_editor_core::game::definition_edits::update_pickups(stock.definitions, &mut definitions);
        desk.session.document.edit(gesture).set_definitions(definitions);
    }
}

/// A name that other things refer to. Gives the new one when the designer has finished typing it.
pub(super) fn name_field(ui: &mut Ui, name: &str) -> Option<String> {
    let id = ui.id().with(("name", name));
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.into());
    let response = ui.push_id(id, |ui| form::text(ui, "Name", &mut typed)).inner;
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (response.lost_focus() && typed != name && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(typed)
}

pub(super) fn refusal(ui: &mut Ui, reason: Option<&String>) {
    if let Some(reason) = reason {
        ui.colored_label(theme::ERROR, format!("{}  Not done: {reason}.", theme::icon::X_CIRCLE));
    }
}

/// A share from 0 to 1, shown in hundredths.
pub(super) fn percent(ui: &mut Ui, label: &str, share: &mut f32) -> Response {
    let mut hundredths = *share * 100.0;
    let response =
        form::row(ui, label, |ui| ui.add(form::drag(&mut hundredths, 0.0..=100.0, "%").speed(0.5).max_decimals(0)));
    if hundredths != *share * 100.0 {
        *share = hundredths.round() / 100.0;
    }
    response
}

pub(super) fn title_field(ui: &mut Ui, title: &mut String) {
    form::text(ui, "Shown as", title).on_hover_text("What the player sees it called");
}

/// Says why, in place of a preview, when there is no model to show.
pub(super) fn model(ui: &mut Ui, desk: &Desk, path: &AssetPath) -> Option<Arc<Model>> {
    let say = |error: Error| {
        let reason = if path.is_empty() { "Choose a model to see it here.".into() } else { error.to_string() };
        theme::notice(ui, RichText::new(reason).color(theme::WARNING));
    };
    desk.session.assets().model(path).map_err(say).ok()
}

/// A small copy of a picture, kept until the picture changes.
pub(super) fn texture(ui: &Ui, assets: &Assets, path: &AssetPath) -> Option<TextureHandle> {
    let (picture, id) = (assets.texture(path).ok()?, Id::new(("swatch", path)));
    let kept = ui.data(|data| data.get_temp::<(Arc<Image>, TextureHandle)>(id));
    kept.filter(|(shown, _)| Arc::ptr_eq(shown, &picture)).map(|(_, texture)| texture).or_else(|| {
        let texture = thumbnails::upload(ui.ctx(), &thumbnails::shrink(&picture, 128), TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, (picture, texture.clone())));
        Some(texture)
    })
}
