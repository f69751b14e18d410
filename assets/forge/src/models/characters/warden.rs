//! The boss: a walking furnace with a cannon for one arm and a great fist for the other.

use super::biped::{Biped, Gait};
use crate::{models::paints::*, prelude::*};

const PLATE: Paint = Paint(0xb5332c, Pattern::Metal);
const HOSE: Paint = Paint(0x45424f, Pattern::Ribbed(0.09));
const ARM: [Triple; 3] = [[0.82, 2.4, 0.0], [1.08, 1.82, 0.14], [1.16, 1.12, -0.04]];
const LEG: [Triple; 3] = [[0.36, 1.3, 0.0], [0.45, 0.78, -0.14], [0.5, 0.24, 0.04]];

pub(super) fn build(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Capsule);
    let body = Biped::new(&mut m, 1.5, [0.0, 2.55, -0.3], ARM, LEG);
    trunk(&mut m, body);
    limbs(&mut m, body);
    animate(&mut m, body);
    m
}

fn trunk(m: &mut ModelBuilder, body: Biped) {
    m.on(body.hips).add(IRON, hull(&[[1.08, 0.16, 0.2, 0.0], [1.3, 0.4, 0.3, 0.0], [1.75, 0.34, 0.28, 0.0]]));
    m.band(BRASS.0, [0.0, 1.42, 0.0], [1.0, 0.1, 1.0]);
    m.add(HAZARD, block([0.34, 0.46, 0.07]).tapered(-0.9).turned([8.0, 0.0, 0.0]).at([0.0, 1.14, -0.33]));
    let boiler = [[1.58, 0.4, 0.33, 0.0], [1.9, 0.64, 0.52, -0.02], [2.45, 0.76, 0.56, 0.02], [2.78, 0.48, 0.34, 0.14]];
    m.on(body.chest).add(PLATE, hull(&boiler)).band(IRON.0, [0.0, 1.64, 0.0], [2.0, 0.16, 2.0]);
    m.band(CREAM.0, [0.44, 2.4, 0.0], [0.12, 1.2, 2.0]);
    m.add(BRASS, tube(8, &[[0.4, 0.38], [0.62, 0.33]]).faceted().at([0.0, 2.06, 0.0]));
    m.add(FIRE_LIGHT, tube(8, &[[0.6, 0.26], [0.63, 0.25]]).at([0.0, 2.06, 0.0]));
    for x in [-0.13, 0.0, 0.13] {
        m.add(RUBBER, block([0.05, 0.5, 0.05]).at([x, 2.06, -0.64]));
    }
    let stack = [[0.0, 0.15], [0.78, 0.13], [0.8, 0.19], [1.0, 0.2]];
    m.pair(IRON, rod([0.28, 1.95, 0.56], [0.42, 3.2, 0.62], 6, &stack)).band(
        BRASS.0,
        [0.4, 2.78, 0.6],
        [0.6, 0.08, 0.6],
    );
    m.dot(FIRE_LIGHT.0, [0.42, 3.2, 0.62], [0.13, 0.05, 0.13]);

    let skull =
        [[2.42, 0.17, 0.16, -0.5], [2.56, 0.26, 0.25, -0.44], [2.8, 0.24, 0.24, -0.4], [2.92, 0.13, 0.14, -0.36]];
    m.on(body.head).add(CREAM, hull(&skull)).detail(1.8).band(SOOT, [0.0, 2.69, -0.68], [0.42, 0.13, 0.3]);
    for x in [0.0, 0.07, 0.14] {
        m.band(SOOT, [x, 2.52, -0.68], [0.026, 0.12, 0.2]);
    }
    m.pair(AMBER_LIGHT, block([0.14, 0.055, 0.08]).turned([0.0, -14.0, 16.0]).at([0.095, 2.69, -0.645]));
    m.pair(
        BRASS,
        pipe(
            5,
            &[[0.2, 2.78, -0.42, 0.1], [0.44, 2.84, -0.5, 0.085], [0.54, 3.0, -0.58, 0.055], [0.48, 3.2, -0.66, 0.0]],
        ),
    );
}

fn limbs(m: &mut ModelBuilder, body: Biped) {
    let [thigh, shin, foot] = body.legs[0];
    m.on(thigh).pair(HOSE, rod(LEG[0], LEG[1], 6, &[[-0.2, 0.2], [0.3, 0.24], [1.05, 0.17]]));
    m.on(shin).pair(PLATE, rod(LEG[1], LEG[2], 8, &[[-0.05, 0.2], [0.35, 0.27], [0.95, 0.31]]));
    m.pair(BRASS, spike([0.45, 0.76, -0.24], [0.46, 0.98, -0.52], 0.19));
    let boot = [[0.32, 0.0], [0.26, 0.3], [-0.2, 0.3], [-0.5, 0.15], [-0.54, 0.0]];
    m.on(foot).pair(IRON, extrude(&boot, 0.54, 0.05).at([0.5, 0.0, 0.0]));
    m.band(SOOT, [0.41, 0.1, -0.5], [0.03, 0.4, 0.4]).band(SOOT, [0.59, 0.1, -0.5], [0.03, 0.4, 0.4]);

    m.on(body.arms[0][0]).pair(HOSE, rod(ARM[0], ARM[1], 6, &[[0.0, 0.21], [1.1, 0.17]]));
    let pauldron = lathe(8, &[[-0.22, 0.42], [0.05, 0.42], [0.25, 0.26], [0.3, 0.0]]);
    m.pair(IRON, pauldron.turned([0.0, 0.0, -30.0]).at([0.95, 2.52, 0.0])).band(
        PLATE.0,
        [1.0, 2.6, 0.0],
        [1.2, 1.2, 0.36],
    );
    m.pair(CREAM, spike([1.06, 2.72, 0.0], [1.3, 3.08, 0.0], 0.13));

    let (elbow, wrist) = (Vec3::from(ARM[1]), Vec3::from(ARM[2]));
    m.on(body.arms[0][1]).add(PLATE, rod(elbow, wrist, 8, &[[-0.25, 0.16], [0.0, 0.3], [0.75, 0.32], [0.85, 0.2]]));
    m.band(CREAM.0, [1.1, 1.5, 0.0], [1.0, 0.12, 1.2]);
    m.add(IRON, rod(elbow, wrist, 8, &[[0.8, 0.19], [1.35, 0.19], [1.38, 0.27], [1.65, 0.29]]));
    m.add(FIRE_LIGHT, rod(elbow, wrist, 8, &[[1.64, 0.18], [1.66, 0.17]]));
    m.muzzle(elbow.lerp(wrist, 1.68).into());

    let [elbow, wrist] = [elbow, wrist].map(|joint| joint * vec3(-1.0, 1.0, 1.0));
    m.on(body.arms[1][1]).add(PLATE, rod(elbow, wrist, 8, &[[-0.25, 0.14], [0.0, 0.24], [0.85, 0.34]]));
    m.band(CREAM.0, [1.1, 1.36, 0.0], [1.0, 0.12, 1.2]);
    m.on(body.arms[1][2]).add(IRON, bevel_box([0.52, 0.56, 0.62], 0.09).at([-1.17, 0.92, -0.08]));
    m.band(SOOT, [1.17, 0.72, -0.18], [1.0, 0.4, 0.025]).band(SOOT, [1.17, 0.72, 0.02], [1.0, 0.4, 0.025]);
    m.add(IRON, block([0.18, 0.3, 0.2]).at([-0.88, 0.92, -0.3]));
    for z in [-0.28, -0.08, 0.12] {
        m.add(BRASS, spike([-1.36, 0.76, z], [-1.54, 0.6, z], 0.09));
    }
}

fn animate(m: &mut ModelBuilder, body: Biped) {
    let [[gun_arm, cannon, _], [fist_arm, fist_forearm, _]] = body.arms;
    let carry = move |pose: &mut Pose, t: f32, swing: f32| {
        body.swing_arms(pose, t, swing, 22.0);
        pose.turn(cannon, [32.0, 0.0, 0.0]);
    };
    m.animate(ClipDef::new("idle", ClipRole::Idle, 3.6), 36, |pose, t| {
        body.idle(pose, t);
        carry(pose, t, 3.0);
    });
    let walk = Gait { seconds: 1.2, stride: 1.05, stance: 0.58, lift: 0.26, lean: 5.0 };
    let run = Gait { seconds: 0.85, stride: 1.25, stance: 0.42, lift: 0.4, lean: 16.0 };
    for (gait, name, role) in [(walk, "walk", ClipRole::Walk), (run, "run", ClipRole::Run)] {
        m.animate(gait.motion(name, role), 24, |pose, t| {
            body.stride(pose, gait, t);
            carry(pose, t, 14.0 + gait.lean);
        });
    }
    m.animate(ClipDef::new("attack_cannon", ClipRole::Attack, 1.3).striking_at(0.5), 30, |pose, t| {
        body.stand(pose, 0.0);
        carry(pose, 0.25, 0.0);
        pose.blend(pulse(t, [0.0, 0.35, 0.78, 1.0]), |pose| {
            let kick = pulse(t, [0.5, 0.55, 0.57, 0.8]);
            pose.shift(body.hips, Vec3::Z * 0.16 * kick);
            pose.turn(body.chest, [9.0 * kick - 4.0, 24.0 - 22.0 * kick, 0.0]);
            pose.turn(body.head, [0.0, -22.0, 0.0]);
            pose.turn(gun_arm, [55.0 - 35.0 * kick, 0.0, 0.0]);
            pose.orient(cannon, rotation([76.0 + 18.0 * kick, 7.0, 0.0]));
            pose.turn(fist_arm, [-25.0, 0.0, -10.0]);
            pose.turn(fist_forearm, [65.0, 0.0, 0.0]);
            body.stand(pose, 0.14);
        });
    });
    m.animate(ClipDef::new("attack_slam", ClipRole::Attack, 1.5).striking_at(0.53), 36, |pose, t| {
        let (raised, down) = (pulse(t, [0.0, 0.36, 0.43, 0.53]), pulse(t, [0.43, 0.53, 0.7, 1.0]));
        pose.shift(body.hips, Vec3::Z * (0.1 * raised - 0.1 * down));
        pose.turn(body.hips, [-18.0 * down, 0.0, 0.0]);
        pose.turn(body.chest, [18.0 * raised - 30.0 * down, 18.0 * raised - 26.0 * down, -8.0 * raised + 10.0 * down]);
        pose.turn(body.head, [28.0 * down - 12.0 * raised, 20.0 * down, 0.0]);
        carry(pose, 0.25, 0.0);
        pose.turn(fist_arm, [150.0 * raised + 62.0 * down, -8.0 * down, 0.0]);
        pose.turn(fist_forearm, [35.0 * raised - 14.0 * down, 0.0, 0.0]);
        pose.turn(gun_arm, [20.0 * raised - 20.0 * down, 0.0, 18.0 * (raised + down)]);
        body.stand(pose, 0.36 * down + 0.03 * sine(t * 9.0) * down * smoothstep(0.72, 0.55, t));
    });
    m.keep_above_ground();
    m.animate(ClipDef::new("pain", ClipRole::Pain, 0.5), 12, |pose, t| {
        let jolt = body.flinch(pose, t);
        carry(pose, 0.25, 0.0);
        pose.turn(fist_forearm, [45.0 * jolt, 0.0, 0.0]);
    });
    m.animate(ClipDef::new("death", ClipRole::Death, 2.4), 48, |pose, t| {
        // It shudders and sags before it topples.
        let failing = smoothstep(0.0, 0.15, t);
        pose.turn(
            body.chest,
            [curve(t, &[(0.0, 0.0), (0.08, 16.0), (0.35, -18.0)]), 7.0 * sine(t * 11.0) * failing, 0.0],
        );
        pose.turn(body.head, [0.0, 0.0, 12.0 * sine(t * 15.0) * failing]);
        carry(pose, t * 5.0, 14.0 * failing);
        body.stand(pose, 0.25 * smoothstep(0.1, 0.4, t));
        body.fall(pose, ((t - 0.4) / 0.6).max(0.0), 0.55);
    });
    m.keep_above_ground();
}
