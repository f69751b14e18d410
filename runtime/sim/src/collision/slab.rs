//! The space between two parallel planes, and how far a body lies outside it.

use std::array::from_fn;

use glam::Vec3;

use super::{convex::Convex, sweep::Cylinder};
use crate::maths::flat;

#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub(super) axis: Vec3,
    /// The length of the axis's horizontal part.
    pub(super) flat_length: f32,
    pub(super) low: f32,
    pub(super) high: f32,
}

impl Slab {
    pub(super) fn new(convex: &Convex, origin: Vec3, axis: Vec3) -> Option<Self> {
        let length = axis.length_squared();
        let axis = (length > 1e-10).then(|| axis / length.sqrt())?;
        let (low, high) = convex.project(origin, axis);
        Some(Self { axis, flat_length: flat(axis).length(), low, high })
    }

    /// How far a body with its feet at `offset` lies beyond the high face, and beyond the low.
    #[inline]
    pub(super) fn distances(&self, offset: Vec3, body: &Cylinder) -> (f32, f32) {
        let half = body.height * 0.5;
        let middle = offset.dot(self.axis) + half * self.axis.y;
        let reach = body.radius * self.flat_length + half * self.axis.y.abs();
        (middle - reach - self.high, self.low - middle - reach)
    }

    #[inline]
    pub(super) fn nearer_face(&self, offset: Vec3, body: &Cylinder) -> (f32, Vec3) {
        let (high, low) = self.distances(offset, body);
        if high >= low { (high, self.axis) } else { (low, -self.axis) }
    }
}

/// Slabs in a batch.
pub(super) const LANES: usize = 4;

/// Slabs laid out for SIMD. It rounds exactly as each `Slab` does.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct SlabBatch {
    x: [f32; LANES],
    y: [f32; LANES],
    z: [f32; LANES],
    flat_length: [f32; LANES],
    low: [f32; LANES],
    high: [f32; LANES],
}

impl SlabBatch {
    /// The last of `slabs` fills any spare lanes.
    pub(super) fn new(slabs: &[Slab]) -> Self {
        let slabs: [Slab; LANES] = from_fn(|lane| slabs[lane.min(slabs.len() - 1)]);
        let [x, y, z] = [0, 1, 2].map(|axis| slabs.map(|slab| slab.axis[axis]));
        let flat_length = slabs.map(|slab| slab.flat_length);
        Self { x, y, z, flat_length, low: slabs.map(|slab| slab.low), high: slabs.map(|slab| slab.high) }
    }

    #[inline(always)]
    fn slab(&self, lane: usize) -> Slab {
        let axis = Vec3::new(self.x[lane], self.y[lane], self.z[lane]);
        Slab { axis, flat_length: self.flat_length[lane], low: self.low[lane], high: self.high[lane] }
    }

    /// `test` must have no branch, or it won't be vectorised.
    #[inline(always)]
    pub(super) fn any(&self, test: impl Fn(&Slab) -> bool) -> bool {
        let mut found = 0;
        for lane in 0..LANES {
            found |= u32::from(test(&self.slab(lane)));
        }
        found != 0
    }
}
