//! The ground's layers: which one is painted, and each one's texture, scale and rules.

use ridgeline_editor_core::terrain::{Brush, SculptMode};
use ridgeline_formats::project::{MAX_LAYERS, Mask, TerrainLayer};

use crate::{
    assets::{Swatch, Thumbnails, swatch},
    base::prelude::*,
};

pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext, brush: &mut Brush, thumbnails: &mut Thumbnails) {
    let mut layers = editor.session.document.level().terrain.layers.clone();
    let mut chosen = brush.layer.min(layers.len().saturating_sub(1));
    let size = Vec2::splat(swatch::width(ui, 5).min(64.0));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(swatch::GAP);
        for (index, layer) in layers.iter().enumerate() {
            let (name, is_chosen) =
                (&format!("Layer {}: {}", index + 1, import::display_name(&layer.texture)), index == chosen);
            let swatch = Swatch { name, asset: Some((&layer.texture, AssetKind::Texture)), icon: "?", is_chosen, size };
            if swatch.show(ui, &editor.session, thumbnails).clicked() {
                chosen = index;
                editor.actions.push(TerrainAction::UseBrush(SculptMode::Paint));
            }
        }
        let add = Swatch { name: "Add a layer", asset: None, icon: icon::PLUS, is_chosen: false, size };
        if layers.len() < MAX_LAYERS && add.show(ui, &editor.session, thumbnails).clicked() {
            let textures = textures(&editor.library);
            let unused = textures.iter().find(|&&texture| layers.iter().all(|layer| layer.texture != *texture));
            let texture = unused.or(textures.first()).map(|&texture| texture.clone()).unwrap_or_default();
            chosen = layers.len();
            layers.push(TerrainLayer { texture, ..TerrainLayer::default() });
            editor.actions.push(TerrainAction::UseBrush(SculptMode::Paint));
        }
    });
    if let Some(layer) = layers.get_mut(chosen) {
        ui.push_id(chosen, |ui| {
            texture_menu(ui, editor, thumbnails, &mut layer.texture);
            form::number(ui, "Repeats every", &mut layer.size, ranges::LAYER_SIZE, " m");
            rules(ui, layer, chosen == 0, editor.session.document.level().terrain.range);
        });
        ui.horizontal(|ui| arrange(ui, &mut layers, &mut chosen));
    }
    brush.layer = chosen;
    if layers != editor.session.document.level().terrain.layers {
        editor.session.document.edit(Gesture::new("Change ground layers")).set_layers(layers);
    }
}

/// The kit's ground comes first, then what the designer has imported. Its cut-out textures are no use here.
fn textures(library: &Library) -> Vec<&AssetPath> {
    let is_cut_out = |path: &AssetPath| ["assets/effects", "assets/icons", "assets/plants"].contains(&path.folder());
    let mut textures: Vec<&AssetPath> = library.textures.iter().filter(|path| !is_cut_out(path)).collect();
    textures.sort_by_key(|path| ["ground", "textures"].map(|folder| asset_folder(path) != folder));
    textures
}

fn texture_menu(ui: &mut Ui, editor: &EditorContext, thumbnails: &mut Thumbnails, texture: &mut AssetPath) {
    let EditorContext { session, library, .. } = editor;
    let is_missing = !library.textures.contains(texture);
    let title = format!("{}{}", import::display_name(texture), if is_missing { " (missing)" } else { "" });
    let mut choices = |ui: &mut Ui, query: &search::Query| {
        let mut found = textures(library);
        found.retain(|path| query.rank(import::display_name(path), asset_folder(path)).is_some());
        ui.spacing_mut().item_spacing = Vec2::splat(swatch::GAP);
        for row in found.chunks(4) {
            ui.horizontal(|ui| {
                for &path in row {
                    let (name, asset, size) =
                        (import::display_name(path), Some((path, AssetKind::Texture)), Vec2::splat(64.0));
                    let swatch = Swatch { name, asset, icon: "?", is_chosen: path == texture, size };
                    if swatch.show(ui, session, thumbnails).clicked() {
                        *texture = path.clone();
                        ui.close();
                    }
                }
            });
        }
    };
    form::row(ui, "Texture", |ui| {
        let button = ui.button(format!("{}  {title}", icon::IMAGE));
        search::popup(&button).show(|ui| {
            let (query, _) = search::field(ui);
            ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).show(ui, |ui| choices(ui, &query));
        });
        button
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
        ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, symbol, name)).inner.clicked()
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
