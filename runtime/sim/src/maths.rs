//! Deterministic angle maths, in degrees, and random numbers.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The horizontal unit vector of a yaw.
pub fn heading(yaw: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(yaw.to_radians());
    Vec3::new(-sine, 0.0, -cosine)
}

pub fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(pitch.to_radians());
    heading(yaw) * cosine + Vec3::Y * sine
}

pub fn yaw_of(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z).to_degrees()
}

pub fn pitch_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.y, flat(direction).length()).to_degrees()
}

pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// A quarter turn to the right of a horizontal direction.
pub fn right_of(heading: Vec3) -> Vec3 {
    Vec3::new(-heading.z, 0.0, heading.x)
}

/// The shorter turn from one yaw to another.
pub fn angle_delta(from: f32, to: f32) -> f32 {
    let turn = to - from;
    turn - 360.0 * floor(turn / 360.0 + 0.5) as f32
}

pub(crate) fn move_towards(value: f32, goal: f32, max: f32) -> f32 {
    if (goal - value).abs() <= max { goal } else { value + max.copysign(goal - value) }
}

pub(crate) fn smoothstep(fraction: f32) -> f32 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// Much quicker than `f32::floor` on processors with no instruction for it.
#[inline]
pub(crate) fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(value < whole as f32))
}

/// Clamps, and turns NaN into `low`.
pub(crate) fn clamp_or_min(value: f32, low: f32, high: f32) -> f32 {
    value.max(low).min(high)
}

/// The velocity of a throw whose top is `height` above its higher end.
pub fn throw_velocity(from: Vec3, to: Vec3, height: f32, gravity: f32) -> Vec3 {
    let top = from.y.max(to.y) + height;
    let [up, down] = [from, to].map(|end| (2.0 * (top - end.y) / gravity).sqrt());
    flat(to - from) / (up + down) + Vec3::Y * gravity * up
}

/// SplitMix64.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Random(pub(crate) u64);

impl Random {
    /// Uniform, from 0 up to but not including 1.
    pub(crate) fn next_f32(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.next_f32()
    }

    pub(crate) fn chance(&mut self, fraction: f32) -> bool {
        self.next_f32() < fraction
    }

    pub(crate) fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth((self.next_f32() * count as f32) as usize)
    }

    /// A direction at most `degrees` from `aim`.
    pub(crate) fn in_cone(&mut self, aim: Vec3, degrees: f32) -> Vec3 {
        let (across, up) = aim.any_orthonormal_pair();
        let (sine, cosine) = libm::sincosf(self.next_f32() * std::f32::consts::TAU);
        let (away, along) = libm::sincosf(degrees.to_radians() * self.next_f32().sqrt());
        aim * along + (across * cosine + up * sine) * away
    }
}
