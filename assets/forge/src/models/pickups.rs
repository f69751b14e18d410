//! Pickups, larger than life so that they are noticed. Each stands on its origin.

use super::{
    paints::*,
    weapons::{guns, projectiles},
};
use crate::prelude::*;

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("health.3ds", health),
    ("armour.3ds", armour),
    ("bullets.3ds", bullets),
    ("shells.3ds", shells),
    ("rockets.3ds", rockets),
    ("grenades.3ds", grenades),
    ("key.3ds", key),
    ("coin.3ds", coin),
    ("dynamite.3ds", dynamite),
    ("rifle.3ds", |random| gun(random, guns::rifle, 0.12)),
    ("shotgun.3ds", |random| gun(random, guns::shotgun, 0.072)),
    ("rocket_launcher.3ds", |random| gun(random, guns::rocket_launcher, 0.072)),
    ("grenade_launcher.3ds", |random| gun(random, guns::grenade_launcher, 0.072)),
];

fn pickup(random: Random) -> ModelBuilder {
    ModelBuilder::new(random, 128, ColliderKind::None)
}

/// `depth` is how far the gun reaches below its grip.
fn gun(random: Random, build: fn(&mut ModelBuilder, usize) -> usize, depth: f32) -> ModelBuilder {
    const SCALE: f32 = 1.4;
    let mut m = ModelBuilder::new(random, 256, ColliderKind::None);
    let point = Vec3::new(-0.13, depth, 0.0) * SCALE;
    m.transformed(
        Affine3A::from_scale_rotation_translation(Vec3::splat(SCALE), rotation([0.0, -90.0, 0.0]), point),
        |m| build(m, 0),
    );
    m
}

fn dynamite(random: Random) -> ModelBuilder {
    let mut m = pickup(random);
    for [x, z] in [[-0.075, 0.04], [0.075, 0.04], [0.0, -0.09]] {
        m.add(RED, lathe(7, &[[0.0, 0.08], [0.55, 0.08]]).at([x, 0.0, z]));
        m.band(CREAM.0, [0.0, 0.13, 0.0], [1.0, 0.06, 1.0]).band(CREAM.0, [0.0, 0.42, 0.0], [1.0, 0.06, 1.0]);
    }
    m.add(RUBBER, pipe(4, &[[0.0, 0.5, 0.0, 0.015], [0.02, 0.66, 0.0, 0.015], [0.12, 0.74, 0.0, 0.015]]));
    m
}

fn health(random: Random) -> ModelBuilder {
    let mut m = pickup(random);
    m.add(CREAM, bevel_box([0.56, 0.42, 0.22], 0.045).at([0.0, 0.21, 0.0])).band(
        RED.0,
        [0.0, 0.2, 0.0],
        [1.0, 1.0, 0.05],
    );
    let half = [[0.0, 0.26], [0.04, 0.32], [0.1, 0.33], [0.15, 0.28], [0.14, 0.2]];
    let heart: Vec<_> =
        half.into_iter().chain([[0.0, 0.07]]).chain(half[1..].iter().rev().map(|&[x, y]| [-x, y])).collect();
    m.add(RED, extrude(&heart, 0.27, 0.015).turned([0.0, 90.0, 0.0]));
    m.add(
        LEATHER,
        pipe(
            4,
            &[[-0.12, 0.41, 0.0, 0.025], [-0.09, 0.49, 0.0, 0.025], [0.09, 0.49, 0.0, 0.025], [0.12, 0.41, 0.0, 0.025]],
        ),
    );
    m
}

fn armour(random: Random) -> ModelBuilder {
    let mut m = pickup(random);
    m.add(
        TEAL,
        hull(&[[0.0, 0.19, 0.13, 0.0], [0.14, 0.2, 0.14, 0.0], [0.36, 0.27, 0.19, -0.01], [0.56, 0.22, 0.12, 0.0]]),
    );
    m.band(LEATHER.0, [0.0, 0.06, 0.0], [1.0, 0.08, 1.0]).band(BRASS.0, [0.0, 0.06, -0.14], [0.1, 0.07, 0.1]);
    m.dot(SOOT, [0.0, 0.58, -0.01], [0.12, 0.1, 0.11]).dot(SOOT, [0.27, 0.38, 0.0], [0.05, 0.09, 0.08]);
    m.pair(
        CREAM,
        lathe(8, &[[-0.04, 0.13], [0.04, 0.115], [0.08, 0.0]]).turned([0.0, 0.0, -28.0]).at([0.27, 0.52, 0.0]),
    );
    let chevron =
        extrude(&[[0.0, 0.43], [0.12, 0.35], [0.12, 0.28], [0.0, 0.36], [-0.12, 0.28], [-0.12, 0.35]], 0.4, 0.0);
    m.add(CREAM, chevron.turned([0.0, 90.0, 0.0]).at([0.0, 0.0, -0.01]));
    m
}

/// An open box 0.2 m high, for ammunition to stand in.
fn tray(random: Random, paint: Paint) -> ModelBuilder {
    let mut m = pickup(random);
    m.add(paint, bevel_box([0.5, 0.2, 0.26], 0.025).at([0.0, 0.1, 0.0])).band(
        SOOT,
        [0.0, 0.2, 0.0],
        [0.43, 0.02, 0.19],
    );
    m.band(CREAM.0, [0.0, 0.1, 0.0], [0.26, 0.08, 1.0]).band(IRON.0, [0.2, 0.08, 0.0], [0.035, 0.2, 1.0]);
    m
}

fn bullets(random: Random) -> ModelBuilder {
    let mut m = tray(random, TEAL);
    for x in [-0.15, -0.05, 0.05, 0.15] {
        m.add(
            BRASS,
            lathe(6, &[[0.18, 0.046], [0.34, 0.046], [0.37, 0.032], [0.42, 0.026], [0.47, 0.0]]).at([x, 0.0, 0.0]),
        );
        m.band(0xd9733a, [0.0, 0.45, 0.0], [1.0, 0.15, 1.0]);
    }
    m
}

fn shells(random: Random) -> ModelBuilder {
    let mut m = tray(random, TIMBER);
    for x in [-0.14, 0.0, 0.14] {
        m.add(RED, lathe(8, &[[0.18, 0.062], [0.42, 0.062]]).at([x, 0.0, 0.0])).band(
            BRASS.0,
            [0.0, 0.41, 0.0],
            [1.0, 0.11, 1.0],
        );
        m.dot(IRON.0, [x, 0.42, 0.0], [0.02; 3]);
    }
    m
}

/// Stands a projectile on its tail at each `x`.
fn stand_up(m: &mut ModelBuilder, build: fn(&mut ModelBuilder), scale: f32, y: f32, points: &[f32]) {
    for &x in points {
        m.transformed(
            Affine3A::from_scale_rotation_translation(
                Vec3::splat(scale),
                rotation([90.0, 0.0, 0.0]),
                Vec3::new(x, y, 0.0),
            ),
            build,
        );
    }
}

fn rockets(random: Random) -> ModelBuilder {
    let mut m = tray(random, IRON);
    stand_up(&mut m, projectiles::rocket, 1.1, 0.4, &[-0.11, 0.11]);
    m
}

fn grenades(random: Random) -> ModelBuilder {
    let mut m = tray(random, ORANGE);
    stand_up(&mut m, projectiles::grenade, 1.15, 0.29, &[-0.145, 0.0, 0.145]);
    m
}

fn key(random: Random) -> ModelBuilder {
    let mut m = pickup(random);
    let ring = [[-0.035, 0.09], [-0.035, 0.15], [0.0, 0.175], [0.035, 0.15], [0.035, 0.09], [-0.035, 0.09]];
    m.add(BRASS, tube(8, &ring).faceted().at([0.0, 0.54, 0.0]));
    m.add(CYAN_LIGHT, ball(4, [0.095, 0.095, 0.06]).at([0.0, 0.54, 0.0]));
    m.add(BRASS, lathe(6, &[[0.0, 0.03], [0.02, 0.042], [0.3, 0.042], [0.33, 0.075], [0.39, 0.04]]));
    let bit =
        [[0.0, 0.03], [0.17, 0.03], [0.17, 0.08], [0.11, 0.08], [0.11, 0.13], [0.17, 0.13], [0.17, 0.19], [0.0, 0.19]];
    m.add(BRASS, extrude(&bit, 0.045, 0.0).turned([0.0, 90.0, 0.0]));
    m
}

fn coin(random: Random) -> ModelBuilder {
    const GOLD: Paint = Paint(0xffc83c, Pattern::Metal);
    let mut m = pickup(random);
    let profile = [[-0.018, 0.15], [-0.03, 0.165], [-0.03, 0.205], [0.03, 0.205], [0.03, 0.165], [0.018, 0.15]];
    m.add(GOLD, tube(16, &profile).faceted().at([0.0, 0.201, 0.0])).dot(BRASS.0, [0.0, 0.201, 0.0], [0.15, 0.15, 1.0]);
    let point = |(index, turn): (usize, f32)| (heading(turn + 0.25) * [0.115, 0.052][index % 2]).to_array();
    let star: Vec<_> = phases(10).enumerate().map(point).collect();
    m.add(Paint(0xffe27a, Pattern::Metal), extrude(&star, 0.06, 0.0).turned([0.0, 90.0, 0.0]).at([0.0, 0.201, 0.0]));
    m
}
