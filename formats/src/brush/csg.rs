//! Constructive solid geometry: what brushes make together.

use super::{Brush, BrushError, Face, FaceTexture, MIN_THICKNESS, hull};

impl Brush {
    /// The part that is also inside `other`, whose textures go on the cuts. None if they only touch.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let parts = |a: &Self, b: &Self| {
            a.faces.iter().any(|face| b.geometry.corners.iter().all(|it| face.plane.height_of(*it) > -MIN_THICKNESS))
        };
        if parts(self, other) || parts(other, self) {
            return None;
        }
        Self::new([&self.faces[..], &other.faces[..]].concat(), self.contents).ok()
    }

    /// What is left without `cutter`, whose textures go on the cuts. None if it takes nothing away.
    ///
    /// Upright cuts come first, which leaves a wall whole on each side of a doorway.
    pub fn subtract(&self, cutter: &Self) -> Option<Vec<Self>> {
        self.cut_round(cutter, |face| face.plane.normal.y.abs())
    }

    /// Its floor, roof and walls, each this thick.
    pub fn hollow(&self, thickness: f32) -> Result<Vec<Self>, BrushError> {
        let walls = self.cut_round(&self.grown(-thickness)?, |face| -face.plane.normal.y.abs());
        walls.filter(|walls| !walls.is_empty()).ok_or(BrushError::Empty)
    }

    /// The smallest brush that holds them all, with the contents of the first.
    pub fn merge(brushes: &[Self]) -> Result<Self, BrushError> {
        let contents = brushes.first().ok_or(BrushError::Empty)?.contents;
        let points = Vec::from_iter(brushes.iter().flat_map(|brush| &brush.geometry.corners).copied());
        let faces = Vec::from_iter(brushes.iter().flat_map(|brush| &brush.faces).cloned());
        hull::around(&points, &faces, &FaceTexture::default(), contents)
    }

    /// Cuts one piece off at each face of the hole, in rising `order`.
    fn cut_round(&self, cutter: &Self, order: impl Fn(&Face) -> f64) -> Option<Vec<Self>> {
        // Only the faces that reach into this brush cut it, or it would fall into needless pieces.
        let mut cuts = self.intersection(cutter)?.faces;
        cuts.retain(|cut| self.faces.iter().all(|own| own.plane != cut.plane));
        cuts.sort_by(|a, b| order(a).total_cmp(&order(b)));
        let (mut rest, mut pieces) = (self.clone(), Vec::new());
        for Face { plane, texture } in cuts {
            pieces.extend(rest.clipped(plane.flipped(), &texture));
            rest = rest.clipped(plane, &texture).ok()?;
        }
        Some(pieces)
    }
}
