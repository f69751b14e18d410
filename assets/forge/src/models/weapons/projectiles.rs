//! Projectiles, centred on the origin and pointing along -Z.

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("rocket.3ds", |random| {
        let mut m = projectile(random, 128, rocket);
        m.add(AMBER_LIGHT, tube(6, &[[-0.3, 0.0], [-0.24, 0.04], [-0.2, 0.035]]));
        m
    }),
    ("grenade.3ds", |random| projectile(random, 64, grenade)),
    ("bolt.3ds", |random| projectile(random, 32, bolt)),
];

fn projectile(random: Random, skin_size: u16, build: fn(&mut ModelBuilder)) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, skin_size, ColliderKind::None);
    build(&mut m);
    m
}

pub(in crate::models) fn rocket(m: &mut ModelBuilder) {
    m.add(CREAM, tube(8, &[[-0.21, 0.04], [-0.12, 0.055], [0.1, 0.055]])).band(
        IRON.0,
        [0.0, 0.0, 0.2],
        [0.2, 0.2, 0.06],
    );
    m.add(RED, tube(8, &[[0.09, 0.056], [0.12, 0.068], [0.2, 0.055], [0.3, 0.0]]));
    for roll in [45.0, 135.0] {
        let fins = extrude(
            &[[0.06, 0.04], [0.17, 0.11], [0.23, 0.11], [0.19, 0.0], [0.23, -0.11], [0.17, -0.11], [0.06, -0.04]],
            0.012,
            0.0,
        );
        m.add(RED, fins.turned([0.0, 0.0, roll]));
    }
}

pub(in crate::models) fn grenade(m: &mut ModelBuilder) {
    m.add(OLIVE, tube(8, &[[-0.04, 0.055], [0.03, 0.06], [0.07, 0.042], [0.09, 0.0]]));
    m.band(HAZARD.0, [0.0, 0.0, -0.015], [0.2, 0.2, 0.025]);
    m.add(BRASS, tube(8, &[[-0.09, 0.062], [-0.04, 0.058]]));
}

fn bolt(m: &mut ModelBuilder) {
    m.add(AMBER_LIGHT, tube(6, &[[0.0, 0.0], [0.14, 0.075], [0.24, 0.06], [0.3, 0.0]]));
    m.add(FIRE_LIGHT, tube(6, &[[-0.3, 0.0], [0.1, 0.085], [0.16, 0.0]]));
}
