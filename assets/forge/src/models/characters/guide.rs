//! The friend: an old ranger in a wide hat and a teal coat, with a pack and a lantern staff.

use super::biped::{Biped, Gait};
use crate::{models::paints::*, prelude::*};

const COAT: Paint = Paint(TEAL.0, Pattern::Plain);
const HAIR: Paint = Paint(0xf3eee2, Pattern::Plain);
const SCARF: Paint = Paint(0xf0a030, Pattern::Plain);
const ARM: [Triple; 3] = [[0.22, 1.17, 0.0], [0.32, 0.95, 0.04], [0.37, 0.71, -0.04]];
const LEG: [Triple; 3] = [[0.1, 0.72, 0.0], [0.115, 0.41, -0.035], [0.125, 0.1, 0.01]];

pub(super) fn build(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Capsule);
    let body = Biped::new(&mut m, 0.84, [0.0, 1.26, -0.01], ARM, LEG);
    trunk(&mut m, body);
    head(m.on(body.head));
    limbs(&mut m, body);
    animate(&mut m, body);
    m
}

fn trunk(m: &mut ModelBuilder, body: Biped) {
    m.on(body.hips).add(COAT, hull(&[[0.6, 0.26, 0.23, 0.0], [0.86, 0.2, 0.165, -0.01]]));
    m.band(CREAM.0, [0.0, 0.615, 0.0], [1.0, 0.05, 1.0]).band(CREAM.0, [0.0, 0.7, -0.2], [0.05, 0.4, 0.2]);
    m.add(LEATHER, hull(&[[0.8, 0.22, 0.183, -0.01], [0.87, 0.215, 0.18, -0.01]])).band(
        BRASS.0,
        [0.0, 0.835, -0.19],
        [0.09, 0.06, 0.1],
    );
    m.on(body.chest).add(
        COAT,
        hull(&[
            [0.84, 0.195, 0.16, -0.01],
            [1.0, 0.21, 0.175, -0.015],
            [1.17, 0.21, 0.14, 0.0],
            [1.25, 0.12, 0.09, 0.0],
        ]),
    );
    m.band(CREAM.0, [0.0, 1.0, -0.2], [0.05, 0.4, 0.2]).band(LEATHER.0, [0.125, 1.12, 0.0], [0.045, 0.4, 1.0]);
    m.add(SCARF, lathe(8, &[[1.18, 0.14], [1.23, 0.175], [1.29, 0.13]]));
    m.add(LEATHER, bevel_box([0.34, 0.38, 0.2], 0.04).at([0.0, 1.0, 0.24])).band(
        0xa9713f,
        [0.0, 1.13, 0.3],
        [0.4, 0.16, 0.2],
    );
    m.band(BRASS.0, [0.08, 1.04, 0.34], [0.04, 0.06, 0.05]);
    m.add(CLOTH, rod([-0.26, 1.25, 0.25], [0.26, 1.25, 0.25], 7, &[[0.0, 0.085], [1.0, 0.085]]));
    m.band(LEATHER.0, [0.14, 1.25, 0.25], [0.04, 0.3, 0.3]);
}

fn head(m: &mut ModelBuilder) {
    m.add(SKIN, ball(10, [0.145, 0.155, 0.145]).at([0.0, 1.41, -0.02])).detail(2.6);
    m.band(HAIR.0, [0.0, 1.44, 0.1], [0.4, 0.22, 0.2]).dot(0xe58c6c, [0.095, 1.395, -0.125], [0.035, 0.025, 0.05]);
    m.dot(0x2e2630, [0.056, 1.446, -0.15], [0.016, 0.021, 0.08]).dot(
        0xffffff,
        [0.06, 1.454, -0.15],
        [0.006, 0.006, 0.08],
    );
    m.add(Paint(0xe6946f, Pattern::Plain), ball(6, [0.034, 0.032, 0.04]).at([0.0, 1.405, -0.17]));
    m.pair(HAIR, block([0.08, 0.028, 0.04]).turned([0.0, -18.0, -10.0]).at([0.062, 1.49, -0.142]));
    m.add(
        HAIR,
        hull(&[
            [1.13, 0.015, 0.012, -0.2],
            [1.24, 0.1, 0.06, -0.15],
            [1.33, 0.14, 0.1, -0.08],
            [1.37, 0.13, 0.09, -0.06],
        ]),
    );
    m.pair(HAIR, pipe(4, &[[0.0, 1.375, -0.175, 0.02], [0.06, 1.36, -0.18, 0.028], [0.13, 1.37, -0.15, 0.0]]));
    let hat = lathe(10, &[[0.02, 0.32], [0.04, 0.32], [0.035, 0.165], [0.17, 0.125], [0.185, 0.0]]);
    let hat =
        hat.deformed(|point| point + Vec3::Y * 0.5 * point.x * point.x).turned([9.0, 0.0, 0.0]).at([0.0, 1.5, -0.005]);
    m.add(Paint(0xc79552, Pattern::Plain), hat).dot(COAT.0, [0.0, 1.57, 0.0], [0.19, 0.05, 0.19]);
    m.add(SCARF, pipe(3, &[[0.15, 1.56, 0.0, 0.012], [0.18, 1.65, 0.07, 0.035], [0.17, 1.7, 0.19, 0.0]]));
}

fn limbs(m: &mut ModelBuilder, body: Biped) {
    let ([arm, forearm, hand], [thigh, shin, foot]) = (body.arms[0], body.legs[0]);
    m.on(arm).pair(COAT, rod(ARM[0], ARM[1], 6, &[[-0.25, 0.04], [0.0, 0.08], [1.1, 0.06]]));
    m.on(forearm)
        .pair(COAT, rod(ARM[1], ARM[2], 6, &[[-0.24, 0.035], [0.0, 0.068], [0.8, 0.078]]))
        .dot(CREAM.0, ARM[2], [0.125; 3]);
    m.on(hand).pair(SKIN, ball(6, [0.052, 0.065, 0.058]).at(ARM[2]));
    m.on(thigh).pair(Paint(0x6b5a4c, Pattern::Plain), rod(LEG[0], LEG[1], 6, &[[0.0, 0.09], [1.1, 0.07]]));
    m.on(shin).pair(LEATHER, rod(LEG[1], LEG[2], 6, &[[0.0, 0.065], [0.15, 0.092], [0.4, 0.07], [1.05, 0.068]]));
    let boot = [[0.08, 0.0], [0.075, 0.13], [-0.05, 0.13], [-0.18, 0.085], [-0.19, 0.0]];
    m.on(foot).pair(LEATHER, extrude(&boot, 0.15, 0.025).at([0.125, 0.0, 0.0])).band(
        SOOT,
        [0.1, 0.0, 0.0],
        [0.5, 0.04, 1.0],
    );

    let [x, _, z] = ARM[2];
    m.on(hand)
        .add(TIMBER, rod([x + 0.01, -0.08, z - 0.02], [x + 0.01, 1.3, z - 0.02], 5, &[[0.0, 0.018], [1.0, 0.026]]));
    m.add(AMBER_LIGHT, lathe(6, &[[1.29, 0.045], [1.425, 0.062]]).at([x + 0.01, 0.0, z - 0.02]));
    for cap in [[[1.26, 0.03], [1.3, 0.06]], [[1.42, 0.085], [1.49, 0.0]]] {
        m.add(BRASS, lathe(6, &cap).at([x + 0.01, 0.0, z - 0.02]));
    }
    m.muzzle([x, 1.36, z]);
}

fn animate(m: &mut ModelBuilder, body: Biped) {
    let [[arm, forearm, hand], [free_arm, free_forearm, _]] = body.arms;
    let staff = move |pose: &mut Pose, pitch: f32| {
        pose.turn(forearm, [50.0, -12.0, 0.0]);
        pose.orient(hand, rotation([pitch, 0.0, -7.0]));
    };
    m.animate(ClipDef::new("idle", ClipRole::Idle, 4.0), 40, |pose, t| {
        body.idle(pose, t);
        staff(pose, 0.0);
        pose.two_bone_ik(body.arms[1], pose.position(body.hips, [-0.26, 0.86, -0.04]), [-1.0, 0.0, 0.5]);
    });
    let walk = Gait { seconds: 0.85, stride: 0.58, stance: 0.56, lift: 0.11, lean: 4.0 };
    let run = Gait { seconds: 0.55, stride: 0.68, stance: 0.33, lift: 0.26, lean: 15.0 };
    for (gait, name, role) in [(walk, "walk", ClipRole::Walk), (run, "run", ClipRole::Run)] {
        m.animate(gait.motion(name, role), 20, |pose, t| {
            body.stride(pose, gait, t);
            body.swing_arms(pose, t, 16.0 + 1.6 * gait.lean, 2.6 * gait.lean);
            staff(pose, -2.2 * gait.lean - 10.0 * cosine(t));
        });
    }
    m.animate(ClipDef::new("attack", ClipRole::Attack, 0.9).striking_at(0.5), 20, |pose, t| {
        let (back, thrust) = (pulse(t, [0.0, 0.3, 0.36, 0.5]), pulse(t, [0.36, 0.5, 0.65, 1.0]));
        pose.shift(body.hips, Vec3::Z * (0.05 * back - 0.1 * thrust));
        pose.turn(body.chest, [8.0 * back - 14.0 * thrust, 30.0 * thrust - 28.0 * back, 0.0]);
        pose.turn(body.head, [8.0 * thrust, 24.0 * back - 26.0 * thrust, 0.0]);
        pose.turn(arm, [70.0 * back + 50.0 * thrust, 0.0, 0.0]);
        staff(pose, 35.0 * back - 70.0 * thrust);
        pose.turn(free_arm, [30.0 * back - 35.0 * thrust, 0.0, 0.0]);
        body.stand(pose, 0.07 * thrust);
    });
    m.animate(ClipDef::new("pain", ClipRole::Pain, 0.45), 10, |pose, t| {
        let jolt = body.flinch(pose, t);
        staff(pose, 18.0 * jolt);
        pose.turn(free_arm, [60.0 * jolt, 0.0, 0.0]);
        pose.turn(free_forearm, [80.0 * jolt, -30.0 * jolt, 0.0]);
    });
    m.animate(ClipDef::new("death", ClipRole::Death, 1.2), 28, |pose, t| {
        body.stand(pose, 0.0);
        staff(pose, 0.0);
        body.fall(pose, t, 0.25);
        pose.orient(hand, rotation([90.0 * smoothstep(0.0, 0.65, t), 0.0, 0.0]));
    });
    m.keep_above_ground();
    m.animate(ClipDef::new("wave", ClipRole::Idle, 4.0), 60, |pose, t| {
        body.idle(pose, 0.0);
        staff(pose, 0.0);
        let raised = pulse(t, [0.05, 0.17, 0.5, 0.65]);
        let point = vec3(-0.26, 0.86, -0.04).lerp(vec3(-0.5 + 0.1 * sine(t * 8.0), 1.52, -0.12), raised);
        pose.turn(body.head, [4.0 * raised, 0.0, -7.0 * raised]);
        pose.two_bone_ik(
            body.arms[1],
            pose.position(body.hips, point + Vec3::NEG_X * 0.15 * sine(raised / 2.0)),
            [-1.0, -raised, 0.5],
        );
    });
}
