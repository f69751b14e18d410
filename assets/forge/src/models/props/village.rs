//! Props for villages.

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("chimney.3ds", chimney),
    ("haystack.3ds", haystack),
    ("cart.3ds", cart),
    ("well.3ds", well),
    ("stall.3ds", stall),
    ("boat.3ds", boat),
];

const STRAW: Paint = Paint(0xf0c458, Pattern::Planks(0.11));

/// Stand it at the height of the walls' tops, and it comes up through the roof.
fn chimney(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 128, ColliderKind::Box);
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.3)), block([0.9, 2.9, 0.9]).tapered(0.08).at([0.0, 1.45, 0.0]));
    m.add(STONE, bevel_box([1.1, 0.25, 1.1], 0.05).at([0.0, 2.95, 0.0]));
    m.add(Paint(TILES.0, Pattern::Plain), lathe(6, &[[3.05, 0.28], [3.55, 0.22]])).dot(
        SOOT,
        [0.0, 3.55, 0.0],
        [0.15; 3],
    );
    m
}

fn haystack(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Mesh);
    m.add(STRAW, lathe(9, &[[-0.2, 1.25], [0.7, 1.4], [1.5, 1.15]]));
    m.add(Paint(0xf2cd68, STRAW.1), lathe(9, &[[1.2, 1.36], [1.8, 1.22], [2.35, 0.85], [2.75, 0.15]]));
    m.add(DARK_TIMBER, lathe(5, &[[2.7, 0.07], [3.5, 0.05]]));
    m
}

fn cart(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(PLANKS, block([1.5, 0.12, 2.6]).at([0.0, 0.75, 0.0]));
    m.pair(Paint(0x35948f, Pattern::Planks(0.3)), block([0.08, 0.55, 2.6]).at([0.76, 1.05, 0.0]));
    m.add(STRAW, ball(8, [0.78, 0.7, 1.3]).at([0.0, 1.15, 0.0]));
    for z in [-0.8, 0.8] {
        m.pair(DARK_TIMBER, lathe(10, &[[0.0, 0.52], [0.12, 0.52]]).turned([0.0, 0.0, -90.0]).at([0.84, 0.5, z]));
        m.dot(PLANKS.0, [0.96, 0.5, z], [0.2, 0.42, 0.42]).dot(IRON.0, [0.96, 0.5, z], [0.2, 0.12, 0.12]);
    }
    m
}

fn well(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    let ring = lathe(8, &[[0.0, 1.05], [0.9, 1.0], [0.9, 0.72], [0.55, 0.7]]).faceted();
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.3)), ring).dot(0x2c6f86, [0.0, 0.55, 0.0], [0.7, 0.04, 0.7]);
    m.pair(DARK_TIMBER, block([0.16, 1.7, 0.16]).at([0.85, 1.7, 0.0]));
    m.add(TIMBER, rod([-0.9, 1.8, 0.0], [0.9, 1.8, 0.0], 6, &[[0.0, 0.09], [1.0, 0.09]]));
    m.add(
        TILES,
        extrude(&[[-1.05, 2.25], [0.0, 3.05], [1.05, 2.25], [0.95, 2.15], [0.0, 2.8], [-0.95, 2.15]], 2.3, 0.0),
    );
    m
}

/// A market stall under a striped awning, open at -Z.
fn stall(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(PLANKS, block([2.8, 0.9, 1.3]).at([0.0, 0.45, -0.1]));
    for (z, height) in [(-0.85, 2.2), (0.85, 2.7)] {
        m.pair(DARK_TIMBER, block([0.12, height, 0.12]).at([1.42, height / 2.0, z]));
    }
    let awning = [[-1.15, 1.9], [-1.15, 2.2], [1.0, 2.85], [1.0, 2.77], [-1.08, 2.14], [-1.08, 1.9]];
    m.add(Paint(0xfaf0d8, Pattern::Plain), extrude(&awning, 3.2, 0.0));
    for x in [0.0, 0.9] {
        m.band(ORANGE.0, [x, 2.4, 0.0], [0.45, 2.0, 3.0]);
    }
    for (t, colour) in phases(6).zip([0xe8832e, 0x93b847, 0xd6432f].into_iter().cycle()) {
        let point = Vec3::new(2.6 * t - 1.08, 1.02, 0.25 * random.signed() - 0.2);
        m.add(Paint(colour, Pattern::Plain), ball(6, [0.23, 0.19, 0.23]).at(point));
    }
    m
}

/// Its origin is on the waterline.
fn boat(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    let shell = lathe(8, &[[-0.3, 0.55], [0.15, 0.9], [0.5, 1.0], [0.5, 0.88], [0.15, 0.72]]).faceted();
    let pointed = |point: Vec3| point * Vec3::new(1.0 + 0.25 * point.z, 1.0 + 0.4 * point.z * point.z, 2.3);
    m.add(Paint(0x35948f, Pattern::Timber), shell.deformed(pointed)).band(PLANKS.0, [0.0, 0.15, 0.0], [1.3, 0.2, 3.0]);
    m.add(TIMBER, block([1.7, 0.07, 0.35]).at([0.0, 0.4, 0.6]));
    m.add(DARK_TIMBER, lathe(5, &[[0.1, 0.07], [4.6, 0.04]]).at([0.0, 0.0, -0.6]));
    m.add(Paint(0xfaf0d8, Pattern::Plain), extrude(&[[-0.5, 1.1], [1.9, 1.2], [0.8, 3.0], [-0.5, 4.4]], 0.04, 0.0));
    m.band(ORANGE.0, [0.0, 2.0, 0.0], [1.0, 0.5, 6.0]);
    m
}
