//! Changes how deep and how high the ground can go.

use ridgeline_editor_core::terrain;

use super::{TerrainDialog, TerrainWork};
use crate::base::prelude::*;

/// Metres above and below zero.
const LIMIT: f32 = 20_000.0;

pub(crate) struct RangeDialog {
    before: Terrain,
    /// The lowest and the highest ground that there is.
    extremes: (f32, f32),
    range: (f32, f32),
}

impl RangeDialog {
    pub(crate) fn new(terrain: &Terrain) -> Self {
        Self { before: terrain.clone(), extremes: terrain::height_extremes(terrain), range: terrain.range }
    }
}

impl TerrainDialog for RangeDialog {
    const TITLE: &str = "Change the height range";
    const BUTTON: &str = "Change";

    fn form(&mut self, ui: &mut Ui) {
        let ((floor, ceiling), (lowest, highest)) = (&mut self.range, self.extremes);
        ui.label("Brushes stop at these heights. The land keeps its shape.");
        form::number(ui, "Highest", ceiling, *floor + 1.0..=LIMIT.max(*floor + 1.0), " m");
        form::number(ui, "Lowest", floor, (*ceiling - 1.0).min(-LIMIT)..=*ceiling - 1.0, " m");
        let step = (*ceiling - *floor) / 65.535;
        ui.weak(format!(
            "The ground lies from {lowest:.1} to {highest:.1} m. Heights will be kept in steps of {step:.1} mm."
        ));
        if lowest < *floor - 0.01 || highest > *ceiling + 0.01 {
            ui.colored_label(theme::WARNING, "Ground beyond the range will be cut flat.");
        }
    }

    fn work(&self) -> Option<TerrainWork> {
        let (before, range) = (self.before.clone(), self.range);
        Some(Box::new(move |progress| terrain::set_range(&before, range, progress)))
    }
}
