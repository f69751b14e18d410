//! What the terrain's dialogs share.

use std::ops::RangeInclusive;

use eframe::egui::{ColorImage, Context, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2};
use ridgeline_editor_core::terrain::{ProgressFn, TerrainReplacement};
use ridgeline_formats::images::Image;

use crate::{form, theme};

/// The side of a map, in points and in pixels.
pub(super) const MAP_POINTS: f32 = 216.0;
pub(super) const MAP_PIXELS: u32 = 256;
const SAMPLES: RangeInclusive<usize> = 65..=4097;

/// Runs off the UI thread. Gives nothing if it was cancelled.
pub(crate) type TerrainWork = Box<dyn FnOnce(ProgressFn) -> Option<TerrainReplacement> + Send>;

pub(crate) trait TerrainForm: Send {
    /// The title, and the main button.
    fn wording(&self) -> (&'static str, &'static str);

    fn show(&mut self, ui: &mut Ui);

    /// None while its settings make no terrain.
    fn work(&self) -> Option<TerrainWork>;
}

pub(super) fn upload(context: &Context, map: &Image) -> TextureHandle {
    let size = [map.width as usize, map.height as usize];
    context.load_texture(
        "map",
        ColorImage::from_rgba_unmultiplied(size, map.pixels.as_flattened()),
        TextureOptions::LINEAR,
    )
}

/// A dark square for a map.
pub(super) fn map_area(ui: &mut Ui) -> Rect {
    let (area, _) = ui.allocate_exact_size(Vec2::splat(MAP_POINTS), Sense::hover());
    ui.painter().rect_filled(area, 4, theme::BAR);
    area
}

pub(super) fn show_map(ui: &mut Ui, map: Option<&TextureHandle>) -> Rect {
    let area = map_area(ui);
    if let Some(map) = map {
        let size = map.size_vec2() * (MAP_POINTS / map.size_vec2().max_elem());
        eframe::egui::Image::new(map).corner_radius(4).paint_at(ui, Rect::from_center_size(area.center(), size));
    }
    area
}

/// The number of samples along each side, and the metres between them.
pub(super) fn grid_rows(ui: &mut Ui, samples: &mut [usize; 2], cell: &mut f32) {
    let squares = (6..=12).map(|power| (1 << power) + 1).map(|side| ([side; 2], format!("{side} by {side}")));
    form::row(ui, "Samples", |ui| form::menu(ui, samples, "Custom", squares));
    form::number(ui, "Width", &mut samples[0], SAMPLES, " samples");
    form::number(ui, "Depth", &mut samples[1], SAMPLES, " samples");
    form::number(ui, "Samples every", cell, 0.25..=12.0, " m");
}
