//! Makes new land from a seed.

use std::task::Poll;

use eframe::egui::{Context, Id, Rect, Spinner, TextureHandle, Ui, Vec2};
use ridgeline_editor_core::terrain::{self, Landform, TerrainGenerator};
use ridgeline_formats::{
    images::Image,
    project::{Level, Terrain},
};

use super::parts::{self, MAP_PIXELS, TerrainForm, TerrainWork};
use crate::{form, job::Job, theme::icon};

pub(super) struct Generator {
    before: Terrain,
    water: Option<f32>,
    recipe: TerrainGenerator,
    map: Option<TextureHandle>,
    /// The recipe of the latest map, which may still be being drawn.
    mapped: Option<TerrainGenerator>,
    drawing: Option<Job<Option<Image>>>,
}

fn latest_recipe() -> Id {
    Id::new("terrain recipe")
}

impl Generator {
    /// Goes on from the recipe that it last showed, so that a near miss can be adjusted.
    pub(super) fn new(context: &Context, level: &Level) -> Self {
        let before = level.terrain.clone();
        let usual =
            || TerrainGenerator::new(Landform::Hills, [before.heights.width(), before.heights.depth()], before.cell);
        let recipe = context.data(|data| data.get_temp(latest_recipe())).unwrap_or_else(usual);
        Self { before, water: level.environment.water, recipe, map: None, mapped: None, drawing: None }
    }

    /// One map is finished before the next begins, so that it keeps changing while a slider is dragged.
    fn tend_map(&mut self, context: &Context) {
        if let Some(Poll::Ready(map)) = self.drawing.as_ref().map(Job::poll) {
            (self.map, self.drawing) = (map.flatten().map(|map| parts::upload(context, &map)), None);
        }
        if self.drawing.is_none() && self.mapped.as_ref() != Some(&self.recipe) {
            let recipe = self.mapped.insert(self.recipe.clone()).clone();
            let water = if recipe.form == Landform::Island { Some(0.0) } else { self.water };
            self.drawing = Some(Job::start(context, move |progress| {
                Some(terrain::shaded_map(&recipe.preview(&|share| progress.report(share))?, water, MAP_PIXELS))
            }));
        }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let (recipe, usual) =
            (&mut self.recipe, |it: &TerrainGenerator| TerrainGenerator::new(it.form, it.samples, it.cell));
        let usual_before = usual(recipe);
        form::choice(ui, "Land", &mut recipe.form, Landform::ALL.map(|form| (form, form.name())));
        form::row(ui, "Seed", |ui| {
            let field = ui.add(form::drag(&mut recipe.seed, 0..=u32::MAX, ""));
            if ui.button(format!("{}  Another", icon::DICE_FIVE)).clicked() {
                recipe.seed = recipe.seed.wrapping_add(1);
            }
            field
        });
        parts::grid_rows(ui, &mut recipe.samples, &mut recipe.cell);
        // Proportions follow the form, and also the map's size until the designer has set them.
        let is_as_usual = (recipe.height, recipe.feature_size) == (usual_before.height, usual_before.feature_size);
        if recipe.form != usual_before.form {
            *recipe = TerrainGenerator { seed: recipe.seed, ..usual(recipe) };
        } else if is_as_usual {
            (recipe.height, recipe.feature_size) = (usual(recipe).height, usual(recipe).feature_size);
        }
        form::number(ui, "Summits", &mut recipe.height, 1.0..=4000.0, " m high");
        form::number(ui, "Hills", &mut recipe.feature_size, 8.0..=20_000.0, " m across");
        form::slider(ui, "Roughness", &mut recipe.roughness, 0.0..=1.0, "");
        form::slider(ui, "Erosion", &mut recipe.erosion, 0.0..=1.0, "");
    }
}

impl TerrainForm for Generator {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Generate terrain", "Generate")
    }

    fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                let area = parts::show_map(ui, self.map.as_ref());
                if self.drawing.is_some() {
                    Spinner::new().paint_at(ui, Rect::from_min_size(area.min + Vec2::splat(8.0), Vec2::splat(18.0)));
                }
                let (size, state) = (self.recipe.size(), if self.drawing.is_some() { "Drawing" } else { "Preview of" });
                ui.weak(format!("{state} {:.0} by {:.0} m", size.x, size.y));
            });
            ui.vertical(|ui| self.settings(ui));
        });
        ui.weak("This replaces the heights, paint and holes. Objects stay, and follow the ground. It can be undone.");
        ui.data_mut(|data| data.insert_temp(latest_recipe(), self.recipe.clone()));
        self.tend_map(ui.ctx());
    }

    fn work(&self) -> Option<TerrainWork> {
        let (recipe, before) = (self.recipe.clone(), self.before.clone());
        Some(Box::new(move |go_on| recipe.generate(&before, go_on)))
    }
}
