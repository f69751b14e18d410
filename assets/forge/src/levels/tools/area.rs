//! Outlines on the map.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::{canvas::nearest_on_segment, maths::smoothstep};

/// A union of round-ended strokes. Each end is a point, with the height that the ground should have, and a radius.
#[derive(Clone, Default)]
pub(crate) struct Area(Vec<[Vec4; 2]>);

impl Area {
    pub(crate) fn disc(centre: impl Into<Vec3>, radius: f32) -> Self {
        Self::line(&[centre.into().extend(radius).to_array(); 2])
    }

    /// Straight from each x, height, z and radius to the next.
    pub(crate) fn line(points: &[[f32; 4]]) -> Self {
        Self(points.windows(2).map(|pair| [pair[0].into(), pair[1].into()]).collect())
    }

    /// Winds past each x, height and z, with the corners rounded off.
    pub(crate) fn winding(points: &[[f32; 3]], radius: f32) -> Self {
        let mut points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
        for _ in 0..2 {
            let cut = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|fraction| pair[0].lerp(pair[1], fraction)));
            points = [points[0]].into_iter().chain(cut).chain([points[points.len() - 1]]).collect();
        }
        Self::line(&points.iter().map(|point| point.extend(radius).to_array()).collect::<Vec<_>>())
    }

    pub(crate) fn and(mut self, other: &Self) -> Self {
        self.0.extend(&other.0);
        self
    }

    pub(crate) fn grown(&self, metres: f32) -> Self {
        Self(self.0.iter().map(|ends| ends.map(|end| end + Vec4::W * metres)).collect())
    }

    /// How far outside its edge `point` is, and the height there.
    pub(super) fn nearest(&self, point: Vec2) -> (f32, f32) {
        let measure = |&[from, to]: &[Vec4; 2]| {
            let (start, end) = (from.xyz().xz(), to.xyz().xz());
            let (fraction, distance) =
                if start == end { (0.0, start.distance(point)) } else { nearest_on_segment(start, end, point) };
            let there = from.lerp(to, fraction);
            (distance - there.w, there.y)
        };
        self.0.iter().map(measure).fold((f32::MAX, 0.0), |best, next| if next.0 < best.0 { next } else { best })
    }

    /// Negative within it.
    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        self.nearest(point).0
    }

    /// 1 within it, fading to 0 at `fringe` metres outside.
    pub(crate) fn cover(&self, point: Vec2, fringe: f32) -> f32 {
        smoothstep(fringe, 0.0, self.distance(point))
    }
}
