//! What the level has one of: its names, sky, sun, haze, water and ground textures.

use eframe::egui::{TextEdit, Ui};
use ridgeline_editor_core::document::LevelSettings;
use ridgeline_formats::project::{Layer, MAX_LAYERS, Terrain};

use crate::{action::Action, desk::Desk, form, theme::icon};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let document = &desk.session.document;
    let (mut game, mut settings) = (document.project().game.clone(), LevelSettings::of(document.level()));
    let mut layers = document.level().terrain.layers.clone();
    form::text(ui, "Game title", &mut game.title);
    form::text(ui, "Level title", &mut settings.title);
    form::row(ui, "Briefing", |ui| {
        ui.add(TextEdit::multiline(&mut settings.briefing).desired_rows(2).desired_width(f32::INFINITY))
    });
    form::section(ui, "Sky and light", |ui| {
        let environment = &mut settings.environment;
        form::optional_asset(ui, "Sky", &mut environment.sky, &desk.library.skies);
        form::slider(ui, "Sun direction", &mut environment.sun_yaw, -180.0..=180.0, "°");
        form::slider(ui, "Sun height", &mut environment.sun_elevation, 2.0..=90.0, "°");
        form::colour(ui, "Sunlight", &mut environment.sunlight);
        form::colour(ui, "Ambient light", &mut environment.ambient);
        form::row(ui, "Haze", |ui| form::span(ui, &mut environment.fog, 0.0..=5000.0, " m"));
        form::optional(ui, "Water", &mut environment.water, 0.5, |ui, height| {
            ui.add(form::drag(height, -5000.0..=5000.0, " m").max_decimals(2))
        });
    });
    form::section(ui, "Terrain", |ui| {
        let terrain = &document.level().terrain;
        let (size, (lowest, highest)) = (terrain.size(), terrain.range);
        ui.weak(format!("{:.0} by {:.0} m, from {lowest:.0} to {highest:.0} m high", size.x, size.y));
        Action::ImportHeightmap.button(ui, &mut desk.actions);
    });
    form::section(ui, "Ground textures", |ui| layers_form(ui, &mut layers, &desk.library.pictures));

    let document = &mut desk.session.document;
    if game != document.project().game {
        document.edit("Rename game").set_game(game);
    }
    if settings != LevelSettings::of(document.level()) {
        document.edit("Change level settings").set_settings(settings);
    }
    if layers != document.level().terrain.layers {
        let terrain = Terrain { layers, ..document.level().terrain.clone() };
        document.edit("Change ground textures").set_terrain(terrain);
    }
}

fn layers_form(ui: &mut Ui, layers: &mut Vec<Layer>, pictures: &[ridgeline_formats::AssetPath]) {
    let mut is_first = true;
    form::list(ui, layers, |ui, layer| {
        let is_first = std::mem::take(&mut is_first);
        form::asset(ui, if is_first { "Everywhere" } else { "On top" }, &mut layer.picture, pictures);
        form::number(ui, "Repeats every", &mut layer.size, 0.25..=500.0, " m");
        if !is_first {
            form::optional(ui, "By slope", &mut layer.slope, (30.0, 90.0), |ui, it| {
                form::span(ui, it, 0.0..=90.0, "°")
            });
            form::optional(ui, "By height", &mut layer.height, (10.0, 500.0), |ui, it| {
                form::span(ui, it, -5000.0..=5000.0, " m")
            });
        }
    });
    if layers.len() < MAX_LAYERS && ui.button(format!("{}  Add a texture", icon::PLUS)).clicked() {
        let picture = layers.first().map(|first| first.picture.clone()).unwrap_or_default();
        layers.push(Layer { picture, height: (!layers.is_empty()).then_some((10.0, 500.0)), ..Layer::default() });
    }
}
