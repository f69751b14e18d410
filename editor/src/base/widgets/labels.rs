//! Text over the level, each piece on a dark background.

use crate::base::prelude::*;

const MARGIN: Vec2 = vec2(6.0, 2.0);

/// Labels that don't overlap.
pub(crate) struct Labels {
    painter: Painter,
    /// How many heights a label tries before it is left out.
    rows: usize,
    taken: Vec<Rect>,
}

impl Labels {
    pub(crate) fn new(painter: Painter, rows: usize) -> Self {
        Self { painter, rows, taken: Vec::new() }
    }

    pub(crate) fn count(&self) -> usize {
        self.taken.len()
    }

    /// Puts one just above `at`, or in the lowest free row above it.
    pub(crate) fn add_above(&mut self, at: Pos2, text: &str, colour: Color32) {
        let free_row = |size: Vec2| {
            let row = |row: usize| Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, (size.y + 1.0) * row as f32), size);
            (0..self.rows).map(row).find(|rect| !self.taken.iter().any(|other| other.intersects(*rect)))
        };
        let rect = paint(&self.painter, text, colour, free_row);
        self.taken.extend(rect);
    }
}

/// `place` is given the label's size.
pub(crate) fn paint(
    painter: &Painter,
    text: &str,
    colour: Color32,
    place: impl FnOnce(Vec2) -> Option<Rect>,
) -> Option<Rect> {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), colour);
    let rect = place(text.size() + MARGIN * 2.0)?;
    painter.rect_filled(rect, 8, Color32::from_black_alpha(190));
    painter.galley(rect.min + MARGIN, text, colour);
    Some(rect)
}
