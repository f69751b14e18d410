//! Makes new land from a seed.

use eframe::egui::Spinner;
use ridgeline_editor_core::terrain::{self, Landform, TerrainGenerator};

use super::{
    TerrainDialog, TerrainWork,
    map_form::{self, MAP_PIXELS},
};
use crate::base::prelude::*;

pub(crate) struct GenerateDialog {
    before: Terrain,
    water: Option<f32>,
    generator: TerrainGenerator,
    map: Option<TextureHandle>,
    /// The settings of the latest map, which may still be being drawn.
    mapped: Option<TerrainGenerator>,
    drawing: Option<Job<Option<Image>>>,
}

fn last_generator_id() -> egui::Id {
    egui::Id::new("terrain generator")
}

impl GenerateDialog {
    /// Starts from the settings that it last showed, so that a near miss can be adjusted.
    pub(crate) fn new(context: &Context, level: &Level) -> Self {
        let before = level.terrain.clone();
        let defaults =
            || TerrainGenerator::new(Landform::Hills, [before.heights.width(), before.heights.depth()], before.cell);
        let generator = context.data(|data| data.get_temp(last_generator_id())).unwrap_or_else(defaults);
        Self { before, water: level.environment.water, generator, map: None, mapped: None, drawing: None }
    }

    /// One map is finished before the next begins, so that it keeps changing while a slider is dragged.
    fn update_map(&mut self, context: &Context) {
        if let Some(Poll::Ready(map)) = self.drawing.as_ref().map(Job::poll) {
            (self.map, self.drawing) = (map.flatten().map(|map| images::upload(context, &map)), None);
        }
        if self.drawing.is_none() && self.mapped.as_ref() != Some(&self.generator) {
            let generator = self.mapped.insert(self.generator.clone()).clone();
            let water = if generator.form == Landform::Island { Some(0.0) } else { self.water };
            self.drawing = Some(Job::start(context, move |progress| {
                Some(terrain::shaded_map(&generator.preview(&progress.reporter())?, water, MAP_PIXELS))
            }));
        }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let defaults = |it: &TerrainGenerator| TerrainGenerator::new(it.form, it.samples, it.cell);
        let generator = &mut self.generator;
        let initial = defaults(generator);
        form::choice(ui, "Land", &mut generator.form, Landform::ALL.map(|form| (form, form.name())));
        form::row(ui, "Seed", |ui| {
            let field = ui.add(form::drag(&mut generator.seed, 0..=u32::MAX, ""));
            if ui.button(format!("{}  Another", icon::DICE_FIVE)).clicked() {
                generator.seed = generator.seed.wrapping_add(1);
            }
            field
        });
        map_form::grid_rows(ui, &mut generator.samples, &mut generator.cell);
        // Proportions follow the form, and also the map's size until the designer has set them.
        let is_default = (generator.height, generator.feature_size) == (initial.height, initial.feature_size);
        if generator.form != initial.form {
            *generator = TerrainGenerator { seed: generator.seed, ..defaults(generator) };
        } else if is_default {
            (generator.height, generator.feature_size) = (defaults(generator).height, defaults(generator).feature_size);
        }
        form::number(ui, "Summits", &mut generator.height, 1.0..=4000.0, " m high");
        form::number(ui, "Hills", &mut generator.feature_size, 8.0..=20_000.0, " m across");
        form::slider(ui, "Roughness", &mut generator.roughness, 0.0..=1.0, "");
        form::slider(ui, "Erosion", &mut generator.erosion, 0.0..=1.0, "");
    }
}

impl TerrainDialog for GenerateDialog {
    const TITLE: &str = "Generate terrain";
    const BUTTON: &str = "Generate";

    fn form(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                let area = map_form::show_map(ui, self.map.as_ref());
                if self.drawing.is_some() {
                    Spinner::new().paint_at(ui, Rect::from_min_size(area.min + Vec2::splat(8.0), Vec2::splat(18.0)));
                }
                let (size, state) =
                    (self.generator.size(), if self.drawing.is_some() { "Drawing" } else { "Preview of" });
                ui.weak(format!("{state} {:.0} by {:.0} m", size.x, size.y));
            });
            ui.vertical(|ui| self.settings(ui));
        });
        ui.weak("This replaces the heights, paint and holes. Objects stay, and follow the ground. It can be undone.");
        ui.data_mut(|data| data.insert_temp(last_generator_id(), self.generator.clone()));
        self.update_map(ui.ctx());
    }

    fn work(&self) -> Option<TerrainWork> {
        let (generator, before) = (self.generator.clone(), self.before.clone());
        Some(Box::new(move |progress| generator.generate(&before, progress)))
    }
}
