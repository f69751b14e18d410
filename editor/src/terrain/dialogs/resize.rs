//! Crops, extends or stretches the land, or gives it more or less detail.

use glam::Vec2;
use ridgeline_editor_core::terrain::{self, ResizeMode};

use super::{
    TerrainDialog, TerrainWork,
    map_form::{self, MAP_PIXELS, MAP_POINTS},
};
use crate::base::prelude::*;

pub(crate) struct ResizeDialog {
    before: Terrain,
    water: Option<f32>,
    /// Of the objects and waypoints.
    positions: Vec<Vec2>,
    samples: [usize; 2],
    cell: f32,
    stretches: bool,
    anchor: Vec2,
    map: Option<TextureHandle>,
}

impl ResizeDialog {
    pub(crate) fn new(level: &Level) -> Self {
        let (before, objects) = (level.terrain.clone(), level.objects.values().map(|object| object.position));
        Self {
            water: level.environment.water,
            positions: objects.chain(level.waypoints.values().map(|it| it.position)).map(|it| it.xz()).collect(),
            samples: [before.heights.width(), before.heights.depth()],
            cell: before.cell,
            stretches: false,
            anchor: Vec2::splat(0.5),
            map: None,
            before,
        }
    }

    fn size(&self) -> Vec2 {
        Vec2::from(self.samples.map(|samples| (samples - 1) as f32)) * self.cell
    }

    /// The first corner and the size of the old land, on the new map.
    fn old_land(&self) -> (Vec2, Vec2) {
        let (old, new) = (self.before.size(), self.size());
        if self.stretches { (Vec2::ZERO, new) } else { ((new - old) * self.anchor, old) }
    }

    /// The old land, with the new map's edge drawn over it.
    fn show_map(&mut self, ui: &mut Ui) {
        let (area, (corner, land), size) = (map_form::map_area(ui), self.old_land(), self.size());
        let (first, whole) = (corner.min(Vec2::ZERO), land.max(size));
        let on_screen = |place: Vec2| {
            let offset = (place - first - whole * 0.5) * ((MAP_POINTS - 8.0) / whole.max_element());
            area.center() + vec2(offset.x, offset.y)
        };
        let draw = || images::upload(ui.ctx(), &terrain::shaded_map(&self.before, self.water, MAP_PIXELS));
        let map = egui::Image::new(&*self.map.get_or_insert_with(draw));
        map.paint_at(ui, Rect::from_min_max(on_screen(corner), on_screen(corner + land)));
        let edge = Rect::from_min_max(on_screen(Vec2::ZERO), on_screen(size));
        ui.painter().rect_stroke(edge, 0, Stroke::new(2.0, theme::ACCENT), StrokeKind::Outside);
    }

    fn anchors(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for (row, z) in [("top", 0.0), ("middle", 0.5), ("bottom", 1.0)] {
            ui.horizontal(|ui| {
                for (column, x) in [("left", 0.0), ("centre", 0.5), ("right", 1.0)] {
                    let is_chosen = self.anchor == Vec2::new(x, z);
                    let button = ui.add(Button::new("").selected(is_chosen).min_size(vec2(21.0, 21.0)));
                    let name = format!("{row} {column}");
                    button.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &name));
                    if button.clicked() {
                        self.anchor = Vec2::new(x, z);
                    }
                }
            });
        }
    }
}

impl TerrainDialog for ResizeDialog {
    const TITLE: &str = "Resize the terrain";
    const BUTTON: &str = "Resize";

    fn form(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            self.show_map(ui);
            ui.vertical(|ui| {
                map_form::grid_rows(ui, &mut self.samples, &mut self.cell);
                let fits = [(false, "Crop or extend it"), (true, "Stretch it to fit")];
                form::choice(ui, "The land", &mut self.stretches, fits);
                if !self.stretches {
                    form::row(ui, "Keep it at", |ui| ui.vertical(|ui| self.anchors(ui)).response);
                }
            });
        });
        let (old, new, (corner, _)) = (self.before.size(), self.size(), self.old_land());
        ui.weak(format!("From {:.0} by {:.0} m to {:.0} by {:.0} m.", old.x, old.y, new.x, new.y));
        let is_left_out = |&&place: &&Vec2| (place + corner).clamp(Vec2::ZERO, new) != place + corner;
        let count = self.positions.iter().filter(is_left_out).count();
        if count > 0 && !self.stretches {
            ui.colored_label(theme::WARNING, format!("Objects and waypoints left outside the map: {count}"));
        }
    }

    fn work(&self) -> Option<TerrainWork> {
        let (before, samples, cell) = (self.before.clone(), self.samples, self.cell);
        let fit = if self.stretches { ResizeMode::Stretch } else { ResizeMode::Anchor(self.anchor) };
        Some(Box::new(move |progress| terrain::resize(&before, samples, cell, fit, progress)))
    }
}
