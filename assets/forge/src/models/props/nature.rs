//! Rocks, logs and campfires.

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("rock_small.3ds", rock_small),
    ("rock_large.3ds", |random| rock_large(random, GRANITE)),
    ("rock_red.3ds", |random| rock_large(random, SANDSTONE)),
    ("rock_snowy.3ds", |random| rock_large(random, Paint(0x83849a, Pattern::Rock(0xffffff)))),
    ("rock_arch.3ds", rock_arch),
    ("rock_spire.3ds", rock_spire),
    ("log.3ds", log),
    ("campfire.3ds", campfire),
];

const GRANITE: Paint = Paint(0xab9e8e, Pattern::Rock(0x8fa84c));
const SANDSTONE: Paint = Paint(0xc67e52, Pattern::Rock(0xe4b67e));
const BARK: Paint = Paint(0x80583a, Pattern::Timber);

/// Boulders, each given as a centre and radii. They reach a little below the origin, to sit well on a slope.
fn outcrop(mut random: Random, paint: Paint, skin_size: u16, boulders: &[(Triple, Triple)]) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, skin_size, ColliderKind::Mesh);
    for &(centre, radii) in boulders {
        let lean = [6.0 * random.signed(), 25.0 * random.signed(), 6.0 * random.signed()];
        let floor = -centre[1] - 0.25 * radii[0];
        m.add(
            paint,
            boulder(&mut random, radii, 20).deformed(|point| point.with_y(point.y.max(floor))).turned(lean).at(centre),
        );
    }
    m
}

fn rock_small(random: Random) -> ModelBuilder {
    outcrop(random, GRANITE, 256, &[([-0.08, 0.24, 0.0], [0.62, 0.52, 0.52]), ([0.5, 0.08, -0.28], [0.28, 0.24, 0.26])])
}

fn rock_large(random: Random, paint: Paint) -> ModelBuilder {
    let boulders = [
        ([-0.2, 1.0, 0.1], [1.75, 1.9, 1.5]),
        ([1.35, 0.4, -0.4], [1.1, 1.1, 1.1]),
        ([-1.3, 0.2, -1.0], [0.75, 0.6, 0.7]),
    ];
    outcrop(random, paint, 512, &boulders)
}

/// Spans X, with an opening about 14 m wide and 12 m high.
fn rock_arch(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    let spine = [
        [-11.5, -2.0, 0.0, 5.0],
        [-10.8, 2.5, 0.0, 3.8],
        [-10.0, 6.5, 0.0, 2.9],
        [-8.8, 10.5, 0.0, 3.1],
        [-5.5, 13.6, 0.0, 2.6],
        [-1.0, 14.8, 0.0, 1.9],
        [3.5, 14.2, 0.0, 1.8],
        [7.2, 12.0, 0.0, 2.5],
        [9.0, 8.0, 0.0, 2.3],
        [9.6, 3.5, 0.0, 2.9],
        [10.5, -2.0, 0.0, 4.2],
    ];
    let worn = |point: Vec3| {
        let wander = |branch| random.fork(branch).noise(vec2(point.x + 2.0 * point.z, point.y) * 0.5);
        point + vec3(wander(0), wander(1), wander(2)) * 0.6
    };
    m.add(SANDSTONE, pipe(7, &spine).deformed(worn).faceted());
    for (y, depth, colour) in [(2.5, 1.4, 0xae6444), (5.6, 0.8, 0xdca06c), (9.0, 1.6, 0xb86c48), (12.6, 0.9, 0xdca06c)]
    {
        m.band(colour, [0.0, y, 0.0], [40.0, depth, 20.0]);
    }
    m
}

/// Columns of weathered beds, each given as a point on the ground, a height and a radius.
fn rock_spire(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    for [x, z, height, radius] in [[0.1, 0.0, 8.5, 1.6], [-1.3, 0.5, 5.0, 1.1], [1.2, -0.8, 2.4, 1.0]] {
        let beds = [
            [-0.08, 1.2],
            [0.2, 0.98],
            [0.23, 0.86],
            [0.52, 0.7],
            [0.56, 0.78],
            [0.68, 0.68],
            [0.7, 0.54],
            [0.95, 0.5],
            [1.0, 0.3],
        ];
        let (column, grain) = (lathe(6, &beds.map(|[y, girth]| [y * height, girth * radius])), random);
        let worn = |point: Vec3| {
            let wander = |branch| grain.fork(branch).noise(vec2(point.x + 2.0 * point.z, point.y * 0.35));
            point + vec3(wander(0), wander(1) * 1.3, wander(2)) * 0.15 * radius
        };
        m.add(SANDSTONE, column.deformed(worn).faceted().turned([0.0, 360.0 * random.unit(), 0.0]).at([x, 0.0, z]));
    }
    m
}

fn log(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(BARK, rod([-1.5, 0.33, 0.0], [1.5, 0.33, 0.0], 9, &[[0.0, 0.38], [0.3, 0.34], [0.7, 0.35], [1.0, 0.31]]));
    for (colour, radius) in [(0xe0b678, 0.27), (0xc8985c, 0.19), (0xe0b678, 0.14), (0xc8985c, 0.05)] {
        m.dot(colour, [1.5, 0.33, 0.0], [0.05, radius, radius]);
    }
    m.dot(0x7f9c44, [0.6, 0.7, 0.05], [0.5, 0.13, 0.3]);
    m.add(BARK, rod([0.2, 0.45, -0.1], [0.45, 0.8, -0.38], 6, &[[0.0, 0.14], [1.0, 0.09]]));
    m
}

fn campfire(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::None);
    m.add(Paint(0x4a4044, Pattern::Plain), lathe(8, &[[0.0, 0.55], [0.06, 0.4]]));
    for turn in phases(8) {
        let stone = boulder(&mut random, [0.22, 0.17, 0.16], 9).at([0.0, 0.08, 0.58]);
        m.add(Paint(GRANITE.0, STONE.1), stone.turned([0.0, 360.0 * turn, 0.0]));
    }
    for turn in phases(4) {
        let stick = rod([0.0, 0.05, 0.42], [0.0, 0.36, 0.04], 5, &[[0.0, 0.075], [1.0, 0.05]]);
        m.add(BARK, stick.turned([0.0, 360.0 * turn, 0.0])).dot(SOOT, [0.0, 0.35, 0.0], [0.22; 3]);
        let tongue = pipe(
            4,
            &[[0.0, 0.05, 0.1, 0.08], [0.0, 0.26, 0.17, 0.11], [0.03, 0.45, 0.13, 0.05], [0.0, 0.6, 0.18, 0.0]],
        );
        m.add(FIRE_LIGHT, tongue.turned([0.0, 360.0 * turn + 45.0, 0.0]));
    }
    m.add(
        AMBER_LIGHT,
        pipe(5, &[[0.0, 0.1, 0.0, 0.1], [0.0, 0.42, 0.0, 0.14], [0.04, 0.66, 0.0, 0.07], [-0.02, 0.9, 0.0, 0.0]]),
    );
    m.gives(super::lamps::FLAME, [0.0, 1.1, 0.0]);
    m
}
