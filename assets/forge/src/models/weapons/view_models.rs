//! View models. The eye is at the origin, looking along -Z with a vertical field of 55 degrees.

use super::{guns, hands::Arm};
use crate::prelude::*;

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("wrench.mdl", wrench),
    ("rifle.mdl", rifle),
    ("shotgun.mdl", shotgun),
    ("rocket_launcher.mdl", rocket_launcher),
    ("grenade_launcher.mdl", grenade_launcher),
];

const FRAMES_PER_SECOND: f32 = 30.0;
/// Guns are turned in towards the crosshair, which also shows their sides.
const TOE_IN: Triple = [3.0, 9.0, 0.0];

/// From a gun's own axes to the eye's.
fn along_gun(vector: Triple) -> Vec3 {
    rotation(TOE_IN) * Vec3::from(vector)
}

/// A weapon in the hands.
struct ViewModelBuilder {
    model: ModelBuilder,
    weapon: usize,
    arms: Vec<Arm>,
}

fn placed(position: Triple, degrees: Triple) -> Affine3A {
    Affine3A::from_rotation_translation(rotation(degrees), position.into())
}

/// Where a left hand holds an upright foregrip, and the grip's radius.
fn foregrip(y: f32, z: f32) -> (Affine3A, f32) {
    (placed([0.0, y, z], [0.0, -25.0, 0.0]), 0.021)
}

/// Where a left hand cups a barrel from beneath.
fn cupped(y: f32, z: f32, radius: f32) -> (Affine3A, f32) {
    (placed([0.0, y, z], [0.0, 0.0, 146.0]) * placed([0.0; 3], [-90.0, 0.0, 0.0]), radius)
}

impl ViewModelBuilder {
    /// Returns the gun's moving part and the left hand as well.
    fn gun(
        random: Random,
        at: Triple,
        build: fn(&mut ModelBuilder, usize) -> usize,
        (support, radius): (Affine3A, f32),
    ) -> (Self, usize, usize) {
        let mut model = ModelBuilder::new(random, 512, ColliderKind::None);
        let (weapon, part, arms) = model.transformed(placed(at, TOE_IN), |m| {
            let weapon = m.bone("weapon", 0, Vec3::ZERO);
            let part = build(m, weapon);
            let right = Arm::new(m, weapon, 1.0, placed([0.0, -0.012, 0.008], [-10.0, 0.0, 0.0]), 0.021);
            (weapon, part, vec![right, Arm::new(m, weapon, -1.0, support, radius)])
        });
        let left = arms[1].hand;
        (Self { model, weapon, arms }.with_draw_and_idle(), part, left)
    }

    fn with_draw_and_idle(mut self) -> Self {
        self.clip(ClipDef::new("idle", ClipRole::Idle, 3.0), |pose, weapon, t| {
            pose.shift(weapon, vec3(0.002 * sine(t), 0.003 * sine(2.0 * t), 0.0));
            pose.turn(weapon, [0.4 * (cosine(2.0 * t) - 1.0), 0.4 * sine(t), 0.0]);
        });
        self.clip(ClipDef::new("draw", ClipRole::Draw, 0.4), |pose, weapon, t| {
            let lowered = curve(t, &[(-0.3, 1.25), (0.7, -0.05), (1.0, 0.0)]);
            pose.shift(weapon, vec3(0.04, -0.32, 0.08) * lowered);
            pose.turn(weapon, [-44.0 * lowered, 14.0 * lowered, -20.0 * lowered]);
        });
        self
    }

    /// `pose` is given the weapon's bone and the fraction played.
    fn clip(&mut self, motion: ClipDef, pose: impl Fn(&mut Pose, usize, f32)) {
        let steps = (motion.seconds() * FRAMES_PER_SECOND).round() as usize;
        self.model.animate(motion, steps.max(8), |posed, t| {
            pose(posed, self.weapon, t);
            self.arms.iter().for_each(|arm| arm.follow(posed));
        });
    }

    /// A shot that throws the gun back by `kick` metres, with whatever else `action` moves.
    fn fire(&mut self, seconds: f32, kick: f32, action: impl Fn(&mut Pose, f32)) {
        let peak = (0.05 / seconds).min(0.25);
        self.clip(ClipDef::new("fire", ClipRole::Attack, seconds).striking_at(0.0), |pose, weapon, t| {
            let recoil = kick * curve(t, &[(0.0, 0.0), (peak, 1.0), (peak + 0.45, -0.08), (1.0, 0.0)]);
            pose.shift(weapon, vec3(0.1, 0.08, 1.0) * recoil);
            pose.turn(weapon, [95.0 * recoil, 0.0, -30.0 * recoil]);
            action(pose, t);
        });
    }

    /// Brings the gun in by `shift` and `turn` while `action` works on it. It jolts at the fraction `seated`.
    fn reload(&mut self, seconds: f32, (shift, turn): (Triple, Triple), seated: f32, action: impl Fn(&mut Pose, f32)) {
        self.clip(ClipDef::new("reload", ClipRole::Reload, seconds), |pose, weapon, t| {
            let (tilted, jolt) = (pulse(t, [0.0, 0.18, 0.82, 1.0]), pulse(t - seated, [-0.02, 0.02, 0.02, 0.12]));
            pose.shift(weapon, Vec3::from(shift) * tilted + Vec3::Y * 0.014 * jolt);
            pose.turn(weapon, (Vec3::from(turn) * tilted + Vec3::X * 3.0 * jolt).into());
            action(pose, t);
        });
    }
}

fn rifle(random: Random) -> ModelBuilder {
    let (mut held, magazine, left) =
        ViewModelBuilder::gun(random, [0.3, -0.305, -0.66], guns::rifle, cupped(0.066, -0.3, 0.029));
    held.fire(0.12, 0.028, |_, _| ());
    held.reload(1.5, ([-0.03, 0.07, -0.05], [16.0, 20.0, -32.0]), 0.68, |pose, t| {
        let out = vec3(-0.03, -0.42, 0.05) * pulse(t, [0.22, 0.42, 0.48, 0.68]);
        pose.shift(magazine, out);
        pose.shift(left, out + along_gun([0.0, -0.14, 0.15]) * pulse(t, [0.04, 0.2, 0.74, 0.92]));
    });
    held.model
}

fn shotgun(random: Random) -> ModelBuilder {
    let (mut held, pump, left) =
        ViewModelBuilder::gun(random, [0.3, -0.3, -0.66], guns::shotgun, cupped(0.055, -0.335, 0.033));
    let rack = move |pose: &mut Pose, fraction: f32| {
        [pump, left].into_iter().for_each(|bone| pose.shift(bone, along_gun([0.0, 0.0, 0.085]) * fraction))
    };
    held.fire(0.8, 0.09, |pose, t| rack(pose, pulse(t, [0.42, 0.58, 0.62, 0.78])));
    held.reload(1.8, ([-0.03, 0.05, -0.04], [18.0, 16.0, -42.0]), 0.86, |pose, t| {
        let (loading, fetch) = (pulse(t, [0.04, 0.18, 0.68, 0.78]), 0.5 + 0.5 * cosine((t - 0.15) * 5.0));
        pose.shift(left, (along_gun([0.0, -0.045, 0.21]) + vec3(-0.03, -0.14, 0.05) * fetch) * loading);
        rack(pose, pulse(t, [0.78, 0.85, 0.87, 0.95]));
    });
    held.model
}

fn rocket_launcher(random: Random) -> ModelBuilder {
    const OUT_OF_SIGHT: Vec3 = vec3(-0.06, -0.65, 0.3);
    let (mut held, rocket, left) =
        ViewModelBuilder::gun(random, [0.43, -0.39, -0.8], guns::rocket_launcher, foregrip(-0.005, -0.235));
    held.fire(0.32, 0.1, |pose, _| pose.shift(rocket, OUT_OF_SIGHT));
    held.reload(0.9, ([0.0, -0.03, 0.04], [6.0, 17.0, -10.0]), 0.72, |pose, t| {
        let carried =
            OUT_OF_SIGHT * smoothstep(0.52, 0.2, t) + along_gun([0.0, 0.0, -0.15]) * smoothstep(0.72, 0.54, t);
        pose.shift(rocket, carried);
        pose.shift(left, (carried + along_gun([-0.06, 0.07, -0.22])) * pulse(t, [0.0, 0.2, 0.76, 0.96]));
    });
    held.model
}

fn grenade_launcher(random: Random) -> ModelBuilder {
    let (mut held, drum, left) =
        ViewModelBuilder::gun(random, [0.32, -0.33, -0.68], guns::grenade_launcher, foregrip(0.0, -0.315));

    let spin = move |pose: &mut Pose, degrees: f32| pose.spin(drum, along_gun([0.0, 0.0, 1.0]), degrees);
    held.fire(0.62, 0.07, |pose, t| spin(pose, 60.0 * smoothstep(0.4, 0.75, t)));
    held.reload(2.0, ([-0.03, 0.05, -0.04], [14.0, 22.0, -18.0]), 0.74, |pose, t| {
        let out = along_gun([-0.11, 0.0, 0.0]) * pulse(t, [0.18, 0.28, 0.66, 0.74])
            + vec3(-0.1, -0.4, 0.05) * pulse(t, [0.28, 0.44, 0.5, 0.66]);
        pose.shift(drum, out);
        spin(pose, 360.0 * smoothstep(0.72, 0.98, t));
        pose.shift(left, out + along_gun([-0.07, 0.03, 0.19]) * pulse(t, [0.04, 0.17, 0.76, 0.92]));
    });
    held.model
}

fn wrench(random: Random) -> ModelBuilder {
    let mut model = ModelBuilder::new(random, 256, ColliderKind::None);
    let (weapon, arm) = model.transformed(Affine3A::from_translation(vec3(0.39, -0.36, -0.68)), |m| {
        let (weapon, grip) = (m.bone("weapon", 0, Vec3::ZERO), placed([0.0; 3], [-30.0, 14.0, 4.0]));
        m.transformed(grip * placed([0.0; 3], [0.0, 38.0, 0.0]), guns::wrench);
        (weapon, Arm::new(m, weapon, 1.0, grip, 0.021))
    });
    let mut held = ViewModelBuilder { model, weapon, arms: vec![arm] }.with_draw_and_idle();
    held.clip(ClipDef::new("fire", ClipRole::Attack, 0.5).striking_at(0.2), |pose, weapon, t| {
        let (back, through) = (pulse(t, [0.0, 0.07, 0.07, 0.2]), pulse(t, [0.07, 0.3, 0.42, 1.0]));
        pose.shift(weapon, vec3(0.05, 0.06, 0.0) * back + vec3(-0.46, 0.17, -0.06) * through);
        pose.turn(weapon, [14.0 * back - 42.0 * through, 26.0 * through - 12.0 * back, 42.0 * through - 18.0 * back]);
    });
    // With nothing to load, it is weighed in the hand.
    held.reload(1.0, ([-0.08, 0.03, 0.03], [14.0, 30.0, 22.0]), 0.5, |_, _| ());
    held.model
}
