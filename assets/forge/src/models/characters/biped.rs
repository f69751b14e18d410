//! The skeleton and the movements that all who walk on two legs share. Feet are placed, and the legs follow.

use crate::prelude::*;

/// Right, then left.
pub(super) const SIDES: [f32; 2] = [1.0, -1.0];

#[derive(Clone, Copy)]
pub(super) struct Biped {
    pub(super) hips: usize,
    pub(super) chest: usize,
    pub(super) head: usize,
    pub(super) arms: [Limb; 2],
    pub(super) legs: [Limb; 2],
    /// The height of the hips, which all distances moved are in proportion to.
    size: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Gait {
    pub(super) seconds: f32,
    /// How far a foot travels while it is down, and the fraction of the cycle that it is.
    pub(super) stride: f32,
    pub(super) stance: f32,
    pub(super) lift: f32,
    /// Degrees forward.
    pub(super) lean: f32,
}

impl Gait {
    pub(super) fn motion(self, name: &'static str, role: ClipRole) -> ClipDef {
        ClipDef::new(name, role, self.seconds).covering(self.stride / self.stance)
    }

    /// How far a foot is from its resting place, and how far its toe points down. It lands at phase 0.
    pub(super) fn foot(self, phase: f32) -> (Vec3, f32) {
        let phase = fract(phase);
        if phase < self.stance {
            return (Vec3::Z * self.stride * (phase / self.stance - 0.5), 0.0);
        }
        let swing = (phase - self.stance) / (1.0 - self.stance);
        let height = self.lift * curve(swing, &[(0.0, 0.0), (0.3, 1.0), (0.7, 0.7), (1.0, 0.0)]);
        let toe = curve(swing, &[(0.0, 0.0), (0.25, 50.0), (0.8, -15.0), (1.0, 0.0)]);
        (vec3(0.0, height, self.stride * (0.5 - smoothstep(0.0, 1.0, swing))), toe)
    }
}

impl Biped {
    /// `arm` and `leg` are the three joints of each, on the right side.
    pub(super) fn new(m: &mut ModelBuilder, waist: f32, neck: Triple, arm: [Triple; 3], leg: [Triple; 3]) -> Self {
        let hips = m.bone("hips", 0, [0.0, leg[0][1], 0.0]);
        let chest = m.bone("chest", hips, [0.0, waist, 0.0]);
        let head = m.bone("head", chest, neck);
        let arms = m.limbs(["arm", "forearm", "hand"], chest, arm);
        let legs = m.limbs(["thigh", "shin", "foot"], hips, leg);
        Self { hips, chest, head, arms, legs, size: leg[0][1] }
    }

    fn plant(self, pose: &mut Pose, side: usize, offset: Vec3, toe: f32, splay: f32) {
        let leg = self.legs[side];
        pose.two_bone_ik(leg, pose.pivot(leg[2]) + offset, [0.25 * SIDES[side], 0.0, -1.0]);
        pose.orient(leg[2], rotation([-toe, -splay * SIDES[side], 0.0]));
    }

    /// Feet apart, the left one forward, and the hips `crouch` lower. Call it once the hips are posed.
    pub(super) fn stand(self, pose: &mut Pose, crouch: f32) {
        pose.shift(self.hips, Vec3::NEG_Y * (0.03 * self.size + crouch));
        for (side, sign) in SIDES.into_iter().enumerate() {
            self.plant(pose, side, vec3(0.05, 0.0, 0.11) * sign * self.size, 0.0, 14.0);
        }
    }

    /// Breathes, shifts its weight and looks about.
    pub(super) fn idle(self, pose: &mut Pose, t: f32) {
        pose.shift(self.hips, Vec3::X * 0.02 * self.size * sine(t));
        pose.turn(self.chest, [2.0 * sine(2.0 * t), 0.0, 1.5 * sine(t)]);
        let glance = curve(t, &[(0.15, 0.0), (0.27, 28.0), (0.45, 28.0), (0.6, -22.0), (0.78, -22.0), (0.92, 0.0)]);
        pose.turn(self.head, [-2.0 * sine(2.0 * t), glance, 0.0]);
        self.stand(pose, 0.012 * self.size * (1.0 - cosine(2.0 * t)));
    }

    pub(super) fn stride(self, pose: &mut Pose, gait: Gait, t: f32) {
        // A walker is highest over the planted foot, and a runner lowest.
        let bob = cosine(2.0 * t - gait.stance) * if gait.stance > 0.5 { 0.025 } else { -0.045 };
        let sway = sine(t);
        pose.shift(self.hips, vec3(0.025 * sway, bob - 0.07, -0.004 * gait.lean) * self.size);
        pose.turn(self.hips, [-0.4 * gait.lean, 9.0 * cosine(t), 3.0 * sway]);
        pose.turn(self.chest, [-0.6 * gait.lean - 40.0 * bob, -15.0 * cosine(t), -5.0 * sway]);
        pose.turn(self.head, [0.8 * gait.lean, 6.0 * cosine(t), 2.0 * sway]);
        for side in 0..2 {
            let (offset, toe) = gait.foot(t + 0.5 * side as f32);
            self.plant(pose, side, offset, toe, 5.0);
        }
    }

    /// Swings the arms against the legs, with the elbows bent by `bend` degrees.
    pub(super) fn swing_arms(self, pose: &mut Pose, t: f32, swing: f32, bend: f32) {
        for ([arm, forearm, _], sign) in self.arms.into_iter().zip(SIDES) {
            pose.turn(arm, [-swing * sign * cosine(t) - 0.15 * bend, 0.0, 0.0]);
            pose.turn(forearm, [bend - 0.5 * swing * sign * cosine(t - 0.1), 0.0, 0.0]);
        }
    }

    /// Returns how hard it is flinching.
    pub(super) fn flinch(self, pose: &mut Pose, t: f32) -> f32 {
        let jolt = pulse(t, [0.0, 0.2, 0.3, 1.0]);
        pose.shift(self.hips, Vec3::Z * 0.1 * self.size * jolt);
        pose.turn(self.chest, [20.0 * jolt, 14.0 * jolt, 7.0 * jolt]);
        pose.turn(self.head, [24.0 * pulse(t, [0.05, 0.3, 0.4, 0.9]), 0.0, -10.0 * jolt]);
        self.stand(pose, 0.06 * self.size * jolt);
        jolt
    }

    /// Leaves the pose it has, flies backwards, bounces, and lies spread out with its hips `thickness` off the ground.
    pub(super) fn fall(self, pose: &mut Pose, t: f32, thickness: f32) {
        pose.blend(smoothstep(0.0, 0.3, t), |pose| {
            let (flail, bounce) = (pulse(t, [0.0, 0.3, 0.45, 0.7]), pulse(t, [0.6, 0.72, 0.72, 0.9]));
            let drop = (t / 0.6).min(1.0);
            let height =
                lerp(0.0, thickness - self.size, drop * drop) + self.size * (0.25 * sine(drop / 2.0) + 0.05 * bounce);
            pose.shift(self.hips, vec3(0.0, height, 0.6 * self.size * smoothstep(-0.3, 0.75, t)));
            pose.turn(self.hips, [88.0 * smoothstep(-0.1, 0.62, t), 14.0 * smoothstep(0.0, 0.7, t), 0.0]);
            pose.turn(self.chest, [12.0 * flail - 8.0 * bounce - 4.0, 0.0, 0.0]);
            pose.turn(self.head, [-25.0 * flail - 15.0 * bounce, 45.0 * smoothstep(0.7, 1.0, t), 0.0]);
            for (side, sign) in SIDES.into_iter().enumerate() {
                let ([arm, forearm, _], [thigh, shin, _]) = (self.arms[side], self.legs[side]);
                pose.turn(arm, [55.0 * flail + 25.0 * bounce - 14.0, 0.0, sign * 55.0 + 22.0]);
                pose.turn(forearm, [35.0 * flail - 10.0, 0.0, 15.0 * sign]);
                let cocked = 18.0 + 18.0 * sign;
                pose.turn(thigh, [cocked - 6.0 - 10.0 * flail + 35.0 * bounce, 0.0, 12.0 * sign]);
                pose.turn(shin, [-1.9 * cocked - 25.0 * flail, 0.0, 0.0]);
            }
        });
    }
}
