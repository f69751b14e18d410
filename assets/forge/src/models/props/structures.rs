//! Outdoor structures on the same grid as the house: things to climb, cross and shelter behind.

use super::house::DECK;
use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("ladder.3ds", ladder),
    ("tower.3ds", tower),
    ("bridge.3ds", bridge),
    ("fence.3ds", fence),
    ("lift.3ds", lift),
    ("ramp.3ds", ramp),
    ("rampart.3ds", rampart),
    ("gateway.3ds", gateway),
    ("portcullis.3ds", portcullis),
    ("mast.3ds", mast),
];

const BOARD: Paint = Paint(PLANKS.0, Pattern::Timber);
const ASHLAR: Paint = Paint(MASONRY.0, Pattern::Masonry(0.5));

/// Builds the same thing on each of the four sides, starting with the one at -Z.
fn four_ways(m: &mut ModelBuilder, build: impl Fn(&mut ModelBuilder, usize)) {
    for side in 0..4 {
        m.transformed(Affine3A::from_quat(rotation([0.0, 90.0 * side as f32, 0.0])), |m| build(m, side));
    }
}

fn ladder(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 128, ColliderKind::Box);
    m.pair(DARK_TIMBER, block([0.1, 3.0, 0.14]).at([0.4, 1.5, 0.0]));
    for t in phases(8) {
        m.add(BOARD, block([1.0, 0.08, 0.09]).turned([0.0, 0.0, 2.5 * random.signed()]).at([0.0, 0.19 + 3.0 * t, 0.0]));
    }
    m
}

/// Its deck is two storeys up, with a gap in the parapet at -Z for a ladder or a bridge.
fn tower(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    m.add(PLANKS, block([4.0, DECK, 4.0]).at([0.0, 6.0 + DECK / 2.0, 0.0]));
    four_ways(&mut m, |m, side| {
        m.add(STONE, bevel_box([0.7, 0.6, 0.7], 0.08).tapered(0.3).at([1.85, 0.3, -1.85]));
        m.add(DARK_TIMBER, beam([1.85, 0.5, -1.85], [1.6, 6.0, -1.6], 0.34));
        m.add(DARK_TIMBER, block([0.22, 2.5, 0.22]).at([1.87, 7.45, -1.87]));
        m.add(TIMBER, block([3.5, 0.22, 0.16]).at([0.0, 3.0, -1.78]));
        m.add(TIMBER, block([3.9, 0.26, 0.2]).at([0.0, 5.87, -1.62]).at(Vec3::Y * -0.01 * (side % 2) as f32));
        m.add(TIMBER, beam([-1.68, 3.15, -1.74], [1.58, 5.7, -1.64], 0.15));
        m.add(TIMBER, beam([1.68, 3.15, -1.68], [-1.58, 5.7, -1.58], 0.15));
        m.pair(TIMBER, beam([1.78, 2.0, -1.78], [0.9, 2.95, -1.78], 0.13));
        let (length, x) = if side == 0 { (1.06, 1.23) } else { (1.76, 0.88) };
        m.pair(Paint(0x35948f, Pattern::Planks(0.293)), block([length, 0.86, 0.08]).at([x, 6.63, -1.9]));
        m.pair(TIMBER, block([length, 0.12, 0.18]).at([x, 7.12, -1.9]));
    });

    m.add(Paint(TILES.0, Pattern::Tiles(0.5)), lathe(4, &[[8.55, 3.7], [8.7, 3.75], [9.2, 2.2], [10.4, 0.15]]));
    m.add(BRASS, lathe(6, &[[10.25, 0.26], [10.5, 0.1], [10.65, 0.17], [11.2, 0.0]]));
    m
}

/// Spans 8 m along X. Both ends are at the height of a floor.
fn bridge(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    let arch = |x: f32| DECK + 0.45 * (1.0 - x * x / 16.0);
    for x in phases(16).map(|t| 8.0 * t - 3.75) {
        let plank = block([0.5, 0.12, random.between(2.9, 3.1)]).turned([0.0, 0.0, -3.2 * x]);
        m.add(
            Paint([0xc99254, 0xba8248, 0xd29d5e][(random.unit() * 3.0) as usize], Pattern::Timber),
            plank.at([x, arch(x) - 0.06, 0.0]),
        );
    }
    for z in [-1.36, 1.36] {
        for (from, to) in [(0.0, 1.9), (1.9, 3.8)] {
            m.pair(DARK_TIMBER, beam([from, arch(from) - 0.17, z], [to, arch(to) - 0.13, z], 0.19));
            m.pair(TIMBER, beam([from, arch(from) + 0.95, z], [to, arch(to) + 0.95, z], 0.14));
            m.pair(TIMBER, beam([from, arch(from) + 0.48, z], [to, arch(to) + 0.48, z], 0.09));
        }
        for x in linspace(5).map(|t| lerp(-3.8, 3.8, t)) {
            m.add(DARK_TIMBER, block([0.22, 1.4, 0.22]).tapered(-0.12).at([x, arch(x) + 0.46, z]));
        }
    }
    m
}

fn fence(mut random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    for x in [-1.88, 0.0, 1.88] {
        let post = lathe(4, &[[0.0, 0.12], [1.12, 0.145], [1.24, 0.06]]);
        m.add(DARK_TIMBER, post.turned([0.0, 10.0 * random.signed(), 0.0]).at([x, 0.0, 0.0]));
    }
    for (x, y) in [(-1.0, 0.42), (1.0, 0.45), (-1.0, 0.88), (1.0, 0.85)] {
        m.add(BOARD, block([1.99, 0.2, 0.06]).turned([0.0, 0.0, 2.2 * random.signed()]).at([x, y, -0.11]));
        m.dot(IRON.0, [1.88, y, 0.0], [0.028, 0.028, 2.0]).dot(IRON.0, [0.07, y, 0.0], [0.028, 0.028, 2.0]);
    }
    m
}

fn lift(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    m.add(Paint(0x8b94a3, Pattern::Ribbed(0.2)), block([2.5, DECK - 0.02, 2.5]).at([0.0, DECK / 2.0, 0.0]));
    m.dot(TEAL.0, [0.0, DECK, 0.0], [0.7, 0.2, 0.7]).dot(CREAM.0, [0.0, DECK, 0.0], [0.3, 0.2, 0.3]);
    four_ways(&mut m, |m, _| {
        m.add(HAZARD, block([2.3, DECK - 0.01, 0.24]).at([0.0, DECK / 2.0, -1.36]));
        m.add(IRON, block([0.36, DECK, 0.36]).at([1.32, DECK / 2.0, -1.32]));
        m.add(AMBER_LIGHT, block([0.14, 0.02, 0.14]).at([1.32, DECK, -1.32]));
    });
    m
}

/// Climbs half a storey along +X.
fn ramp(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Mesh);
    let wedge = |top: f32, width| {
        extrude(&[[-2.0, 0.0], [-2.0, top], [2.0, 1.5 + top], [2.0, 0.0]], width, 0.0).turned([0.0, 90.0, 0.0])
    };
    m.add(Paint(PLANKS.0, Pattern::Planks(0.4)), wedge(0.02, 2.0));
    for z in [-1.1, 1.1] {
        m.add(MASONRY, wedge(0.2, 0.24).at([0.0, 0.0, z]));
    }
    m
}

/// Battlements along the -Z side of a wall whose top is at `height`.
fn battlements(m: &mut ModelBuilder, length: usize, height: f32) {
    m.add(STONE, block([length as f32, DECK, 2.0]).at([0.0, height + DECK / 2.0, 0.0]));
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.35)), block([length as f32, 0.5, 0.36]).at([0.0, height + 0.45, -0.8]));
    for t in phases(length / 2) {
        m.add(STONE, bevel_box([1.1, 0.8, 0.46], 0.07).at([length as f32 * (t - 0.5) + 1.0, height + 1.02, -0.8]));
    }
}

/// A stone wall with a walk along its top, one storey up.
fn rampart(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    m.add(ASHLAR, extrude(&[[-1.0, 0.0], [-0.82, 1.0], [-0.82, 3.0], [0.82, 3.0], [0.82, 1.0], [1.0, 0.0]], 4.0, 0.0));
    m.pair(DARK_TIMBER, block([0.26, 0.26, 1.96]).at([1.0, 2.87, 0.0]));
    battlements(&mut m, 4, 3.0);
    m
}

/// Takes the place of two ramparts. The opening is 4 m wide and 4.4 m high, enough for the warden.
fn gateway(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    let side = [[0.0, 4.4], [0.9, 4.22], [1.65, 3.65], [2.0, 2.8], [2.0, 0.0], [4.0, 0.0], [4.0, 6.0], [0.0, 6.0]];
    m.pair(ASHLAR, extrude(&side, 1.7, 0.0).turned([0.0, 90.0, 0.0]));
    m.pair(STONE, bevel_box([0.6, 2.8, 1.96], 0.08).at([2.28, 1.4, 0.0])).detail(0.6);
    for (x, y, turn) in [(2.1, 3.32, -68.0), (1.46, 4.17, -38.0), (0.6, 4.58, -12.0)] {
        m.pair(STONE, block([0.95, 0.6, 1.86]).turned([0.0, 0.0, turn]).at([x, y, 0.0])).detail(0.6);
    }
    m.add(STONE, bevel_box([0.55, 0.95, 2.0], 0.06).tapered(-0.3).at([0.0, 4.75, 0.0])).detail(0.6);
    let banner = extrude(&[[-0.45, 5.7], [0.45, 5.7], [0.45, 3.3], [0.0, 3.7], [-0.45, 3.3]], 0.04, 0.0);
    m.pair(Paint(RED.0, Pattern::Plain), banner.turned([0.0, 90.0, 0.0]).at([3.25, 0.0, -0.9]));
    badge(&mut m, [3.25, 4.8, -0.9], 0.7);
    battlements(&mut m, 8, 6.0);
    m
}

/// Fills a gateway, from the same position.
fn portcullis(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Box);
    for x in linspace(8).map(|t| lerp(-1.85, 1.85, t)) {
        m.add(IRON, lathe(4, &[[0.0, 0.02], [0.35, 0.11], [4.4, 0.11]]).at([x, 0.0, 0.0]));
    }
    for y in [0.7, 1.9, 3.1, 4.2] {
        m.add(DARK_TIMBER, block([4.1, 0.24, 0.26]).at([0.0, y, 0.0]));
    }
    m.add(BRASS, bevel_box([0.6, 0.7, 0.34], 0.06).at([0.0, 1.45, 0.0]));
    m.dot(SOOT, [0.0, 1.52, 0.0], [0.09, 0.09, 1.0]).band(SOOT, [0.0, 1.38, 0.0], [0.07, 0.24, 1.0]);
    m
}

/// A radio mast 14 m tall, to lead the eye across a level.
fn mast(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Mesh);
    let half = |y: f32| lerp(1.3, 0.25, y / 12.0);
    four_ways(&mut m, |m, _| {
        m.add(STONE, block([0.7, 0.5, 0.7]).tapered(0.4).at([1.3, 0.25, -1.3]));
        for (storey, paint) in [RED, CREAM, RED, CREAM].into_iter().enumerate() {
            let [low, high] = [storey, storey + 1].map(|at| at as f32 * 3.0);
            m.add(paint, beam([half(low), low + 0.02, -half(low)], [half(high), high, -half(high)], 0.2));
            m.add(IRON, beam([-half(high), high, -half(high)], [half(low), low + 0.1, -half(low)], 0.1));
        }
    });
    for y in [3.0, 6.0, 9.0, 12.0] {
        m.add(IRON, block([half(y) * 2.0 + 0.4, 0.16, half(y) * 2.0 + 0.4]).at([0.0, y, 0.0]));
    }
    let dish = tube(10, &[[0.0, 0.2], [0.25, 0.85], [0.6, 1.3], [0.62, 1.2], [0.3, 0.0]]);
    m.add(CREAM, dish.turned([15.0, 0.0, 0.0]).at([0.0, 10.2, -0.45]));
    m.add(RED, spike([0.0, 10.25, -0.7], [0.0, 10.55, -1.8], 0.14));
    m.add(STEEL, lathe(5, &[[12.0, 0.12], [13.6, 0.06]]));
    m.add(FIRE_LIGHT, ball(6, [0.24; 3]).at([0.0, 13.76, 0.0]));
    m
}
