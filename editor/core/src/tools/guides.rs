//! Lines, quads and labels that the viewport draws to explain play. Each feature adds its own methods.

use glam::Vec3;
use ridgeline_formats::project::Terrain;

use super::overlay::{Overlay, Rgba};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuideLabel {
    pub position: Vec3,
    pub text: String,
    pub colour: Rgba,
}

/// A flat, tinted quad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuideQuad {
    pub centre: Vec3,
    /// From the centre to the middles of two sides.
    pub half_axes: [Vec3; 2],
    pub colour: Rgba,
}

#[derive(Default)]
#[non_exhaustive]
pub struct GuideDrawing {
    pub overlay: Overlay,
    pub quads: Vec<GuideQuad>,
    /// Where two would overlap, the earlier matters more.
    pub labels: Vec<GuideLabel>,
}

impl GuideDrawing {
    pub(crate) fn label(&mut self, point: Vec3, text: impl Into<String>, colour: Rgba) {
        self.labels.push(GuideLabel { position: point, text: text.into(), colour });
    }

    /// A line `lift` metres above two points on the floor, which follows any higher terrain between them.
    pub(crate) fn ground_line(
        &mut self,
        terrain: &Terrain,
        [from, to]: [Vec3; 2],
        lift: f32,
        piece: f32,
        colour: Rgba,
    ) {
        let ground = |at: Vec3| terrain.height_at(at.x, at.z);
        let is_underground = from.y < ground(from) - 0.5 || to.y < ground(to) - 0.5;
        self.overlay.curve((from.distance(to) / piece).clamp(1.0, 64.0) as usize, colour, |fraction| {
            let point = from.lerp(to, fraction) + Vec3::Y * lift;
            if is_underground { point } else { point.with_y(point.y.max(ground(point) + lift * 0.4)) }
        });
    }

    pub(crate) fn arrow_head(&mut self, tip: Vec3, from: Vec3, colour: Rgba) {
        let back = (from - tip).normalize_or_zero() * 0.5;
        let aside = back.cross(Vec3::Y).normalize_or(Vec3::X) * 0.3;
        [aside, -aside].into_iter().for_each(|aside| self.overlay.line(tip, tip + back + aside, colour));
    }
}
