//! The preview map and the rows that the terrain's dialogs share.

use crate::base::prelude::*;

/// The side of a map, in points and in pixels.
pub(super) const MAP_POINTS: f32 = 216.0;
pub(super) const MAP_PIXELS: u32 = 256;
const SAMPLES: RangeInclusive<usize> = 65..=4097;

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
        egui::Image::new(map).corner_radius(4).paint_at(ui, Rect::from_center_size(area.center(), size));
    }
    area
}

/// The number of samples along each side, and the metres between them.
pub(super) fn grid_rows(ui: &mut Ui, samples: &mut [usize; 2], cell: &mut f32) {
    let squares = (6..=12).map(|power| (1 << power) + 1).map(|side| ([side; 2], format!("{side} by {side}")));
    form::row(ui, "Samples", |ui| form::menu(ui, samples, "Custom", squares));
    form::number(ui, "Width", &mut samples[0], SAMPLES, " samples");
    form::number(ui, "Depth", &mut samples[1], SAMPLES, " samples");
    form::number(ui, "Samples every", cell, 0.25..=cell.max(12.0), " m");
}
