//! The ground's layers: which one is painted, and each one's picture, scale and rules.

use eframe::egui::{ScrollArea, Ui, Vec2};
use ridgeline_editor_core::tools::SculptMode;
use ridgeline_formats::{
    AssetPath,
    assets::{AssetKind, import},
    project::{MAX_LAYERS, Mask, TerrainLayer, ranges},
};

use crate::{
    action::Action,
    desk::Desk,
    form,
    panels::{
        swatch::{self, Swatch},
        thumbnails::Thumbnails,
    },
    subforms,
    theme::icon,
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, thumbnails: &mut Thumbnails) {
    let mut layers = desk.session.document.level().terrain.layers.clone();
    let mut chosen = desk.toolbox.sculpt.brush.layer.min(layers.len().saturating_sub(1));
    let size = Vec2::splat(swatch::width(ui, 5).min(64.0));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(swatch::GAP);
        for (index, layer) in layers.iter().enumerate() {
            let (name, is_chosen) =
                (&format!("Layer {}: {}", index + 1, import::display_name(&layer.texture)), index == chosen);
            let swatch = Swatch { name, asset: Some((&layer.texture, AssetKind::Texture)), icon: "?", is_chosen, size };
            if swatch.show(ui, desk, thumbnails).clicked() {
                chosen = index;
                desk.actions.push(Action::UseBrush(SculptMode::Paint));
            }
        }
        let add = Swatch { name: "Add a layer", asset: None, icon: icon::PLUS, is_chosen: false, size };
        if layers.len() < MAX_LAYERS && add.show(ui, desk, thumbnails).clicked() {
            let pictures = pictures(desk);
            let unused = pictures.iter().find(|&&picture| layers.iter().all(|layer| layer.texture != *picture));
            let picture = unused.or(pictures.first()).map(|&picture| picture.clone()).unwrap_or_default();
            chosen = layers.len();
            layers.push(TerrainLayer { texture: picture, ..TerrainLayer::default() });
            desk.actions.push(Action::UseBrush(SculptMode::Paint));
        }
    });
    if let Some(layer) = layers.get_mut(chosen) {
        ui.push_id(chosen, |ui| {
            picture_menu(ui, desk, thumbnails, &mut layer.texture);
            form::number(ui, "Repeats every", &mut layer.size, ranges::LAYER_SIZE, " m");
            rules(ui, layer, chosen == 0, desk.session.document.level().terrain.range);
        });
        ui.horizontal(|ui| arrange(ui, &mut layers, &mut chosen));
    }
    desk.toolbox.sculpt.brush.layer = chosen;
    if layers != desk.session.document.level().terrain.layers {
        desk.session.document.edit("Change ground layers").set_layers(layers);
    }
}

/// The kit's ground comes first, then what the designer has imported. Its cut-out pictures are no use here.
fn pictures(desk: &Desk) -> Vec<&AssetPath> {
    let is_cut_out = |path: &AssetPath| ["assets/effects", "assets/icons", "assets/plants"].contains(&path.folder());
    let mut pictures: Vec<&AssetPath> = desk.library.pictures.iter().filter(|path| !is_cut_out(path)).collect();
    pictures.sort_by_key(|path| ["assets/ground", "assets/pictures"].map(|folder| path.folder() != folder));
    pictures
}

fn picture_menu(ui: &mut Ui, desk: &Desk, thumbnails: &mut Thumbnails, picture: &mut AssetPath) {
    let is_missing = !desk.library.pictures.contains(picture);
    let title = format!("{}{}", import::display_name(picture), if is_missing { " (missing)" } else { "" });
    let choices = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(swatch::GAP);
        for row in pictures(desk).chunks(4) {
            ui.horizontal(|ui| {
                for &path in row {
                    let (name, asset, size) =
                        (import::display_name(path), Some((path, AssetKind::Texture)), Vec2::splat(64.0));
                    let swatch = Swatch { name, asset, icon: "?", is_chosen: path == picture, size };
                    if swatch.show(ui, desk, thumbnails).clicked() {
                        *picture = path.clone();
                    }
                }
            });
        }
    };
    form::row(ui, "Picture", |ui| {
        let menu = |ui: &mut Ui| ScrollArea::vertical().max_height(280.0).show(ui, choices);
        ui.menu_button(format!("{}  {title}", icon::IMAGE), menu).response
    });
}

fn rules(ui: &mut Ui, layer: &mut TerrainLayer, is_first: bool, (lowest, highest): (f32, f32)) {
    if is_first {
        ui.weak("The first layer lies under the others.");
        return;
    }
    ui.spacing_mut().button_padding.x = 3.0;
    form::optional(ui, "By slope", &mut layer.slope, (30.0, 90.0), |ui, it| form::span(ui, it, 0.0..=90.0, "°"));
    let upper = (10.0_f32.clamp(lowest, highest), highest.ceil());
    form::optional(ui, "By height", &mut layer.height, upper, |ui, it| form::span(ui, it, -20_000.0..=20_000.0, " m"));
    if !layer.has_rule() {
        ui.weak("It shows only where you paint it.");
    }
}

fn arrange(ui: &mut Ui, layers: &mut Vec<TerrainLayer>, chosen: &mut usize) {
    let mut button = |symbol: &str, name: &str, is_enabled: bool| {
        ui.add_enabled_ui(is_enabled, |ui| subforms::icon_button(ui, symbol, name)).inner.clicked()
    };
    let (at, is_painted) = (*chosen, !layers[*chosen].paint.is_empty());
    let sinks = button(icon::CARET_LEFT, "Move under the layer before", at > 0);
    let rises = button(icon::CARET_RIGHT, "Move over the next layer", at + 1 < layers.len());
    if sinks || rises {
        *chosen = if sinks { at - 1 } else { at + 1 };
        layers.swap(at, *chosen);
    }
    if button(icon::ERASER, "Wipe away all of its paint", is_painted) {
        layers[at].paint = Mask::default();
    }
    if button(icon::TRASH, "Remove this layer", true) {
        layers.remove(at);
        *chosen = at.saturating_sub(1);
    }
}
