//! Projectiles, centred on the origin and pointing along -Z.

use ridgeline_formats::import_settings::ColliderKind;

use crate::{
    models::paints::*,
    random::Random,
    recipe::Design,
    sculpt::{Figure, shape::*},
};

pub(super) const ALL: &[Design<Figure>] = &[
    ("rocket.3ds", |random| {
        let mut f = loose(random, 128, rocket);
        f.add(AMBER_LIGHT, tube(6, &[[-0.3, 0.0], [-0.24, 0.04], [-0.2, 0.035]]));
        f
    }),
    ("grenade.3ds", |random| loose(random, 64, grenade)),
    ("bolt.3ds", |random| loose(random, 32, bolt)),
];

fn loose(random: Random, skin_size: u16, build: fn(&mut Figure)) -> Figure {
    let mut f = Figure::new(random, skin_size, ColliderKind::None);
    build(&mut f);
    f
}

pub(in crate::models) fn rocket(f: &mut Figure) {
    f.add(CREAM, tube(8, &[[-0.21, 0.04], [-0.12, 0.055], [0.1, 0.055]])).band(
        IRON.0,
        [0.0, 0.0, 0.2],
        [0.2, 0.2, 0.06],
    );
    f.add(RED, tube(8, &[[0.09, 0.056], [0.12, 0.068], [0.2, 0.055], [0.3, 0.0]]));
    for roll in [45.0, 135.0] {
        let fins = slab(
            &[[0.06, 0.04], [0.17, 0.11], [0.23, 0.11], [0.19, 0.0], [0.23, -0.11], [0.17, -0.11], [0.06, -0.04]],
            0.012,
            0.0,
        );
        f.add(RED, fins.turned([0.0, 0.0, roll]));
    }
}

pub(in crate::models) fn grenade(f: &mut Figure) {
    f.add(OLIVE, tube(8, &[[-0.04, 0.055], [0.03, 0.06], [0.07, 0.042], [0.09, 0.0]]));
    f.band(HAZARD.0, [0.0, 0.0, -0.015], [0.2, 0.2, 0.025]);
    f.add(BRASS, tube(8, &[[-0.09, 0.062], [-0.04, 0.058]]));
}

fn bolt(f: &mut Figure) {
    f.add(AMBER_LIGHT, tube(6, &[[0.0, 0.0], [0.14, 0.075], [0.24, 0.06], [0.3, 0.0]]));
    f.add(FIRE_LIGHT, tube(6, &[[-0.3, 0.0], [0.1, 0.085], [0.16, 0.0]]));
}
