//! Each gun has its grip at the origin and points along -Z. It adds itself to `bone`, and returns the part that moves.

use crate::{models::paints::*, prelude::*};

const STOCK: Paint = Paint(0xb06a35, Pattern::Timber);
const GRIP: Paint = Paint(RUBBER.0, Pattern::Ribbed(0.014));

fn pistol_grip(m: &mut ModelBuilder, paint: Paint) {
    m.add(paint, extrude(&[[-0.03, 0.05], [0.018, 0.05], [0.04, -0.065], [-0.008, -0.072]], 0.036, 0.007)).detail(0.6);
    m.add(IRON, pipe(4, &[[0.0, 0.05, -0.09, 0.006], [0.0, 0.005, -0.08, 0.006], [0.0, 0.002, -0.015, 0.006]]));
}

/// Screw heads on both sides of the latest piece, each given as y and z.
fn screws(m: &mut ModelBuilder, points: &[[f32; 2]]) {
    for &[y, z] in points {
        m.dot(STEEL.0, [0.0, y, z], [1.0, 0.005, 0.005]);
    }
}

pub(in crate::models) fn rifle(m: &mut ModelBuilder, bone: usize) -> usize {
    pistol_grip(m, GRIP);
    let receiver =
        [[0.09, 0.05], [0.09, 0.1], [0.05, 0.128], [-0.2, 0.128], [-0.21, 0.04], [-0.09, 0.028], [-0.08, 0.045]];
    m.add(TEAL, extrude(&receiver, 0.066, 0.011)).detail(1.4).band(CREAM.0, [0.0, 0.09, -0.165], [0.1, 0.1, 0.022]);
    m.band(SOOT, [0.0, 0.098, -0.05], [0.1, 0.014, 0.11]);
    screws(m, &[[0.066, 0.06], [0.066, -0.04], [0.058, -0.125]]);
    m.add(
        BRASS,
        rod(
            [-0.05, 0.098, -0.085],
            [0.03, 0.098, -0.085],
            6,
            &[[0.0, 0.011], [0.18, 0.011], [0.2, 0.006], [1.0, 0.006]],
        ),
    );
    m.add(STOCK, extrude(&[[0.09, 0.055], [0.09, 0.098], [0.3, 0.085], [0.31, -0.03], [0.26, -0.03]], 0.046, 0.01))
        .detail(0.6);
    m.add(STOCK, extrude(&[[-0.2, 0.036], [-0.2, 0.092], [-0.4, 0.092], [-0.39, 0.05]], 0.062, 0.012));
    m.add(IRON, tube(8, &[[0.2, 0.028], [0.42, 0.028]]).at([0.0, 0.098, 0.0]));
    for z in [-0.24, -0.28, -0.32, -0.36] {
        m.dot(SOOT, [0.02, 0.114, z], [0.009, 0.009, 0.012]);
    }
    m.add(BRASS, bevel_box([0.068, 0.086, 0.022], 0.009).at([0.0, 0.087, -0.41]));
    m.add(STEEL, tube(8, &[[0.42, 0.014], [0.52, 0.014], [0.525, 0.024], [0.58, 0.022]]).at([0.0, 0.098, 0.0]));
    m.dot(SOOT, [0.0, 0.098, -0.58], [0.013; 3]).band(SOOT, [0.0, 0.098, -0.55], [0.1, 0.008, 0.03]);
    m.add(Paint(IRON.0, Pattern::Ribbed(0.016)), block([0.026, 0.012, 0.22]).at([0.0, 0.133, -0.075]));
    m.add(
        IRON,
        tube(8, &[[0.0, 0.012], [0.0, 0.017], [0.014, 0.017], [0.014, 0.012], [0.0, 0.012]]).at([0.0, 0.154, 0.02]),
    );
    m.add(IRON, extrude(&[[-0.395, 0.125], [-0.412, 0.16], [-0.422, 0.16], [-0.422, 0.125]], 0.008, 0.0));
    m.add(AMBER_LIGHT, block([0.007; 3]).at([0.0, 0.163, -0.416]));
    m.pair(CYAN_LIGHT, block([0.003, 0.009, 0.04]).at([0.033, 0.098, 0.04]));
    m.muzzle([0.0, 0.098, -0.585]);
    let magazine = m.bone("magazine", bone, [0.0, 0.03, -0.14]);
    m.add(
        ORANGE,
        extrude(
            &[[-0.105, 0.04], [-0.175, 0.04], [-0.18, -0.03], [-0.205, -0.1], [-0.14, -0.12], [-0.112, -0.04]],
            0.036,
            0.006,
        ),
    );
    m.band(IRON.0, [0.0, -0.11, -0.17], [0.1, 0.04, 0.2]);
    magazine
}

pub(in crate::models) fn shotgun(m: &mut ModelBuilder, bone: usize) -> usize {
    pistol_grip(m, STOCK);
    let receiver = [[0.07, 0.045], [0.06, 0.1], [0.0, 0.13], [-0.16, 0.13], [-0.16, 0.03], [-0.08, 0.03]];
    m.add(Paint(0x7f8ba0, Pattern::Metal), extrude(&receiver, 0.078, 0.013)).detail(1.4).band(
        BRASS.0,
        [0.0, 0.08, -0.148],
        [0.1, 0.12, 0.024],
    );
    m.band(SOOT, [0.0, 0.13, -0.06], [0.01, 0.01, 0.13]);
    m.dot(BRASS.0, [0.0, 0.082, 0.025], [1.0, 0.018, 0.018]);
    screws(m, &[[0.082, 0.025]]);
    m.add(LEATHER, block([0.02, 0.03, 0.115]).at([-0.052, 0.07, -0.06]));
    for z in [-0.025, -0.06, -0.095] {
        m.add(RED, lathe(6, &[[0.04, 0.0135], [0.112, 0.0135]]).at([-0.046, 0.0, z])).band(
            BRASS.0,
            [0.046, 0.11, z],
            [0.04, 0.03, 0.04],
        );
    }
    m.add(STOCK, extrude(&[[0.06, 0.05], [0.055, 0.098], [0.3, 0.07], [0.31, -0.05], [0.25, -0.04]], 0.05, 0.012))
        .detail(0.6);
    m.pair(IRON, tube(8, &[[0.16, 0.023], [0.5, 0.022], [0.51, 0.027], [0.55, 0.028]]).at([0.022, 0.103, 0.0]));
    m.dot(SOOT, [0.022, 0.103, -0.55], [0.018, 0.018, 0.01]);
    m.add(BRASS, bevel_box([0.1, 0.1, 0.02], 0.009).stretched([1.0, 0.9, 1.0]).at([0.0, 0.085, -0.46]));
    m.add(STEEL, tube(6, &[[0.16, 0.016], [0.48, 0.016]]).at([0.0, 0.055, 0.0]));
    m.add(AMBER_LIGHT, ball(4, [0.007; 3]).at([0.0, 0.133, -0.53]));
    m.muzzle([0.0, 0.103, -0.555]);
    let pump = m.bone("pump", bone, [0.0, 0.055, -0.33]);
    let ribbed = Paint(STOCK.0, Pattern::Ribbed(0.022));
    m.add(ribbed, tube(8, &[[0.25, 0.028], [0.265, 0.038], [0.405, 0.038], [0.42, 0.028]]).at([0.0, 0.055, 0.0]));
    pump
}

pub(in crate::models) fn rocket_launcher(m: &mut ModelBuilder, bone: usize) -> usize {
    const AXIS: f32 = 0.115;
    let barrel = |profile: &[[f32; 2]]| tube(10, profile).at([0.0, AXIS, 0.0]);
    pistol_grip(m, GRIP);
    m.add(STEEL, barrel(&[[-0.16, 0.046], [0.34, 0.046]])).detail(0.8);
    m.add(IRON, barrel(&[[-0.25, 0.066], [-0.22, 0.066], [-0.15, 0.048]])).detail(0.8);
    m.dot(SOOT, [0.0, AXIS, 0.25], [0.054, 0.054, 0.01]).band(ORANGE.0, [0.0, AXIS, 0.228], [0.2, 0.2, 0.016]);
    m.add(TEAL, bevel_box([0.116, 0.122, 0.26], 0.026).at([0.0, AXIS - 0.004, -0.01])).detail(1.4);
    m.band(CREAM.0, [0.0, AXIS, -0.1], [0.2, 0.2, 0.03]).band(ORANGE.0, [0.0, AXIS, -0.07], [0.2, 0.2, 0.01]);
    for z in [0.04, 0.06, 0.08] {
        m.band(SOOT, [0.0, 0.17, z], [0.045, 0.02, 0.008]);
    }
    screws(m, &[[0.088, 0.08], [0.135, 0.08]]);
    for z in [0.0, 0.02, 0.04] {
        m.pair(AMBER_LIGHT, block([0.003, 0.026, 0.01]).at([0.058, 0.11, z]));
    }
    m.add(Paint(STOCK.0, Pattern::Ribbed(0.03)), barrel(&[[0.15, 0.05], [0.16, 0.056], [0.3, 0.056]]));
    m.add(Paint(HAZARD.0, Pattern::Hazard(0.025)), barrel(&[[0.3, 0.058], [0.33, 0.066], [0.38, 0.066]]));
    m.dot(SOOT, [0.0, AXIS, -0.38], [0.05, 0.05, 0.01]);
    m.add(GRIP, rod([0.0, 0.07, -0.23], [0.0, -0.06, -0.24], 6, &[[0.0, 0.02], [1.0, 0.022]])).detail(0.6);
    m.add(IRON, block([0.014, 0.03, 0.04]).at([0.0, 0.18, -0.06]));
    m.add(BRASS, tube(8, &[[0.01, 0.022], [0.03, 0.016], [0.09, 0.016], [0.12, 0.025]]).at([0.0, 0.205, 0.0]));
    m.add(CYAN_LIGHT, tube(8, &[[0.008, 0.015], [0.012, 0.015]]).at([0.0, 0.205, 0.0]));
    m.muzzle([0.0, AXIS, -0.42]);
    let rocket = m.bone("rocket", bone, [0.0, AXIS, -0.36]);
    m.add(RED, barrel(&[[0.26, 0.034], [0.4, 0.034], [0.48, 0.084], [0.53, 0.084], [0.63, 0.04], [0.67, 0.0]]));
    m.band(CREAM.0, [0.0, AXIS, -0.505], [0.2, 0.2, 0.03]).band(STEEL.0, [0.0, AXIS, -0.32], [0.2, 0.2, 0.16]);
    rocket
}

pub(in crate::models) fn grenade_launcher(m: &mut ModelBuilder, bone: usize) -> usize {
    pistol_grip(m, GRIP);
    m.add(ORANGE, extrude(&[[0.06, 0.04], [0.06, 0.11], [0.01, 0.15], [-0.06, 0.15], [-0.06, 0.02]], 0.07, 0.012))
        .detail(1.4);
    m.band(CREAM.0, [0.0, 0.14, 0.0], [0.02, 0.1, 0.2]);
    screws(m, &[[0.065, 0.03], [0.125, -0.035], [0.055, -0.035]]);
    for y in [0.075, 0.09, 0.105] {
        m.band(SOOT, [0.0, y, -0.005], [0.1, 0.006, 0.05]);
    }
    m.add(
        STOCK,
        extrude(&[[0.06, 0.06], [0.06, 0.1], [0.28, 0.09], [0.29, -0.02], [0.26, -0.02], [0.24, 0.055]], 0.036, 0.008),
    )
    .detail(0.6);
    m.add(ORANGE, extrude(&[[-0.2, -0.005], [-0.2, 0.155], [-0.25, 0.15], [-0.25, 0.03]], 0.07, 0.012));
    m.add(IRON, bevel_box([0.03, 0.016, 0.24], 0.004).at([0.0, 0.156, -0.12]));
    m.add(IRON, tube(10, &[[0.24, 0.04], [0.42, 0.04]]).at([0.0, 0.11, 0.0])).band(
        CREAM.0,
        [0.0, 0.11, -0.38],
        [0.1, 0.1, 0.02],
    );
    m.add(BRASS, tube(10, &[[0.41, 0.042], [0.425, 0.052], [0.47, 0.052]]).at([0.0, 0.11, 0.0]));
    m.dot(SOOT, [0.0, 0.11, -0.47], [0.038, 0.038, 0.01]);
    m.add(GRIP, rod([0.0, 0.08, -0.31], [0.0, -0.05, -0.32], 6, &[[0.0, 0.02], [1.0, 0.022]])).detail(0.6);
    m.pair(IRON, block([0.005, 0.05, 0.008]).at([0.014, 0.185, -0.21]));
    m.add(AMBER_LIGHT, block([0.024, 0.004, 0.006]).at([0.0, 0.195, -0.21]));
    m.muzzle([0.0, 0.11, -0.475]);
    let drum = m.bone("drum", bone, [0.0, 0.068, -0.13]);
    m.add(IRON, tube(6, &[[0.06, 0.05], [0.2, 0.05]]).at([0.0, 0.068, 0.0])).detail(0.5);
    for out in phases(6).map(|turn| heading(turn + 0.25) * 0.05) {
        let chamber = tube(7, &[[0.064, 0.022], [0.074, 0.029], [0.196, 0.029]]).at([out.x, 0.068 + out.y, 0.0]);
        m.add(OLIVE, chamber).band(BRASS.0, [0.0, 0.068, -0.07], [0.3, 0.3, 0.03]).band(
            HAZARD.0,
            [0.0, 0.068, -0.16],
            [0.3, 0.3, 0.012],
        );
    }
    drum
}

/// A pipe wrench, standing up from its grip with its jaws towards -Z.
pub(super) fn wrench(m: &mut ModelBuilder) {
    m.add(
        Paint(LEATHER.0, Pattern::Ribbed(0.018)),
        lathe(8, &[[-0.09, 0.024], [-0.075, 0.02], [0.08, 0.02], [0.09, 0.024]]),
    );
    m.add(
        RED,
        extrude(
            &[
                [-0.018, 0.08],
                [0.018, 0.08],
                [0.026, 0.27],
                [0.05, 0.28],
                [0.05, 0.335],
                [-0.03, 0.335],
                [-0.026, 0.27],
            ],
            0.032,
            0.007,
        ),
    );
    m.detail(1.3).band(0x9c2c26, [0.0, 0.175, 0.0], [0.1, 0.14, 0.018]).dot(
        STEEL.0,
        [0.0, 0.3, -0.005],
        [1.0, 0.008, 0.008],
    );
    let teeth = |y: f32, bite: f32| (0..7).map(move |at| [-0.095 + 0.012 * at as f32, y + bite * (at % 2) as f32]);
    let lower: Vec<_> =
        teeth(0.35, -0.008).chain([[0.005, 0.35], [0.005, 0.325], [-0.04, 0.305], [-0.09, 0.33]]).collect();
    m.add(STEEL, extrude(&lower, 0.036, 0.0));
    let hook =
        [[0.014, 0.39], [0.014, 0.24], [0.042, 0.24], [0.044, 0.41], [0.015, 0.445], [-0.05, 0.44], [-0.1, 0.41]];
    m.add(STEEL, extrude(&teeth(0.39, 0.008).chain(hook).collect::<Vec<_>>(), 0.028, 0.0)).detail(1.3);
    m.add(Paint(BRASS.0, Pattern::Ribbed(0.008)), lathe(8, &[[0.292, 0.03], [0.322, 0.03]]).at([0.0, 0.0, 0.032]));
    m.muzzle([0.0, 0.38, -0.08]);
}
