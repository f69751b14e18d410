//! Things that light, mark or work something.

use ridgeline_formats::import_settings::ColliderKind;

use crate::{
    maths::around,
    models::paints::*,
    random::Random,
    recipe::Design,
    sculpt::{Figure, Paint, Pattern, shape::*},
};

pub(super) const ALL: &[Design<Figure>] = &[
    ("lamp.3ds", lamp),
    ("switch.3ds", switch),
    ("beacon.3ds", beacon),
    ("signpost.3ds", signpost),
    ("generator.3ds", generator),
];

/// The lantern's middle is 2.7 m up.
fn lamp(random: Random) -> Figure {
    let mut f = Figure::new(random, 128, ColliderKind::Box);
    f.add(STONE, chunk([0.46, 0.4, 0.46], 0.05).tapered(0.4).at([0.0, 0.2, 0.0]));
    f.add(IRON, lathe(6, &[[0.4, 0.14], [0.7, 0.08], [2.2, 0.055], [2.34, 0.07], [2.46, 0.19]]));
    f.add(BRASS, lathe(6, &[[0.95, 0.08], [1.0, 0.11], [1.05, 0.08]]));
    f.add(AMBER_LIGHT, lathe(4, &[[2.46, 0.17], [2.92, 0.27]]));
    for z in [-1.0, 1.0] {
        f.pair(IRON, beam([0.12, 2.44, 0.12 * z], [0.19, 2.93, 0.19 * z], 0.04));
    }
    f.add(TEAL, lathe(4, &[[2.9, 0.37], [2.95, 0.38], [3.08, 0.16], [3.2, 0.06]]));
    f.add(BRASS, ball(5, [0.06; 3]).at([0.0, 3.24, 0.0]));
    f
}

fn switch(random: Random) -> Figure {
    let mut f = Figure::new(random, 256, ColliderKind::Box);
    f.add(Paint(HAZARD.0, Pattern::Hazard(0.08)), chunk([0.6, 0.14, 0.5], 0.03).at([0.0, 0.07, 0.0]));
    f.add(IRON, chunk([0.3, 0.7, 0.26], 0.04).at([0.0, 0.48, 0.03]));
    f.add(TEAL, slab(&[[-0.26, 0.78], [-0.28, 0.95], [0.12, 1.28], [0.24, 1.28], [0.24, 0.78]], 0.66, 0.035));
    f.add(CREAM, block([0.52, 0.03, 0.4]).turned([-39.5, 0.0, 0.0]).at([0.0, 1.115, -0.085]));
    f.add(RUBBER, block([0.06, 0.04, 0.3]).turned([-39.5, 0.0, 0.0]).at([-0.13, 1.12, -0.09]));
    f.add(STEEL, rod([-0.13, 1.12, -0.06], [-0.13, 1.42, -0.14], 5, &[[0.0, 0.022], [1.0, 0.022]]));
    f.add(RED, ball(7, [0.07; 3]).at([-0.13, 1.44, -0.145]));
    for (paint, y, z) in [(CYAN_LIGHT, 1.17, -0.02), (AMBER_LIGHT, 1.07, -0.145)] {
        f.add(paint, lathe(8, &[[0.0, 0.06], [0.045, 0.05]]).turned([-39.5, 0.0, 0.0]).at([0.11, y, z]));
    }
    f
}

/// Marks an exit: a pad to step on, under a crystal that can be seen from far off.
fn beacon(random: Random) -> Figure {
    let mut f = Figure::new(random, 256, ColliderKind::None);
    f.add(STONE, lathe(12, &[[0.0, 1.4], [0.1, 1.3]]).faceted());
    f.dot(TEAL.0, [0.0, 0.1, 0.0], [1.05, 0.5, 1.05]);
    f.add(CYAN_LIGHT, lathe(12, &[[0.1, 0.75], [0.11, 0.75]]));
    f.add(CREAM, lathe(12, &[[0.1, 0.62], [0.125, 0.6]]).faceted()).dot(TEAL.0, [0.0, 0.12, 0.0], [0.25; 3]);
    for turn in around(3).map(|turn| [0.0, 360.0 * turn, 0.0]) {
        let horn = [[0.95, 0.0], [1.5, 0.0], [1.5, 1.5], [1.15, 2.7], [0.5, 3.5], [0.9, 2.55], [1.1, 1.5]];
        f.add(CREAM, slab(&horn, 0.26, 0.04).turned(turn));
        f.band(TEAL.0, [0.0, 0.3, 0.0], [4.0, 0.7, 4.0]).band(BRASS.0, [0.0, 2.6, 0.0], [4.0, 0.16, 4.0]);
        f.add(CYAN_LIGHT, block([0.29, 0.8, 0.09]).at([0.0, 1.25, 1.3]).turned(turn));
    }
    f.add(CYAN_LIGHT, lathe(4, &[[2.5, 0.0], [3.3, 0.36], [4.6, 0.0]]));
    f.add(BRASS, lathe(4, &[[3.22, 0.38], [3.38, 0.38]]));
    f
}

/// One of the enemy's machines, with a glowing core that asks to be shot.
fn generator(random: Random) -> Figure {
    let mut f = Figure::new(random, 256, ColliderKind::Box);
    f.add(Paint(HAZARD.0, Pattern::Hazard(0.2)), chunk([2.0, 0.3, 2.0], 0.06).at([0.0, 0.15, 0.0]));
    f.add(RED, lathe(8, &[[0.3, 0.95], [0.9, 0.9], [1.1, 0.65]]).faceted());
    f.add(FIRE_LIGHT, lathe(8, &[[1.1, 0.5], [2.3, 0.5]]));
    for y in [1.4, 1.85] {
        f.add(IRON, lathe(8, &[[y, 0.62], [y + 0.12, 0.62]]).faceted());
    }
    for turn in around(4) {
        f.add(IRON, block([0.16, 1.7, 0.16]).at([0.55, 1.6, 0.55]).turned([0.0, 360.0 * turn, 0.0]));
    }
    f.add(RED, lathe(8, &[[2.3, 0.9], [2.55, 0.9], [2.9, 0.3]]).faceted());
    f.add(STEEL, lathe(5, &[[2.9, 0.08], [3.7, 0.03]]));
    f
}

fn signpost(random: Random) -> Figure {
    let mut f = Figure::new(random, 128, ColliderKind::Box);
    f.add(DARK_TIMBER, lathe(4, &[[0.0, 0.1], [2.0, 0.12], [2.1, 0.04]]));
    let arrow = slab(&[[-0.5, -0.14], [0.35, -0.14], [0.58, 0.0], [0.35, 0.14], [-0.5, 0.14], [-0.44, 0.0]], 0.05, 0.0);
    for (colour, y, turn) in [(PLANKS.0, 1.75, [5.0, 90.0, 0.0]), (TEAL.0, 1.38, [4.0, -90.0, 0.0])] {
        f.add(Paint(colour, Pattern::Timber), arrow.clone().turned(turn).at([0.0, y, -0.1]));
        f.band(CREAM.0, [0.0, y, -0.1], [0.55, 0.05, 0.2]);
    }
    f
}
