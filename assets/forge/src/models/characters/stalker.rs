//! The biter: a low, spined beast that is mostly jaws. Its colours are ones that the Quake palette has ramps for.

use super::biped::{Gait, SIDES};
use crate::prelude::*;

const HIDE: Paint = Paint(0x7b7baf, Pattern::Scales(0.09));
const LIMB: Paint = Paint(0x636393, Pattern::Plain);
const PLATE: Paint = Paint(0xcf7f3b, Pattern::Metal);
const BONE: Paint = Paint(0xdbc3bb, Pattern::Plain);
const EYE: Paint = Paint(0xfff393, Pattern::Glow);
const BELLY: u32 = 0xd3a38b;
const MOUTH: u32 = 0x7f0000;
const FORELEG: [Triple; 3] = [[0.26, 0.66, -0.24], [0.36, 0.38, -0.06], [0.34, 0.08, -0.28]];
const HIND_LEG: [Triple; 3] = [[0.18, 0.58, 0.4], [0.27, 0.35, 0.2], [0.26, 0.08, 0.48]];

#[derive(Clone, Copy)]
struct Beast {
    chest: usize,
    rump: usize,
    head: usize,
    jaw: usize,
    tail: [usize; 2],
    /// Fore right, fore left, hind right, hind left.
    legs: [Limb; 4],
}

pub(super) fn build(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    let chest = m.bone("chest", 0, [0.0, 0.64, 0.0]);
    let ribs = [[-0.14, 0.17, 0.17, 0.62], [0.1, 0.28, 0.27, 0.66], [0.32, 0.28, 0.28, 0.68], [0.5, 0.17, 0.18, 0.68]];
    m.add(HIDE, forward(&ribs)).dot(BELLY, [0.0, 0.38, -0.2], [0.22, 0.16, 0.5]);
    stripes(&mut m, 0.9, &[-0.34, -0.17, 0.0]);
    spines(&mut m, &[[0.9, -0.34, 0.2], [0.9, -0.17, 0.22], [0.84, 0.0, 0.19]]);
    let rump = m.bone("rump", chest, [0.0, 0.62, 0.1]);
    m.add(HIDE, forward(&[[-0.58, 0.1, 0.1, 0.6], [-0.4, 0.2, 0.18, 0.6], [-0.05, 0.16, 0.16, 0.62]]));
    m.dot(BELLY, [0.0, 0.42, 0.25], [0.14, 0.1, 0.4]);
    stripes(&mut m, 0.78, &[0.22, 0.38]);
    spines(&mut m, &[[0.74, 0.2, 0.15], [0.74, 0.38, 0.12]]);
    let tail = m.bone("tail", rump, [0.0, 0.61, 0.54]);
    m.add(LIMB, pipe(5, &[[0.0, 0.6, 0.5, 0.1], [0.0, 0.64, 0.72, 0.07], [0.0, 0.74, 0.88, 0.05]]));
    let tail = [tail, m.bone("sting", tail, [0.0, 0.73, 0.86])];
    m.add(PLATE, pipe(4, &[[0.0, 0.72, 0.85, 0.05], [0.0, 0.86, 0.96, 0.09], [0.0, 1.08, 0.95, 0.0]]));
    let (head, jaw) = head(&mut m, chest);
    let fore = m.limbs(["arm", "forearm", "paw"], chest, FORELEG);
    let hind = m.limbs(["thigh", "shin", "foot"], rump, HIND_LEG);
    for ([upper, lower, paw], joints, girth) in [(fore[0], FORELEG, 0.135), (hind[0], HIND_LEG, 0.125)] {
        m.on(upper).pair(LIMB, rod(joints[0], joints[1], 6, &[[-0.35, 0.05], [0.1, girth], [1.1, 0.06]]));
        m.on(lower).pair(LIMB, rod(joints[1], joints[2], 5, &[[-0.1, 0.07], [1.05, 0.055]]));
        m.on(paw).pair(PLATE, lathe(5, &[[-0.08, 0.11], [0.0, 0.1], [0.07, 0.05]]).at(joints[2]));
        for x in [-0.055, 0.055] {
            m.pair(BONE, spike([x, -0.03, -0.05], [x * 1.5, -0.075, -0.22], 0.04).at(joints[2]));
        }
    }
    animate(&mut m, Beast { chest, rump, head, jaw, tail, legs: [fore[0], fore[1], hind[0], hind[1]] });
    m
}

/// A trunk that lies along -Z, through sections given as distance forward, half width, half height and height.
fn forward(sections: &[[f32; 4]]) -> Primitive {
    hull(sections).turned([-90.0, 0.0, 0.0])
}

/// Bands over the back of the latest piece, from the height of its spine.
fn stripes(m: &mut ModelBuilder, y: f32, points: &[f32]) {
    for &z in points {
        m.dot(PLATE.0, [0.0, y, z], [0.6, 0.24, 0.05]);
    }
}

/// Each is given as its root's y and z, and its height.
fn spines(m: &mut ModelBuilder, spines: &[Triple]) {
    for &[y, z, height] in spines {
        m.add(PLATE, spike([0.0, y - 0.03, z], [0.0, y + height, z + height * 0.7], 0.06 + height * 0.3));
    }
}

fn head(m: &mut ModelBuilder, chest: usize) -> (usize, usize) {
    let head = m.bone("head", chest, [0.0, 0.68, -0.45]);
    let skull = [[0.42, 0.16, 0.12, 0.73], [0.58, 0.25, 0.135, 0.75], [0.8, 0.2, 0.09, 0.71], [0.98, 0.12, 0.05, 0.67]];
    m.add(PLATE, forward(&skull)).detail(1.5).dot(MOUTH, [0.0, 0.6, -0.72], [0.16, 0.05, 0.24]);
    m.dot(0x1f1717, [0.17, 0.79, -0.73], [0.07, 0.05, 0.1]).dot(0x1f1717, [0.05, 0.71, -0.96], [0.02; 3]);
    m.pair(EYE, ball(4, [0.06, 0.04, 0.08]).turned([-15.0, 25.0, 15.0]).at([0.16, 0.795, -0.735]));
    m.pair(LIMB, spike([0.2, 0.885, -0.62], [0.06, 0.79, -0.87], 0.07));
    m.pair(BONE, pipe(4, &[[0.14, 0.84, -0.62, 0.06], [0.27, 0.94, -0.52, 0.05], [0.32, 1.04, -0.3, 0.0]]));
    for (x, z, length) in [(0.06, -0.95, 0.09), (0.13, -0.87, 0.15), (0.175, -0.75, 0.09)] {
        m.pair(BONE, spike([x, 0.64, z], [x, 0.63 - length, z], 0.034));
    }
    let jaw = m.bone("jaw", head, [0.0, 0.6, -0.5]);
    m.add(LIMB, forward(&[[0.44, 0.14, 0.08, 0.55], [0.62, 0.21, 0.075, 0.53], [0.94, 0.1, 0.04, 0.54]]));
    m.dot(BELLY, [0.0, 0.45, -0.65], [0.17, 0.06, 0.35]).dot(MOUTH, [0.0, 0.6, -0.68], [0.14, 0.05, 0.24]);
    for (x, z) in [(0.08, -0.9), (0.15, -0.79)] {
        m.pair(BONE, spike([x, 0.56, z], [x * 1.2, 0.67, z - 0.01], 0.03));
    }
    (head, jaw)
}

impl Beast {
    /// Puts each paw at an offset from its resting place, with its toes pointed down by some degrees.
    fn plant(self, pose: &mut Pose, paw: impl Fn(usize) -> (Vec3, f32)) {
        for (index, leg) in self.legs.into_iter().enumerate() {
            let (offset, toe) = paw(index);
            pose.two_bone_ik(leg, pose.pivot(leg[2]) + offset, [0.35 * SIDES[index % 2], 0.0, SIDES[index / 2]]);
            pose.orient(leg[2], rotation([-toe, 0.0, 0.0]));
        }
    }

    fn stand(self, pose: &mut Pose) {
        self.plant(pose, |_| (Vec3::ZERO, 0.0));
    }

    fn lash(self, pose: &mut Pose, phase: f32, gape: f32) {
        pose.turn(self.tail[0], [0.0, 22.0 * sine(phase), 0.0]);
        pose.turn(self.tail[1], [0.0, 0.0, -24.0 * sine(phase - 0.15)]);
        pose.turn(self.jaw, [-gape, 0.0, 0.0]);
        pose.turn(self.head, [0.35 * gape, 0.0, 0.0]);
    }
}

fn animate(m: &mut ModelBuilder, beast: Beast) {
    let Beast { chest, rump, head, .. } = beast;
    m.animate(ClipDef::new("idle", ClipRole::Idle, 2.4), 20, |pose, t| {
        pose.shift(chest, Vec3::Y * (0.015 * sine(2.0 * t) - 0.02));
        pose.turn(head, [-6.0, 20.0 * sine(t), 6.0 * sine(t)]);
        beast.lash(pose, t, 12.0 + 6.0 * sine(4.0 * t));
        beast.stand(pose);
    });
    let walk = Gait { seconds: 0.64, stride: 0.6, stance: 0.52, lift: 0.13, lean: 0.0 };
    m.animate(walk.motion("walk", ClipRole::Walk), 12, |pose, t| {
        pose.shift(chest, Vec3::Y * (0.015 * sine(2.0 * t) - 0.07));
        pose.turn(chest, [-3.0, 7.0 * cosine(t), 3.0 * sine(t)]);
        pose.turn(rump, [0.0, -15.0 * cosine(t), 0.0]);
        pose.turn(head, [-4.0, -10.0 * cosine(t), 0.0]);
        beast.lash(pose, t, 10.0);
        beast.plant(pose, |leg| walk.foot(t + [0.0, 0.5, 0.5, 0.0][leg]));
    });
    let run = Gait { seconds: 0.44, stride: 0.68, stance: 0.25, lift: 0.26, lean: 0.0 };
    m.animate(run.motion("run", ClipRole::Run), 12, |pose, t| {
        pose.shift(chest, Vec3::Y * (0.06 * cosine(t - 0.85) - 0.04));
        pose.turn(chest, [10.0 * cosine(t - 0.65), 0.0, 0.0]);
        pose.turn(rump, [16.0 * cosine(t - 0.4), 0.0, 0.0]);
        pose.turn(head, [-8.0 - 9.0 * cosine(t - 0.65), 0.0, 0.0]);
        pose.turn(beast.tail[0], [20.0 + 18.0 * sine(t), 0.0, 0.0]);
        beast.lash(pose, 0.0, 24.0 + 8.0 * sine(t));
        beast.plant(pose, |leg| run.foot(t + [0.0, -0.1, 0.52, 0.44][leg]));
    });
    m.animate(ClipDef::new("attack_bite", ClipRole::Attack, 0.6).striking_at(0.5), 10, |pose, t| {
        let (back, lunge) = (pulse(t, [0.0, 0.28, 0.3, 0.45]), pulse(t, [0.3, 0.48, 0.6, 1.0]));
        pose.shift(chest, vec3(0.0, -0.06 * lunge - 0.02, 0.14 * back - 0.27 * lunge));
        pose.turn(chest, [9.0 * back, 0.0, 0.0]);
        pose.turn(head, [10.0 * back, 0.0, 24.0 * lunge * sine(t * 2.5)]);
        beast.lash(pose, t, curve(t, &[(0.0, 12.0), (0.3, 62.0), (0.4, 62.0), (0.5, 0.0), (0.8, 0.0), (1.0, 12.0)]));
        beast.stand(pose);
    });
    // The game carries the body through the air; the clip only stretches it.
    m.animate(ClipDef::new("attack_leap", ClipRole::Attack, 1.0).striking_at(0.3), 14, |pose, t| {
        let (crouch, flight) = (pulse(t, [0.0, 0.2, 0.26, 0.36]), pulse(t, [0.26, 0.38, 0.7, 0.86]));
        let landing = pulse(t, [0.76, 0.86, 0.86, 1.0]);
        pose.shift(chest, vec3(0.0, 0.12 * flight - 0.2 * crouch - 0.14 * landing - 0.02, 0.14 * crouch));
        pose.turn(chest, [flight * (50.0 - 72.0 * t) - 9.0 * crouch, 0.0, 0.0]);
        pose.turn(beast.tail[0], [45.0 * flight - 25.0 * crouch, 0.0, 0.0]);
        beast.lash(pose, 0.0, 12.0 + 48.0 * flight);
        let reach = [vec3(0.0, 1.0 - 0.9 * t, -0.5), vec3(0.0, 0.1 + 0.3 * t, 0.45)];
        beast.plant(pose, |leg| (reach[leg / 2] * flight, [-25.0, 80.0][leg / 2] * flight));
    });
    m.animate(ClipDef::new("pain", ClipRole::Pain, 0.35), 6, |pose, t| {
        let jolt = pulse(t, [0.0, 0.2, 0.35, 1.0]);
        pose.shift(chest, vec3(0.04, -0.08, 0.13) * jolt);
        pose.turn(chest, [8.0 * jolt, 10.0 * jolt, -10.0 * jolt]);
        pose.turn(head, [14.0 * jolt, 28.0 * jolt, 0.0]);
        beast.lash(pose, t, 12.0 + 32.0 * jolt);
        beast.stand(pose);
    });
    m.animate(ClipDef::new("death", ClipRole::Death, 1.1), 14, |pose, t| {
        let (rear, over) = (pulse(t, [0.0, 0.22, 0.25, 0.6]), smoothstep(0.15, 0.62, t));
        let twitch = sine(t * 4.0) * pulse(t, [0.5, 0.65, 0.75, 1.0]);
        pose.shift(chest, vec3(-0.2 * over, 0.2 * rear - 0.36 * over, 0.15 * over));
        pose.turn(chest, [32.0 * rear, 0.0, 98.0 * over]);
        pose.turn(head, [18.0 * over, 8.0 * over, -14.0 * over]);
        beast.lash(pose, 0.2 * over, 12.0 + 40.0 * rear + 18.0 * over);
        for (index, [upper, lower, _]) in beast.legs.into_iter().enumerate() {
            let side = SIDES[index % 2];
            pose.turn(upper, [30.0 * rear + side * (18.0 * over + 12.0 * twitch), 0.0, -over * (12.0 + 22.0 * side)]);
            pose.turn(lower, [SIDES[index / 2] * 20.0 * over, 0.0, 0.0]);
        }
    });
    m.keep_above_ground();
}
