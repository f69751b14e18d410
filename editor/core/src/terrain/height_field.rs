//! A plain grid of heights in metres, on which brushes and the generator work.

use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeightField {
    pub width: usize,
    pub depth: usize,
    /// Metres between samples.
    pub cell: f32,
    /// Row by row.
    pub heights: Vec<f32>,
}

impl HeightField {
    pub(crate) fn from_fn(width: usize, depth: usize, cell: f32, mut height: impl FnMut(usize, usize) -> f32) -> Self {
        let mut heights = Vec::with_capacity(width * depth);
        for z in 0..depth {
            heights.extend((0..width).map(|x| height(x, z)));
        }
        Self { width, depth, cell, heights }
    }

    /// Past the edge, this gives the edge.
    #[inline]
    pub(crate) fn get(&self, x: usize, z: usize) -> f32 {
        self.heights[z.min(self.depth - 1) * self.width + x.min(self.width - 1)]
    }

    /// The last sample's coordinates.
    pub(crate) fn extent(&self) -> Vec2 {
        Vec2::new((self.width - 1) as f32, (self.depth - 1) as f32)
    }

    /// `fraction` runs from 0 to 1 across the field.
    pub(crate) fn sample(&self, fraction: Vec2) -> f32 {
        bicubic(fraction * self.extent(), |x, z| self.get(x, z))
    }

    /// Each height as the mean of those within `reach` samples. A plane stays as it is, up to the edges.
    pub(crate) fn blurred(&self, reach: usize) -> Self {
        let (mut blurred, mut sums) = (self.clone(), Vec::new());
        let (width, depth) = (self.width, self.depth);
        for (lines, length, line_step, step) in [(depth, width, width, 1), (width, depth, 1, width)] {
            for first in (0..lines).map(|line| line * line_step) {
                sums.clear();
                sums.push(0.0_f64);
                (0..length).for_each(|at| sums.push(sums[at] + f64::from(blurred.heights[first + at * step])));
                for at in 0..length {
                    let reach = reach.min(at).min(length - 1 - at);
                    let mean = (sums[at + reach + 1] - sums[at - reach]) / (2 * reach + 1) as f64;
                    blurred.heights[first + at * step] = mean as f32;
                }
            }
        }
        blurred
    }
}

/// Catmull-Rom interpolation at a point measured in samples, clamped so that it never overshoots its neighbours.
pub(crate) fn bicubic(point: Vec2, sample: impl Fn(usize, usize) -> f32) -> f32 {
    let point = point.max(Vec2::ZERO);
    let (x, z, along) = (point.x as usize, point.y as usize, point.fract());
    let around = |at: usize| [at.saturating_sub(1), at, at + 1, at + 2];
    let spline = |[a, b, c, d]: [f32; 4], t: f32| {
        let curved = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
        curved.max(b.min(c)).min(b.max(c))
    };
    spline(around(z).map(|z| spline(around(x).map(|x| sample(x, z)), along.x)), along.y)
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
