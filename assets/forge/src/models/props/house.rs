//! A half-timbered house in pieces, on a 4 m grid with 3 m storeys. Walls stand on the grid's lines, floors between.

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("wall.3ds", wall),
    ("wall_window.3ds", wall_window),
    ("doorway.3ds", doorway),
    ("door.3ds", door),
    ("floor.3ds", floor),
    ("roof.3ds", roof),
    ("stairs.3ds", stairs),
    ("pillar.3ds", pillar),
];

/// The top of a floor, above its origin. Low enough to step onto.
pub(super) const DECK: f32 = 0.2;
const FOOTING: Paint = Paint(MASONRY.0, Pattern::Masonry(0.3));
const SHUTTER: Paint = Paint(0x35948f, Pattern::Planks(0.16));

/// The posts at both ends and the beam over them.
fn framed(random: Random, volume: ColliderKind) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, volume);
    m.pair(DARK_TIMBER, block([0.2, 2.72, 0.4]).at([1.9, 1.36, 0.0]));
    m.add(DARK_TIMBER, block([4.0, 0.28, 0.44]).at([0.0, 2.86, 0.0])).dot(IRON.0, [1.88, 2.86, 0.0], [0.04, 0.04, 2.0]);
    m
}

/// The stone lower part of a wall, and the rail that tops it.
fn footing(m: &mut ModelBuilder, x: f32, length: f32) {
    m.add(FOOTING, block([length, 0.9, 0.36]).at([x, 0.45, 0.0]));
    m.add(DARK_TIMBER, block([length, 0.16, 0.38]).at([x, 0.98, 0.0]));
}

fn wall(random: Random) -> ModelBuilder {
    let mut m = framed(random, ColliderKind::Box);
    footing(&mut m, 0.0, 3.6);
    m.add(PLASTER, block([3.6, 1.66, 0.26]).at([0.0, 1.89, 0.0]));
    m.add(DARK_TIMBER, block([0.18, 1.66, 0.35]).at([0.0, 1.89, 0.0]));
    m.pair(DARK_TIMBER, block([0.16, 2.0, 0.33]).turned([0.0, 0.0, 30.0]).at([1.28, 1.89, 0.0]));
    m
}

fn wall_window(random: Random) -> ModelBuilder {
    let mut m = framed(random, ColliderKind::Mesh);
    footing(&mut m, 0.0, 3.6);
    m.pair(PLASTER, block([1.0, 1.66, 0.26]).at([1.3, 1.89, 0.0]));
    m.add(PLASTER, block([1.6, 0.3, 0.26]).at([0.0, 2.57, 0.0]));
    m.pair(TIMBER, block([0.14, 1.16, 0.36]).at([0.75, 1.76, 0.0]));
    m.add(TIMBER, bevel_box([1.9, 0.14, 0.54], 0.03).at([0.0, 1.13, 0.0]));
    m.add(TIMBER, bevel_box([1.8, 0.16, 0.42], 0.03).at([0.0, 2.38, 0.0]));
    m.pair(SHUTTER, block([0.62, 1.08, 0.06]).at([1.14, 1.75, -0.17]));
    m.band(IRON.0, [1.0, 1.42, 0.0], [0.4, 0.07, 1.0]).band(IRON.0, [1.0, 2.08, 0.0], [0.4, 0.07, 1.0]);
    m
}

/// The opening is 1.6 m wide and 2.5 m high.
fn doorway(random: Random) -> ModelBuilder {
    let mut m = framed(random, ColliderKind::Mesh);
    [-1.41, 1.41].into_iter().for_each(|x| footing(&mut m, x, 0.78));
    m.pair(PLASTER, block([0.78, 1.66, 0.26]).at([1.41, 1.89, 0.0]));
    m.pair(TIMBER, bevel_box([0.24, 2.52, 0.48], 0.03).at([0.92, 1.26, 0.0]));
    m.add(TIMBER, bevel_box([2.4, 0.26, 0.54], 0.04).at([0.0, 2.63, 0.0])).dot(
        IRON.0,
        [0.92, 2.63, 0.0],
        [0.045, 0.045, 2.0],
    );
    m
}

fn door(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(Paint(SHUTTER.0, Pattern::Planks(0.2667)), block([1.6, 2.5, 0.12]).at([0.0, 1.25, 0.0]));
    for y in [0.55, 2.05] {
        m.add(IRON, block([1.56, 0.16, 0.16]).at([0.0, y, 0.0]));
        m.dot(STEEL.0, [0.22, y, 0.0], [0.035, 0.035, 2.0]).dot(STEEL.0, [0.64, y, 0.0], [0.035, 0.035, 2.0]);
    }
    m.add(IRON, block([0.2, 0.36, 0.15]).at([0.58, 1.2, 0.0])).band(SOOT, [0.58, 1.1, 0.0], [0.03, 0.08, 1.0]);
    m.add(BRASS, tube(6, &[[-0.15, 0.04], [-0.11, 0.065], [0.11, 0.065], [0.15, 0.04]]).at([0.58, 1.27, 0.0]));
    m
}

fn floor(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Box);
    m.add(Paint(0xbb864e, Pattern::Planks(0.3333)), block([4.0, DECK, 3.6]).at([0.0, DECK / 2.0, 0.0]));
    for z in [-1.9, 1.9] {
        m.add(TIMBER, block([4.0, DECK, 0.2]).at([0.0, DECK / 2.0, z]));
    }
    m
}

/// Its ridge runs along X, and it ends flush there so that several make one long roof.
fn roof(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    m.add(PLASTER, extrude(&[[-2.2, 0.0], [2.2, 0.0], [0.0, 1.72]], 3.84, 0.0)).detail(0.6);
    for side in [-1.0, 1.0] {
        let pitch = |lift: f32, reach: f32| {
            [[0.0, 1.68], [0.0, 1.68 + lift], [1.9, 0.2 + lift], [reach, lift - 0.24], [reach, -0.24], [1.9, 0.2]]
                .map(|[z, y]| [z * side, y])
        };
        m.add(TILES, extrude(&pitch(0.18, 2.7), 3.68, 0.0));
        m.pair(DARK_TIMBER, extrude(&pitch(0.3, 2.78), 0.16, 0.0).at([1.92, -0.04, 0.0])).detail(0.6);
    }
    m.add(DARK_TIMBER, block([3.68, 0.26, 0.26]).turned([45.0, 0.0, 0.0]).at([0.0, 1.84, 0.0]));
    m.pair(DARK_TIMBER, block([0.1, 1.5, 0.18]).at([1.93, 0.9, 0.0]));
    m.pair(DARK_TIMBER, block([0.12, 0.18, 4.0]).at([1.93, 0.09, 0.0]));
    m
}

/// Climbs along +X from the ground to the top of the next storey's floor.
fn stairs(random: Random) -> ModelBuilder {
    const STEPS: usize = 12;
    let (rise, run) = ((3.0 + DECK) / STEPS as f32, 4.0 / STEPS as f32);
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    for t in phases(STEPS) {
        let (x, top) = (4.0 * t - 2.0, (3.0 + DECK) * t + rise);
        m.add(Paint(PLANKS.0, Pattern::Timber), block([run, 0.08, 1.72]).at([x + run / 2.0, top - 0.04, 0.0]));
        m.add(DARK_TIMBER, block([0.05, rise - 0.08, 1.72]).at([x + 0.025, top - 0.04 - rise / 2.0, 0.0])).detail(0.6);
    }
    let stringer = [[-2.0, 0.0], [-2.0, 0.36], [1.62, 3.24], [2.0, 3.24], [2.0, 2.9], [-1.6, 0.0]];
    for z in [-0.93, 0.93] {
        m.add(TIMBER, extrude(&stringer, 0.14, 0.0).turned([0.0, 90.0, 0.0]).at([0.0, 0.0, z])).detail(0.6);
        m.add(DARK_TIMBER, block([0.18, 2.95, 0.12]).at([1.88, 1.475, z]));
    }
    m
}

/// Stout enough to hide the joint where two walls meet.
fn pillar(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(STONE, bevel_box([0.8, 0.4, 0.8], 0.06).at([0.0, 0.2, 0.0]));
    for (y, turn) in [(0.78, 3.0), (1.53, -4.0), (2.28, 2.0)] {
        m.add(
            Paint(MASONRY.0, STONE.1),
            bevel_box([0.62, 0.78, 0.62], 0.05).turned([0.0, turn, 0.0]).at([0.0, y, 0.0]),
        );
    }
    m.add(STONE, bevel_box([0.74, 0.36, 0.74], 0.05).tapered(-0.4).at([0.0, 2.82, 0.0]));
    m
}
