//! The flyer: one glaring eye between two ducted fans, with a gun slung beneath.

use crate::{models::paints::*, prelude::*};

const MIDDLE: f32 = 0.44;

pub(super) fn build(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Sphere);
    let body = m.bone("body", 0, [0.0, MIDDLE, 0.0]);
    m.add(RED, ball(10, [0.27, 0.25, 0.3]).at([0.0, MIDDLE, 0.0])).detail(1.2);
    m.band(IRON.0, [0.0, 0.2, 0.0], [1.0, 0.3, 1.0]).band(CREAM.0, [0.0, 0.66, 0.0], [0.11, 0.4, 1.0]);
    m.add(CREAM, extrude(&[[0.02, 0.66], [0.26, 0.8], [0.4, 0.8], [0.27, 0.5]], 0.035, 0.0)).band(
        RED.0,
        [0.0, 0.78, 0.3],
        [0.1, 0.06, 0.4],
    );
    m.add(IRON, tube(6, &[[-0.4, 0.11], [-0.25, 0.08]]).at([0.0, 0.42, 0.0])).dot(
        FIRE_LIGHT.0,
        [0.0, 0.42, 0.4],
        [0.07, 0.07, 0.02],
    );
    let eye = m.bone("head", body, [0.0, MIDDLE, 0.0]);
    m.add(IRON, tube(10, &[[0.2, 0.19], [0.32, 0.155]]).at([0.0, MIDDLE, 0.0]));
    m.add(
        Paint(AMBER_LIGHT.0, Pattern::Plain),
        tube(10, &[[0.32, 0.125], [0.36, 0.07], [0.368, 0.0]]).at([0.0, MIDDLE, 0.0]),
    );
    m.detail(1.6).dot(SOOT, [0.0, MIDDLE, -0.36], [0.026, 0.075, 0.1]).dot(
        0xffffff,
        [0.06, MIDDLE + 0.03, -0.35],
        [0.014, 0.014, 0.1],
    );
    m.pair(CREAM, block([0.2, 0.05, 0.17]).turned([0.0, -10.0, 20.0]).at([0.09, 0.565, -0.3]));

    let gun = m.bone("gun", body, [0.0, 0.16, 0.0]);
    m.add(IRON, bevel_box([0.17, 0.14, 0.28], 0.03).at([0.0, 0.09, -0.02])).band(
        BRASS.0,
        [0.0, 0.09, 0.03],
        [0.3, 0.06, 0.1],
    );
    m.add(RUBBER, block([0.08, 0.12, 0.1]).at([0.0, 0.18, 0.0]));
    m.pair(STEEL, tube(6, &[[0.14, 0.026], [0.34, 0.026], [0.35, 0.04], [0.42, 0.04]]).at([0.042, 0.08, 0.0]));
    m.dot(SOOT, [0.042, 0.08, -0.42], [0.022, 0.022, 0.01]);

    let ducts = m.bone_pair("duct", body, [0.26, 0.52, 0.0]);
    m.pair(IRON, beam([0.22, 0.5, 0.0], [0.52, 0.52, 0.0], 0.055));
    let ring = [[0.0, 0.19], [-0.05, 0.2], [-0.04, 0.235], [0.05, 0.25], [0.08, 0.22], [0.0, 0.19]];
    m.pair(RED, lathe(10, &ring).at([0.52, 0.56, 0.0])).band(CREAM.0, [0.76, 0.56, 0.0], [0.2, 0.3, 0.6]);
    let fans = m.bone_pair("fan", ducts[0], [0.52, 0.58, 0.0]);
    m.pair(BRASS, lathe(6, &[[-0.12, 0.03], [0.0, 0.06], [0.08, 0.0]]).at([0.52, 0.58, 0.0]));
    for turn in [0.0, 90.0] {
        m.pair(STEEL, block([0.37, 0.012, 0.07]).turned([0.0, turn, 0.0]).at([0.52, 0.58 + turn / 9000.0, 0.0]));
    }
    animate(&mut m, [body, eye, gun], ducts, fans);
    m
}

fn animate(m: &mut ModelBuilder, [body, eye, gun]: [usize; 3], ducts: [usize; 2], fans: [usize; 2]) {
    // Frames blend in straight lines, so a fan turns only 30 degrees in each, and whole turns in a loop.
    let fly = move |pose: &mut Pose, frame: f32, tilt: f32, droop: f32| {
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            pose.turn(ducts[side], [-tilt, 0.0, sign * (10.0 - droop)]);
            pose.turn(fans[side], [0.0, sign * 30.0 * frame, 0.0]);
        }
    };
    m.animate(ClipDef::new("idle", ClipRole::Idle, 1.2), 36, |pose, t| {
        pose.shift(body, Vec3::Y * 0.03 * sine(t));
        pose.turn(body, [2.0 * cosine(t), 0.0, 0.0]);
        pose.turn(eye, [0.0, 9.0 * sine(t), 0.0]);
        fly(pose, 36.0 * t, 0.0, 4.0 * cosine(t));
    });
    for (name, role, seconds, tilt) in [("walk", ClipRole::Walk, 0.4, 9.0), ("run", ClipRole::Run, 0.3, 20.0)] {
        m.animate(ClipDef::new(name, role, seconds), 12, |pose, t| {
            pose.shift(body, Vec3::Y * 0.006 * sine(t));
            pose.turn(body, [-tilt, 0.0, 0.0]);
            pose.turn(eye, [0.5 * tilt, 0.0, 0.0]);
            pose.turn(gun, [tilt, 0.0, 0.0]);
            fly(pose, 12.0 * t, tilt, 0.0);
        });
    }
    m.animate(ClipDef::new("attack", ClipRole::Attack, 0.6).striking_at(0.45), 18, |pose, t| {
        let (brace, kick) = (pulse(t, [0.0, 0.35, 0.6, 1.0]), pulse(t, [0.44, 0.52, 0.55, 0.9]));
        pose.shift(body, Vec3::Z * (0.14 * kick - 0.04 * brace));
        pose.turn(body, [16.0 * kick - 7.0 * brace, 0.0, 0.0]);
        pose.shift(gun, vec3(0.0, -0.03 * brace, 0.1 * kick - 0.05 * brace));
        fly(pose, 18.0 * t, 30.0 * kick, -14.0 * brace);
    });
    m.animate(ClipDef::new("pain", ClipRole::Pain, 0.35), 9, |pose, t| {
        let jolt = pulse(t, [0.0, 0.2, 0.3, 1.0]);
        pose.shift(body, vec3(0.05, 0.04, 0.12) * jolt);
        pose.turn(body, [18.0 * jolt, 20.0 * jolt, 30.0 * jolt * cosine(t * 1.2)]);
        fly(pose, 9.0 * t, 0.0, 20.0 * jolt);
    });
    m.animate(ClipDef::new("death", ClipRole::Death, 1.0), 20, |pose, t| {
        let wrecked = smoothstep(0.2, 0.85, t);
        pose.shift(body, Vec3::Y * (0.16 * pulse(t, [0.0, 0.2, 0.25, 0.7]) - 0.19 * wrecked));
        pose.turn(body, [-12.0 * wrecked, 50.0 * wrecked, 62.0 * wrecked + 25.0 * sine(t * 2.0) * (1.0 - t)]);
        pose.shift(eye, Vec3::NEG_Z * 0.05 * wrecked);
        fly(pose, 14.0 * smoothstep(0.0, 1.0, t), 0.0, 0.0);
        pose.detach(gun, smoothstep(0.1, 0.8, t), [0.25, 0.09, -0.45], [0.0, -40.0, 90.0]);
        pose.detach(ducts[0], smoothstep(0.05, 0.75, t), [0.42, 0.07, 0.15], [0.0, -35.0, 0.0]);
        pose.detach(ducts[1], smoothstep(0.15, 0.9, t), [-0.4, 0.07, 0.3], [0.0, 50.0, 0.0]);
    });
    m.keep_above_ground();
}
