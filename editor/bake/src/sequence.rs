//! Well spread directions and offsets. They depend only on a sample's place, so two charts agree where they overlap.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Vec2, Vec3};

/// The steps of the R2 sequence, as fractions of 2³². Any run of it is evenly spread.
const STEPS: [u32; 2] = [3_242_174_889, 2_447_445_414];
const ANGLE_BITS: u32 = 10;

static CIRCLE: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let point = |index: u32| libm::sincosf((index as f32 + 0.5) * TAU / (1 << ANGLE_BITS) as f32).into();
    (0..1 << ANGLE_BITS).map(point).collect()
});

#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    start: [u32; 2],
    circle: &'static [Vec2],
}

impl Sequence {
    pub(crate) fn at(position: Vec3, pass: u64) -> Self {
        let bytes = (position * 23.0).floor().as_ivec3().to_array().map(i32::to_le_bytes);
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), pass);
        Self { start: [hash as u32, (hash >> 32) as u32], circle: &CIRCLE }
    }

    /// A number from 0 to 1, and a point on the unit circle.
    #[inline]
    fn pair(self, index: u32) -> (f32, Vec2) {
        let [along, round] = [0, 1].map(|axis| self.start[axis].wrapping_add(STEPS[axis].wrapping_mul(index)));
        ((along >> 8) as f32 / (1 << 24) as f32, self.circle[(round >> (32 - ANGLE_BITS)) as usize])
    }

    #[inline]
    pub(crate) fn in_disc(self, index: u32) -> Vec2 {
        let (along, round) = self.pair(index);
        round * along.sqrt()
    }

    /// About +Z, and denser by the cosine.
    #[inline]
    pub(crate) fn in_hemisphere(self, index: u32) -> Vec3 {
        let (along, round) = self.pair(index);
        (round * along.sqrt()).extend((1.0 - along).sqrt())
    }

    #[inline]
    pub(crate) fn on_sphere(self, index: u32) -> Vec3 {
        let (along, round) = self.pair(index);
        let (height, round) = (1.0 - 2.0 * along, round * 2.0 * (along * (1.0 - along)).sqrt());
        Vec3::new(round.x, height, round.y)
    }
}
