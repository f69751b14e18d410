//! Supplies and shelter, most of them cover in a fight.

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("crate.3ds", wooden_crate),
    ("barrel.3ds", barrel),
    ("keg.3ds", keg),
    ("container.3ds", container),
    ("sandbags.3ds", sandbags),
    ("tent.3ds", tent),
];

fn wooden_crate(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(Paint(0xd29c58, Pattern::Planks(0.18)), block([0.9; 3]).at([0.0, 0.5, 0.0]));
    for side in [-1.0, 1.0] {
        let edge = 0.42 * side;
        m.pair(TIMBER, block([0.14, 0.62, 0.14]).at([0.42, 0.5, edge]));
        m.pair(TIMBER, block([0.14, 0.14, 0.62]).at([0.42, 0.5 + edge, 0.0]));
        for (rail, y) in [(0.08, 0.1), (0.92, 0.9)] {
            m.add(TIMBER, block([0.62, 0.14, 0.14]).at([0.0, rail, edge]));
            m.pair(IRON, block([0.2; 3]).at([0.4, y, 0.4 * side]));
            m.dot(STEEL.0, [0.4, y, 0.5 * side], [0.026; 3]).dot(STEEL.0, [0.5, y, 0.4 * side], [0.026; 3]);
        }
    }
    m.add(TIMBER, block([0.13, 1.0, 0.95]).turned([0.0, 0.0, 45.0]).at([0.0, 0.5, 0.0]));
    m.add(TIMBER, block([0.95, 1.0, 0.13]).turned([45.0, 0.0, 0.0]).at([0.0, 0.5, 0.0]));
    m
}

/// Red, as barrels that explode always are.
fn barrel(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(RED, lathe(12, &[[0.04, 0.36], [0.55, 0.385], [1.06, 0.36]])).band(
        CREAM.0,
        [0.0, 0.55, 0.0],
        [1.0, 0.32, 1.0],
    );
    for z in [-0.38, 0.38] {
        m.dot(RED.0, [0.0, 0.51, z], [0.095, 0.095, 0.2]).dot(RED.0, [0.0, 0.58, z], [0.045, 0.11, 0.2]);
        m.dot(RED.0, [0.065, 0.56, z], [0.025, 0.07, 0.2]).dot(0xf7c948, [0.0, 0.495, z], [0.04, 0.06, 0.2]);
    }
    for y in [0.0, 0.3, 0.74] {
        m.add(IRON, lathe(12, &[[y, 0.4], [y + 0.06, 0.4]])).detail(0.5);
    }
    m.add(IRON, lathe(12, &[[1.03, 0.39], [1.1, 0.39], [1.1, 0.34], [1.05, 0.33]]).faceted()).detail(0.6);
    m.add(BRASS, lathe(6, &[[1.05, 0.065], [1.1, 0.06]]).at([0.17, 0.0, 0.08]));
    m
}

fn keg(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    let staves = lathe(12, &[[0.0, 0.32], [0.25, 0.4], [0.5, 0.43], [0.75, 0.4], [1.0, 0.32]]);
    m.add(Paint(TIMBER.0, Pattern::Planks(0.15)), staves);
    for [low, high] in [[[0.17, 0.39], [0.27, 0.42]], [[0.73, 0.42], [0.83, 0.39]]] {
        m.add(IRON, lathe(12, &[low, high])).detail(0.5);
    }
    m.add(IRON, lathe(12, &[[0.95, 0.355], [1.02, 0.335], [1.02, 0.3], [0.99, 0.3]]).faceted()).detail(0.5);
    m
}

fn container(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(Paint(TEAL.0, Pattern::Ribbed(0.3)), block([3.84, 1.9, 1.86]).at([0.0, 1.0, 0.0]));
    m.band(CREAM.0, [0.0, 1.3, 0.0], [1.5, 0.42, 3.0]).band(ORANGE.0, [0.0, 1.3, 0.0], [1.2, 0.14, 3.0]);
    for z in [-0.9, 0.9] {
        m.pair(IRON, block([0.22, 2.0, 0.22]).at([1.89, 1.0, z * 0.99]));
        m.pair(STEEL, block([0.06, 1.66, 0.06]).at([1.95, 1.0, z * 0.2]));
        for y in [0.1, 1.9] {
            m.add(IRON, block([3.56, 0.18, 0.18]).at([0.0, y, z]));
        }
    }
    m.pair(IRON, block([0.18, 0.18, 1.56]).at([1.89, 1.9, 0.0]));
    m.pair(Paint(HAZARD.0, Pattern::Hazard(0.2)), block([0.18, 0.18, 1.56]).at([1.89, 0.1, 0.0]));
    m
}

fn sandbags(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    for (row, count) in [3, 4, 3, 2].into_iter().enumerate() {
        for at in 0..count {
            let length = if row == 0 { 0.5 } else { 0.385 };
            let sack = [[-1.0, 0.55], [-0.68, 1.0], [0.68, 1.0], [1.0, 0.55]];
            let sack = lathe(6, &sack).stretched([0.16, length, 0.31]);
            let point = [(at as f32 - (count - 1) as f32 / 2.0) * length * 1.9, 0.15 + 0.25 * row as f32, 0.0];
            let paint = Paint([0xcfb582, 0xbfa472][(at + row) % 2], Pattern::Plain);
            m.add(paint, sack.turned([0.0, 8.0 * random.signed(), 90.0]).at(point));
        }
    }
    m
}

/// Open at -Z, and tall enough to walk into.
fn tent(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Mesh);
    let sheet = [[0.0, 2.7], [0.9, 2.05], [1.7, 1.5], [2.0, 0.0], [1.94, 0.0], [1.65, 1.46], [0.87, 2.0], [0.0, 2.63]];
    m.pair(CLOTH, extrude(&sheet, 3.8, 0.0).turned([0.0, 90.0, 0.0]));
    for z in [-1.5, 0.0, 1.5] {
        m.band(TEAL.0, [0.0, 1.5, z], [5.0, 4.0, 0.4]);
    }
    let back = [[0.0, 2.65], [1.67, 1.48], [1.97, 0.0], [-1.97, 0.0], [-1.67, 1.48]];
    m.add(CLOTH, extrude(&back, 0.05, 0.0).turned([0.0, 90.0, 0.0]).at([0.0, 0.0, 1.85]));
    let flap = [[0.05, 2.62], [1.67, 1.48], [1.97, 0.0], [1.4, 0.0], [1.45, 0.9], [0.9, 1.7]];
    m.pair(Paint(TEAL.0, Pattern::Plain), extrude(&flap, 0.06, 0.0).turned([0.0, 90.0, 0.0]).at([0.0, 0.0, -1.85]));
    m.add(DARK_TIMBER, tube(6, &[[-2.1, 0.07], [2.1, 0.07]]).at([0.0, 2.7, 0.0]));
    for z in [-1.95, 1.95] {
        m.pair(DARK_TIMBER, beam([1.72, 0.0, z], [1.72, 1.7, z], 0.09));
    }
    m
}
