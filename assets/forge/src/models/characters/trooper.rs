//! The rifleman: all shoulders and boots, in red armour, with a crested helmet.

use super::biped::{Biped, Gait};
use crate::{models::paints::*, prelude::*};

const SUIT: Paint = Paint(0x474559, Pattern::Ribbed(0.05));
const ARM: [Triple; 3] = [[0.31, 1.38, 0.0], [0.44, 1.1, 0.05], [0.5, 0.8, -0.04]];
const LEG: [Triple; 3] = [[0.13, 0.86, 0.0], [0.155, 0.5, -0.04], [0.17, 0.13, 0.01]];
const GRIP: Vec3 = vec3(0.0, 1.1, -0.36);

pub(super) fn build(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Capsule);
    let body = Biped::new(&mut m, 0.98, [0.0, 1.46, -0.01], ARM, LEG);
    trunk(&mut m, body);
    helmet(m.on(body.head));
    limbs(&mut m, body);
    let gun = m.bone("gun", body.chest, GRIP);
    m.transformed(glam::Affine3A::from_translation(GRIP), carbine);
    animate(&mut m, body, gun);
    m
}

fn trunk(m: &mut ModelBuilder, body: Biped) {
    m.on(body.hips).add(SUIT, hull(&[[0.76, 0.1, 0.09, 0.0], [0.88, 0.2, 0.14, 0.0], [1.12, 0.17, 0.125, 0.0]]));
    m.add(LEATHER, hull(&[[0.9, 0.215, 0.155, 0.0], [0.98, 0.205, 0.15, 0.0]]));
    m.band(BRASS.0, [0.0, 0.94, -0.15], [0.11, 0.07, 0.1]);
    m.add(RED, block([0.14, 0.16, 0.04]).tapered(-2.5).at([0.0, 0.82, -0.135]));
    let cuirass =
        [[1.04, 0.18, 0.135, 0.0], [1.2, 0.27, 0.2, -0.015], [1.38, 0.29, 0.2, -0.01], [1.48, 0.19, 0.13, 0.0]];
    m.on(body.chest).add(RED, hull(&cuirass)).detail(1.2).band(IRON.0, [0.0, 1.07, 0.0], [1.0, 0.08, 1.0]);
    m.band(LEATHER.0, [0.17, 1.4, 0.0], [0.055, 0.56, 1.0]).band(BRASS.0, [0.17, 1.3, -0.2], [0.07, 0.05, 0.1]);
    badge(m, [0.0, 1.32, -0.21], 0.2);
    m.add(IRON, bevel_box([0.36, 0.38, 0.17], 0.035).at([0.0, 1.27, 0.25]));
    for y in [1.17, 1.22] {
        m.band(SOOT, [0.0, y, 0.33], [0.2, 0.022, 0.05]);
    }
    m.band(HAZARD.0, [0.0, 1.35, 0.335], [0.24, 0.07, 0.03]);
    m.add(STEEL, rod([-0.14, 1.44, 0.28], [-0.17, 1.8, 0.33], 3, &[[0.0, 0.018], [1.0, 0.008]]));
}

fn helmet(m: &mut ModelBuilder) {
    let dome = [[1.44, 0.205], [1.51, 0.18], [1.64, 0.18], [1.725, 0.13], [1.76, 0.0]];
    m.add(RED, lathe(10, &dome).stretched([1.0, 1.0, 1.06])).detail(1.6);
    m.band(SOOT, [0.0, 1.55, -0.19], [0.31, 0.22, 0.22]).band(CREAM.0, [0.0, 1.45, 0.1], [1.0, 0.04, 0.36]);
    m.add(AMBER_LIGHT, hull(&[[1.545, 0.1, 0.075, -0.14], [1.645, 0.155, 0.085, -0.135]]));
    m.pair(RED, block([0.17, 0.05, 0.16]).turned([0.0, -14.0, 13.0]).at([0.07, 1.65, -0.15]));
    m.add(IRON, hull(&[[1.42, 0.06, 0.05, -0.18], [1.47, 0.11, 0.08, -0.165], [1.548, 0.11, 0.075, -0.145]]))
        .detail(1.8);
    m.band(STEEL.0, [0.0, 1.485, -0.24], [0.016, 0.07, 0.1]).band(STEEL.0, [0.04, 1.49, -0.24], [0.016, 0.06, 0.1]);
    m.add(CREAM, extrude(&[[-0.21, 1.63], [-0.16, 1.78], [0.02, 1.82], [0.24, 1.74], [0.17, 1.6]], 0.05, 0.0));
    m.pair(CREAM, rod([0.16, 1.57, 0.01], [0.215, 1.57, 0.01], 6, &[[0.0, 0.075], [1.0, 0.055]]));
}

fn limbs(m: &mut ModelBuilder, body: Biped) {
    let ([arm, forearm, hand], [thigh, shin, foot]) = (body.arms[0], body.legs[0]);
    m.on(arm).pair(SUIT, rod(ARM[0], ARM[1], 6, &[[0.0, 0.085], [1.05, 0.068]]));
    let pauldron = lathe(8, &[[-0.09, 0.155], [0.02, 0.16], [0.1, 0.1], [0.12, 0.0]]);
    m.pair(CREAM, pauldron.turned([0.0, 0.0, -28.0]).at([0.36, 1.4, 0.0])).band(
        RED.0,
        [0.4, 1.45, 0.0],
        [0.5, 0.5, 0.075],
    );
    m.on(forearm).pair(RED, rod(ARM[1], ARM[2], 6, &[[-0.15, 0.05], [0.1, 0.09], [0.78, 0.1]]));
    m.on(hand).pair(
        IRON,
        hull(&[[-0.08, 0.045, 0.055, 0.0], [-0.03, 0.07, 0.075, 0.0], [0.08, 0.055, 0.06, 0.0]]).at(ARM[2]),
    );
    m.on(thigh).pair(SUIT, rod(LEG[0], LEG[1], 6, &[[-0.05, 0.115], [0.35, 0.135], [1.05, 0.09]]));
    m.on(shin).pair(RED, rod(LEG[1], LEG[2], 8, &[[0.05, 0.095], [0.4, 0.11], [0.95, 0.125]]));
    m.pair(CREAM, ball(5, [0.085, 0.095, 0.06]).at([0.155, 0.5, -0.11]));
    let boot = [[0.12, 0.0], [0.11, 0.17], [-0.07, 0.17], [-0.22, 0.1], [-0.24, 0.0]];
    m.on(foot).pair(IRON, extrude(&boot, 0.21, 0.03).at([0.17, 0.0, 0.0])).band(
        SOOT,
        [0.17, 0.0, 0.0],
        [0.5, 0.06, 1.0],
    );
}

/// With its grip at the origin.
fn carbine(m: &mut ModelBuilder) {
    let body = [
        [0.24, 0.0],
        [0.24, 0.13],
        [-0.34, 0.16],
        [-0.36, 0.05],
        [-0.04, 0.03],
        [0.0, -0.08],
        [0.06, -0.07],
        [0.06, 0.04],
    ];
    m.add(IRON, extrude(&body, 0.085, 0.0)).band(CREAM.0, [0.0, 0.11, -0.22], [0.2, 0.06, 0.18]);
    m.add(BRASS, block([0.06, 0.16, 0.08]).turned([12.0, 0.0, 0.0]).at([0.0, -0.03, -0.13]));
    m.add(STEEL, tube(6, &[[0.34, 0.03], [0.52, 0.03], [0.53, 0.052], [0.62, 0.052]]).at([0.0, 0.105, 0.0]));
    m.dot(SOOT, [0.0, 0.105, -0.62], [0.03, 0.03, 0.01]);
}

fn animate(m: &mut ModelBuilder, body: Biped, gun: usize) {
    // `raised` goes from the gun carried across the chest to the gun aimed from the shoulder.
    let hold = move |pose: &mut Pose, raised: f32, kick: f32| {
        let twist = 12.0 + 24.0 * raised;
        pose.turn(body.chest, [5.0 * kick, -twist, 0.0]);
        pose.turn(body.head, [-6.0 * raised, twist, 0.0]);
        pose.shift(gun, vec3(0.12 - 0.13 * raised, 0.02 + 0.16 * raised, 0.04 + 0.07 * kick));
        pose.orient(gun, rotation([-14.0 * (1.0 - raised) + 9.0 * kick, 42.0 * (1.0 - raised), 0.0]));
        pose.two_bone_ik(body.arms[0], pose.position(gun, GRIP + vec3(0.02, -0.02, 0.04)), [1.0, -1.0, 0.5]);
        pose.two_bone_ik(body.arms[1], pose.position(gun, GRIP + vec3(-0.02, 0.0, -0.25)), [-0.7, -1.0, 0.0]);
    };
    m.animate(ClipDef::new("idle", ClipRole::Idle, 3.2), 24, |pose, t| {
        body.idle(pose, t);
        hold(pose, 0.03 * sine(2.0 * t), 0.0);
    });
    let walk = Gait { seconds: 0.9, stride: 0.72, stance: 0.56, lift: 0.14, lean: 4.0 };
    let run = Gait { seconds: 0.62, stride: 0.84, stance: 0.33, lift: 0.32, lean: 17.0 };
    for (gait, name, role) in [(walk, "walk", ClipRole::Walk), (run, "run", ClipRole::Run)] {
        m.animate(gait.motion(name, role), 12, |pose, t| {
            body.stride(pose, gait, t);
            hold(pose, 0.2 - 0.15 * cosine(t), 0.25 * sine(2.0 * t));
        });
    }
    // It kicks three times, 0.12 s apart, for a burst.
    m.animate(ClipDef::new("attack", ClipRole::Attack, 0.96).striking_at(0.375), 16, |pose, t| {
        let raised = pulse(t, [0.0, 0.28, 0.8, 1.0]);
        body.stand(pose, 0.06 * raised);
        hold(pose, raised, pulse(t, [0.38, 0.43, 0.7, 0.8]) * (0.55 - 0.45 * cosine(8.0 * t)));
    });
    m.animate(ClipDef::new("pain", ClipRole::Pain, 0.4), 6, |pose, t| {
        let jolt = body.flinch(pose, t);
        hold(pose, 0.0, 2.0 * jolt);
    });
    m.animate(ClipDef::new("death", ClipRole::Death, 1.1), 16, |pose, t| {
        body.stand(pose, 0.0);
        hold(pose, 0.0, 0.0);
        body.fall(pose, t, 0.24);
        pose.detach(gun, smoothstep(0.1, 0.7, t), [0.7, 0.05, 0.1], [0.0, -40.0, 90.0]);
    });
    m.keep_above_ground();
}
