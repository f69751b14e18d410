//! Markers, switches and machines.

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("banner.3ds", banner),
    ("switch.3ds", switch),
    ("beacon.3ds", beacon),
    ("signpost.3ds", signpost),
    ("generator.3ds", generator),
];

/// Hangs on a wall at +Z.
fn banner(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 128, ColliderKind::None);
    let cloth = [[-0.45, 0.3], [0.0, 0.0], [0.45, 0.3], [0.45, 1.7], [-0.45, 1.7]];
    m.add(Paint(RED.0, Pattern::Plain), extrude(&cloth, 0.02, 0.0).turned([0.0, 90.0, 0.0]));
    m.band(BRASS.0, [0.0, 1.5, 0.0], [1.0, 0.08, 0.1]).dot(BRASS.0, [0.0, 0.9, 0.0], [0.24; 3]);
    m.add(DARK_TIMBER, rod([-0.58, 1.7, 0.0], [0.58, 1.7, 0.0], 6, &[[0.0, 0.035], [1.0, 0.035]]));
    m
}

fn switch(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(Paint(HAZARD.0, Pattern::Hazard(0.08)), bevel_box([0.6, 0.14, 0.5], 0.03).at([0.0, 0.07, 0.0]));
    m.add(IRON, bevel_box([0.3, 0.7, 0.26], 0.04).at([0.0, 0.48, 0.03]));
    m.add(TEAL, extrude(&[[-0.26, 0.78], [-0.28, 0.95], [0.12, 1.28], [0.24, 1.28], [0.24, 0.78]], 0.66, 0.035));
    m.add(CREAM, block([0.52, 0.03, 0.4]).turned([-39.5, 0.0, 0.0]).at([0.0, 1.115, -0.085]));
    m.add(RUBBER, block([0.06, 0.04, 0.3]).turned([-39.5, 0.0, 0.0]).at([-0.13, 1.12, -0.09]));
    m.add(STEEL, rod([-0.13, 1.12, -0.06], [-0.13, 1.42, -0.14], 5, &[[0.0, 0.022], [1.0, 0.022]]));
    m.add(RED, ball(7, [0.07; 3]).at([-0.13, 1.44, -0.145]));
    for (paint, y, z) in [(CYAN_LIGHT, 1.17, -0.02), (AMBER_LIGHT, 1.07, -0.145)] {
        m.add(paint, lathe(8, &[[0.0, 0.06], [0.045, 0.05]]).turned([-39.5, 0.0, 0.0]).at([0.11, y, z]));
    }
    m
}

/// Marks an exit: a pad to step on, under a crystal that can be seen from far off.
fn beacon(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::None);
    m.add(STONE, lathe(12, &[[0.0, 1.4], [0.1, 1.3]]).faceted());
    m.dot(TEAL.0, [0.0, 0.1, 0.0], [1.05, 0.5, 1.05]);
    m.add(CYAN_LIGHT, lathe(12, &[[0.1, 0.75], [0.11, 0.75]]));
    m.add(CREAM, lathe(12, &[[0.1, 0.62], [0.125, 0.6]]).faceted()).dot(TEAL.0, [0.0, 0.12, 0.0], [0.25; 3]);
    for turn in phases(3).map(|turn| [0.0, 360.0 * turn, 0.0]) {
        let horn = [[0.95, 0.0], [1.5, 0.0], [1.5, 1.5], [1.15, 2.7], [0.5, 3.5], [0.9, 2.55], [1.1, 1.5]];
        m.add(CREAM, extrude(&horn, 0.26, 0.04).turned(turn));
        m.band(TEAL.0, [0.0, 0.3, 0.0], [4.0, 0.7, 4.0]).band(BRASS.0, [0.0, 2.6, 0.0], [4.0, 0.16, 4.0]);
        m.add(CYAN_LIGHT, block([0.29, 0.8, 0.09]).at([0.0, 1.25, 1.3]).turned(turn));
    }
    m.add(CYAN_LIGHT, lathe(4, &[[2.5, 0.0], [3.3, 0.36], [4.6, 0.0]]));
    m.add(BRASS, lathe(4, &[[3.22, 0.38], [3.38, 0.38]]));
    m
}

/// One of the enemy's machines, with a glowing core that asks to be shot.
fn generator(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(Paint(HAZARD.0, Pattern::Hazard(0.2)), bevel_box([2.0, 0.3, 2.0], 0.06).at([0.0, 0.15, 0.0]));
    m.add(RED, lathe(8, &[[0.3, 0.95], [0.9, 0.9], [1.1, 0.65]]).faceted());
    m.add(FIRE_LIGHT, lathe(8, &[[1.1, 0.5], [2.3, 0.5]]));
    for y in [1.4, 1.85] {
        m.add(IRON, lathe(8, &[[y, 0.62], [y + 0.12, 0.62]]).faceted());
    }
    for turn in phases(4) {
        m.add(IRON, block([0.16, 1.7, 0.16]).at([0.55, 1.6, 0.55]).turned([0.0, 360.0 * turn, 0.0]));
    }
    m.add(RED, lathe(8, &[[2.3, 0.9], [2.55, 0.9], [2.9, 0.3]]).faceted());
    m.add(STEEL, lathe(5, &[[2.9, 0.08], [3.7, 0.03]]));
    m
}

fn signpost(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 128, ColliderKind::Box);
    m.add(DARK_TIMBER, lathe(4, &[[0.0, 0.1], [2.0, 0.12], [2.1, 0.04]]));
    let arrow =
        extrude(&[[-0.5, -0.14], [0.35, -0.14], [0.58, 0.0], [0.35, 0.14], [-0.5, 0.14], [-0.44, 0.0]], 0.05, 0.0);
    for (colour, y, turn) in [(PLANKS.0, 1.75, [5.0, 90.0, 0.0]), (TEAL.0, 1.38, [4.0, -90.0, 0.0])] {
        m.add(Paint(colour, Pattern::Timber), arrow.clone().turned(turn).at([0.0, y, -0.1]));
        m.band(CREAM.0, [0.0, y, -0.1], [0.55, 0.05, 0.2]);
    }
    m
}
