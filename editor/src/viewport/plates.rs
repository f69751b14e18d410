//! Words over the level, each on a dark plate.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

const MARGIN: Vec2 = vec2(6.0, 2.0);

/// Centred on `at`, whatever is there.
pub(super) fn tag(painter: &Painter, at: Pos2, text: &str, colour: Color32) {
    paint(painter, text, colour, |size| Some(Rect::from_center_size(at, size)));
}

/// Plates that keep clear of one another.
pub(super) struct Plates {
    painter: Painter,
    /// How many heights a plate tries before it is left out.
    rows: usize,
    taken: Vec<Rect>,
}

impl Plates {
    pub(super) fn new(painter: Painter, rows: usize) -> Self {
        Self { painter, rows, taken: Vec::new() }
    }

    pub(super) fn count(&self) -> usize {
        self.taken.len()
    }

    /// Stands one on `at`, or in the lowest free row above it.
    pub(super) fn stand(&mut self, at: Pos2, text: &str, colour: Color32) {
        let free_row = |size: Vec2| {
            let row = |row: usize| Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, (size.y + 1.0) * row as f32), size);
            (0..self.rows).map(row).find(|plate| !self.taken.iter().any(|other| other.intersects(*plate)))
        };
        let plate = paint(&self.painter, text, colour, free_row);
        self.taken.extend(plate);
    }
}

/// `place` is told the plate's size.
fn paint(painter: &Painter, text: &str, colour: Color32, place: impl FnOnce(Vec2) -> Option<Rect>) -> Option<Rect> {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), colour);
    let plate = place(text.size() + MARGIN * 2.0)?;
    painter.rect_filled(plate, 8, Color32::from_black_alpha(190));
    painter.galley(plate.min + MARGIN, text, colour);
    Some(plate)
}
