//! Pads, controls, traps and other props for things that react to the player.

use crate::{models::paints::*, prelude::*};

pub(super) const STILL: &[NamedFn<ModelBuilder>] = &[
    ("teleporter.3ds", teleporter),
    ("jump_pad.3ds", jump_pad),
    ("target.3ds", target),
    ("keypad.3ds", keypad),
    ("camera.3ds", camera),
    ("sentry.3ds", sentry),
    ("trap.3ds", trap),
    ("lectern.3ds", lectern),
    ("power_up.3ds", power_up),
];
/// Each has a still clip, `idle`, and one that plays once, `on`.
pub(super) const MOVING: &[NamedFn<ModelBuilder>] = &[("lever.mdl", lever), ("button.mdl", button)];

const VIOLET_LIGHT: Paint = Paint(0xc890ff, Pattern::Glow);
const LILAC_LIGHT: Paint = Paint(0xf0e0ff, Pattern::Glow);
const GREEN_LIGHT: Paint = Paint(0x7df06a, Pattern::Glow);
const RED_LIGHT: Paint = Paint(0xff4a38, Pattern::Glow);
const FINE_HAZARD: Paint = Paint(HAZARD.0, Pattern::Hazard(0.08));

/// Low enough to walk onto.
const PAD_HEIGHT: f32 = 0.12;

/// A ring round Y with a ridge on top.
fn hoop(sides: usize, [low, high]: [f32; 2], radius: f32, width: f32) -> Primitive {
    let inner = [low, radius - width / 2.0];
    lathe(sides, &[inner, [low, radius + width / 2.0], [high, radius], inner])
}

fn teleporter(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    let rim = [[0.0, 0.8], [0.0, 1.02], [0.05, 1.02], [0.11, 0.93], [0.11, 0.8], [0.0, 0.8]];
    m.add(STEEL, lathe(16, &rim).faceted());
    m.add(IRON, lathe(16, &[[0.0, 0.81], [0.085, 0.81]]));
    for radius in [0.68, 0.42] {
        m.add(VIOLET_LIGHT, hoop(16, [0.085, 0.115], radius, 0.11));
    }
    m.add(LILAC_LIGHT, lathe(16, &[[0.085, 0.2], [0.115, 0.15]]));
    let clamp = extrude(&[[0.77, 0.0], [1.0, 0.0], [1.0, 0.08], [0.95, PAD_HEIGHT], [0.77, PAD_HEIGHT]], 0.2, 0.0);
    for turn in phases(4).map(|turn| [0.0, 360.0 * turn + 45.0, 0.0]) {
        m.add(IRON, clamp.clone().deformed(|point| point + Vec3::Z * 0.02).turned(turn));
        // Shows from far off, where the rings are edge on.
        m.add(VIOLET_LIGHT, block([0.13, 0.04, 0.02]).at([0.0, 0.045, 1.02]).turned(turn));
    }
    m
}

/// Its chevrons point at the middle, so it suits a throw in any direction.
fn jump_pad(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(HAZARD, bevel_box([2.0, 0.08, 2.0], 0.025).at([0.0, 0.04, 0.0]));
    m.add(IRON, block([1.72, 0.03, 1.72]).at([0.0, 0.085, 0.0]));
    m.add(AMBER_LIGHT, lathe(4, &[[0.1, 0.2], [PAD_HEIGHT, 0.17]]).turned([0.0, 45.0, 0.0]));
    for turn in phases(4) {
        for (tip, half) in [(0.27, 0.17), (0.49, 0.26)] {
            let back = tip + 0.8 * half;
            let outline =
                [[tip, 0.0], [back, half], [back + 0.12, half], [tip + 0.12, 0.0], [back + 0.12, -half], [back, -half]];
            let chevron = extrude(&outline, 0.02, 0.0).deformed(|point| vec3(-point.y, point.x, point.z));
            m.add(FIRE_LIGHT, chevron.at([0.0, PAD_HEIGHT - 0.01, 0.0]).turned([0.0, 360.0 * turn, 0.0]));
        }
        m.add(
            STEEL,
            lathe(6, &[[0.1, 0.08], [PAD_HEIGHT, 0.065]]).at([0.7, 0.0, 0.7]).turned([0.0, 360.0 * turn, 0.0]),
        );
    }
    m
}

/// The foot and post of a control, to match the switch.
fn control_post(random: Random, height: f32) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(FINE_HAZARD, bevel_box([0.5, 0.12, 0.46], 0.03).at([0.0, 0.06, 0.0]));
    m.add(IRON, bevel_box([0.2, height - 0.08, 0.18], 0.03).at([0.0, height / 2.0 + 0.04, 0.0]));
    m
}

/// A red lamp on a face that looks along -Z, with a green one hidden behind it on the bone that is returned.
fn lamp(m: &mut ModelBuilder, centre: Triple) -> usize {
    m.add(IRON, tube(8, &[[0.0, 0.062], [0.012, 0.056]]).at(centre));
    m.add(RED_LIGHT, tube(8, &[[0.0, 0.04], [0.025, 0.03]]).at(centre));
    let green = m.bone("lamp", 0, centre);
    m.add(GREEN_LIGHT, tube(8, &[[-0.05, 0.05], [-0.01, 0.042]]).at(centre));
    green
}

/// Adds `idle` and `on`. The green lamp covers the red one as `work` ends.
fn switch_on(m: &mut ModelBuilder, green: usize, work: impl Fn(&mut Pose, f32)) {
    m.animate(ClipDef::new("idle", ClipRole::Idle, 1.0), 1, |_, _| {});
    m.animate(ClipDef::once("on", 0.4), 12, |pose, t| {
        work(pose, t);
        pose.shift(green, Vec3::NEG_Z * 0.05 * smoothstep(0.55, 0.75, t));
    });
}

fn lever(random: Random) -> ModelBuilder {
    let mut m = control_post(random, 0.62);
    m.add(TEAL, bevel_box([0.36, 0.62, 0.22], 0.035).at([0.0, 0.89, 0.0]));
    m.add(CREAM, block([0.24, 0.36, 0.02]).at([0.0, 0.81, -0.115])).band(SOOT, [0.0, 0.81, -0.12], [0.06, 0.3, 0.1]);
    let hinge = vec3(0.0, 0.81, -0.13);
    m.pair(IRON, rod(hinge.with_x(0.035), hinge.with_x(0.09), 8, &[[0.0, 0.085], [1.0, 0.07]]));
    let green = lamp(&mut m, [0.0, 1.09, -0.11]);
    let handle = m.bone("handle", 0, hinge);
    let end = hinge + vec3(0.0, 0.39, -0.17);
    m.add(STEEL, rod(hinge, end, 6, &[[0.0, 0.032], [1.0, 0.024]]));
    m.add(RED, rod(end.with_x(-0.14), end.with_x(0.14), 8, &[[0.0, 0.03], [0.08, 0.045], [0.92, 0.045], [1.0, 0.03]]));
    switch_on(&mut m, green, |pose, t| {
        pose.turn(handle, [curve(t, &[(0.0, 0.0), (0.75, -134.0), (1.0, -126.0)]), 0.0, 0.0]);
    });
    m
}

fn button(random: Random) -> ModelBuilder {
    let mut m = control_post(random, 0.82);
    let centre = [0.0, 0.99, -0.11];
    m.add(TEAL, bevel_box([0.44, 0.54, 0.22], 0.035).at([0.0, 1.04, 0.0]));
    m.add(CREAM, tube(12, &[[0.0, 0.17], [0.03, 0.155]]).at(centre));
    let green = lamp(&mut m, [0.0, 1.215, -0.11]);
    m.add(GREEN_LIGHT, tube(12, &[[-0.05, 0.15], [-0.008, 0.145]]).at(centre));
    let cap = m.bone("cap", 0, centre);
    m.add(RED, tube(12, &[[0.0, 0.115], [0.1, 0.115], [0.125, 0.085], [0.135, 0.0]]).at(centre));
    switch_on(&mut m, green, |pose, t| pose.shift(cap, Vec3::Z * curve(t, &[(0.0, 0.0), (0.5, 0.07), (1.0, 0.06)])));
    m
}

/// The bull's-eye is 1.45 m up.
fn target(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    for turn in [0.0, 90.0] {
        let foot = [[-0.3, 0.0], [0.3, 0.0], [0.3, 0.05], [0.08, 0.14], [-0.08, 0.14], [-0.3, 0.05]];
        m.add(DARK_TIMBER, extrude(&foot, 0.11, 0.0).turned([0.0, turn + 45.0, 0.0])).detail(0.7);
    }
    m.add(TIMBER, block([0.11, 1.6, 0.09]).at([0.0, 0.9, 0.0])).detail(0.7);
    m.add(Paint(RED.0, Pattern::Plain), tube(20, &[[0.045, 0.455], [0.11, 0.455]]).at([0.0, 1.45, 0.0]));
    for (colour, radius) in [(0xfaf0d8, 0.36), (RED.0, 0.27), (0xfaf0d8, 0.18), (RED.0, 0.09)] {
        m.dot(colour, [0.0, 1.45, -0.11], [radius, radius, 0.05]);
    }
    m
}

fn keypad(random: Random) -> ModelBuilder {
    let mut m = control_post(random, 0.92);
    m.transformed(Affine3A::from_rotation_translation(rotation([15.0, 0.0, 0.0]), vec3(0.0, 1.13, 0.02)), |m| {
        m.add(TEAL, bevel_box([0.4, 0.54, 0.2], 0.03));
        m.band(SOOT, [0.0, 0.17, -0.1], [0.3, 0.1, 0.02]).band(SOOT, [0.0, -0.065, -0.1], [0.3, 0.32, 0.02]);
        for x in [-0.09, -0.03, 0.03, 0.09] {
            m.add(CYAN_LIGHT, block([0.04, 0.055, 0.01]).at([x, 0.17, -0.102]));
        }
        for (row, y) in [0.05, -0.027, -0.104, -0.181].into_iter().enumerate() {
            let paints = if row == 3 { [OLIVE, CREAM, RED] } else { [CREAM; 3] };
            for (paint, x) in paints.into_iter().zip([-0.093, 0.0, 0.093]) {
                m.add(paint, block([0.072, 0.058, 0.03]).at([x, y, -0.105]));
            }
        }
    });
    m
}

/// The lens is 2.5 m up. The pole and its foot are round, so that only the head seems to turn.
fn camera(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(IRON, lathe(16, &[[0.0, 0.22], [0.05, 0.22], [0.1, 0.09], [0.35, 0.06]]));
    m.add(STEEL, lathe(12, &[[0.35, 0.042], [2.25, 0.036]]));
    m.add(IRON, lathe(12, &[[2.2, 0.04], [2.25, 0.08], [2.32, 0.08], [2.41, 0.05]]));
    m.add(CREAM, bevel_box([0.22, 0.2, 0.46], 0.03).at([0.0, 2.5, -0.01]));
    for z in [0.06, 0.11, 0.16] {
        m.band(SOOT, [0.11, 2.48, z], [0.02, 0.07, 0.02]);
    }
    m.add(RED, extrude(&[[0.24, 2.56], [-0.24, 2.55], [-0.36, 2.62], [-0.36, 2.64], [0.24, 2.64]], 0.26, 0.008));
    m.add(RUBBER, tube(10, &[[0.24, 0.07], [0.31, 0.082]]).at([0.0, 2.5, 0.0]));
    m.add(RED_LIGHT, tube(10, &[[0.31, 0.05], [0.325, 0.03]]).at([0.0, 2.5, 0.0]));
    m.add(
        RUBBER,
        pipe(
            4,
            &[[0.0, 2.48, 0.2, 0.016], [0.0, 2.42, 0.29, 0.016], [0.0, 2.31, 0.24, 0.016], [0.0, 2.28, 0.06, 0.016]],
        ),
    );
    m
}

/// The barrel is 1.1 m up. The pedestal is round, so that only the gun seems to turn.
fn sentry(random: Random) -> ModelBuilder {
    const BARREL: Triple = [0.0, 1.1, 0.0];
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(IRON, lathe(16, &[[0.0, 0.45], [0.1, 0.45], [0.22, 0.24], [0.68, 0.17]]));
    m.band(HAZARD.0, [0.0, 0.05, 0.0], [2.0, 0.06, 2.0]).band(RED.0, [0.0, 0.52, 0.0], [2.0, 0.12, 2.0]);
    m.add(STEEL, lathe(16, &[[0.68, 0.2], [0.72, 0.28], [0.8, 0.28]]));
    m.pair(IRON, extrude(&[[-0.15, 0.8], [0.15, 0.8], [0.09, 1.14], [-0.09, 1.14]], 0.05, 0.0).at([0.215, 0.0, 0.0]));
    let body = [[-0.3, 0.98], [-0.2, 0.9], [0.3, 0.9], [0.36, 1.0], [0.32, 1.3], [-0.14, 1.3], [-0.3, 1.2]];
    m.add(RED, extrude(&body, 0.38, 0.03));
    for y in [1.08, 1.14, 1.2] {
        m.band(SOOT, [0.0, y, 0.35], [0.22, 0.025, 0.1]);
    }
    m.pair(STEEL, rod([0.24, 1.08, 0.0], [0.33, 1.08, 0.0], 8, &[[0.0, 0.14], [0.7, 0.14], [1.0, 0.1]]));
    m.dot(BRASS.0, [0.33, 1.08, 0.0], [0.05; 3]);
    m.add(AMBER_LIGHT, block([0.2, 0.04, 0.06]).at([0.0, 1.25, -0.22]));
    m.add(IRON, tube(8, &[[0.28, 0.095], [0.52, 0.085]]).at(BARREL));
    for z in [-0.36, -0.44] {
        m.band(SOOT, [0.0, 1.1, z], [1.0, 0.05, 0.04]);
    }
    m.add(STEEL, tube(8, &[[0.52, 0.042], [0.72, 0.042]]).at(BARREL));
    m.add(IRON, tube(8, &[[0.7, 0.066], [0.8, 0.066]]).at(BARREL)).dot(SOOT, [0.0, 1.1, -0.8], [0.04; 3]);
    m
}

/// The nozzle is 0.9 m up.
fn trap(random: Random) -> ModelBuilder {
    const NOZZLE: Triple = [0.0, 0.9, 0.0];
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(STONE, bevel_box([1.0, 0.18, 1.0], 0.04).at([0.0, 0.09, 0.0])).detail(0.7);
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.24)), block([0.84, 0.92, 0.84]).at([0.0, 0.64, 0.0]));
    m.add(STONE, bevel_box([0.94, 0.12, 0.94], 0.035).at([0.0, 1.14, 0.0])).detail(0.7);
    m.add(IRON, block([0.52, 0.62, 0.05]).at([0.0, 0.77, -0.43])).detail(1.5);
    for y in [0.52, 1.02] {
        m.dot(STEEL.0, [0.21, y, -0.455], [0.022; 3]);
    }
    for x in [-0.1, 0.0, 0.1] {
        m.add(FIRE_LIGHT, block([0.04, 0.13, 0.02]).at([x, 0.6, -0.452]));
    }
    m.add(RED, tube(10, &[[0.45, 0.18], [0.49, 0.16]]).at(NOZZLE));
    m.add(BRASS, tube(10, &[[0.49, 0.09], [0.56, 0.085], [0.65, 0.135], [0.65, 0.105], [0.57, 0.05]]).at(NOZZLE));
    m.dot(SOOT, [0.0, 0.9, -0.62], [0.105, 0.105, 0.1]);
    m.add(FIRE_LIGHT, tube(6, &[[0.57, 0.045], [0.585, 0.035]]).at(NOZZLE));
    m
}

fn lectern(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(DARK_TIMBER, bevel_box([0.5, 0.09, 0.44], 0.025).at([0.0, 0.045, 0.0]));
    m.add(TIMBER, lathe(8, &[[0.09, 0.14], [0.2, 0.07], [0.42, 0.095], [0.8, 0.055], [0.92, 0.1], [0.96, 0.1]]));
    m.band(BRASS.0, [0.0, 0.8, 0.0], [1.0, 0.05, 1.0]);
    m.add(DARK_TIMBER, extrude(&[[-0.14, 0.94], [0.14, 0.94], [0.14, 1.11], [-0.14, 0.95]], 0.3, 0.0));
    m.transformed(Affine3A::from_rotation_translation(rotation([-30.0, 0.0, 0.0]), vec3(0.0, 1.055, 0.0)), |m| {
        m.add(TIMBER, bevel_box([0.62, 0.045, 0.5], 0.012));
        m.add(DARK_TIMBER, block([0.62, 0.04, 0.03]).at([0.0, 0.04, -0.23]));
        // Bands are mirrored in X. Painting the sheet off to one side lets its lines end unevenly.
        m.transformed(Affine3A::from_translation(Vec3::NEG_X), |m| {
            m.add(Paint(0xfaf0d8, Pattern::Plain), block([0.34, 0.01, 0.42]).at([1.0, 0.028, 0.005])).detail(2.0);
            m.band(RED.0, [1.0, 0.03, 0.155], [0.16, 0.1, 0.026]);
            for (line, length) in [0.26, 0.23, 0.25, 0.14, 0.26, 0.19].into_iter().enumerate() {
                m.band(IRON.0, [1.13 - length / 2.0, 0.03, 0.095 - 0.046 * line as f32], [length, 0.1, 0.013]);
            }
        });
    });
    m
}

/// Floats over its origin.
fn power_up(random: Random) -> ModelBuilder {
    const MIDDLE: Triple = [0.0, 0.85, 0.0];
    let mut m = ModelBuilder::new(random, 64, ColliderKind::None);
    // A glow has no shading, so each facet is a solid with a colour of its own.
    let radius = 0.22 / 3.0_f32.sqrt();
    let facet = lathe(3, &[[0.0, radius], [0.25, 0.0]])
        .deformed(|point| point.with_z(point.z - radius * (1.0 - point.y / 0.25)));
    for (side, turn) in phases(6).enumerate() {
        for (flip, colours) in [(0.0, [0xffd6f4, 0xff8fdc, 0xffb0e8]), (180.0, [0xf060c4, 0xc23aa4, 0xdc4cb4])] {
            m.add(Paint(colours[side % 3], Pattern::Glow), facet.clone().turned([0.0, 360.0 * turn, flip]).at(MIDDLE));
        }
    }
    let girdle = [[-0.02, 0.19], [-0.02, 0.235], [0.0, 0.255], [0.02, 0.235], [0.02, 0.19], [-0.02, 0.19]];
    m.add(BRASS, lathe(6, &girdle).faceted().at(MIDDLE));
    m
}
