//! Seamless walls and floors for blocks. Each is drawn to cover 4 m, so that it matches the building set.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("masonry.png", |random| stones(random, [4, 8], &[0xab9d88, 0xb8aa94, 0xc6b08e])),
    ("brick.png", |random| stones(random, [8, 16], &[0xb4603e, 0xc4744a, 0xd08c58])),
    ("flagstones.png", |random| stones(random, [4, 4], &[0x9c9184, 0xaa9e8c, 0xb8a88e])),
    ("plaster.png", plaster),
    ("planks.png", planks),
    ("plates.png", plates),
];

const SIZE: i32 = 256;

/// One block of a pattern whose every other row is shifted by half.
struct Block {
    /// From 0 to 1, the same all over it.
    shade: f32,
    /// From its middle, and to its nearest edge, as fractions of the texture.
    offset: Vec2,
    inset: f32,
    /// The tone of its joint, lit upper rim and shaded lower one.
    relief: f32,
}

fn block_at(random: Random, point: Vec2, [across, rows]: [i32; 2], joint: f32) -> Block {
    let counts = vec2(across as f32, rows as f32);
    let row = floor_i32(point.y * counts.y);
    let grid = point * counts + Vec2::X * 0.5 * row as f32;
    let offset = (vec2(fract(grid.x), fract(grid.y)) - 0.5) / counts;
    let round = joint * 3.0;
    let outside = offset.abs() - 0.5 / counts + round;
    let inset = round - outside.max(Vec2::ZERO).length() - outside.max_element().min(0.0);
    let rim = if outside.y > outside.x { offset.y.signum() * 0.24 + 0.05 } else { 0.08 };
    let gap = smoothstep(joint * 1.5, joint * 0.5, inset);
    let relief = rim * smoothstep(joint * 4.0, joint * 2.8, inset) * (1.0 - gap) - 0.55 * gap;
    Block { shade: random.at(floor_i32(grid.x).rem_euclid(across), row.rem_euclid(rows)), offset, inset, relief }
}

fn painted(colour: impl Fn(Vec2) -> Colour) -> Canvas {
    let mut canvas = Canvas::wrapping(SIZE, SIZE);
    canvas.paint_all(colour);
    canvas
}

fn dabs(random: Random, point: Vec2) -> f32 {
    smoothstep(-0.2, 0.2, random.tiled_fbm(point, [9, 9])) - 0.5
}

fn stones(random: Random, counts: [i32; 2], colours: &[u32]) -> Canvas {
    painted(|point| {
        let wobble = vec2(random.tiled(point, [16, 16]), random.fork(1).tiled(point, [16, 16])) * 0.003;
        let block = block_at(random, point + wobble, counts, 0.004);
        toned(
            ramp(colours, block.shade),
            block.relief + 0.16 * (fract(block.shade * 7.0) - 0.5) + 0.07 * dabs(random, point),
        )
    })
}

fn plaster(random: Random) -> Canvas {
    painted(|point| {
        let block = block_at(random, point, [10, 20], 0.003);
        let bare = smoothstep(0.5, 0.54, random.fork(2).tiled_fbm(point, [4, 6]));
        let coat = toned(hex(0xf0d5a4), 0.06 * dabs(random, point));
        coat.lerp(toned(ramp(&[0xcf9a68, 0xdcb07c], block.shade), block.relief * 0.6), bare)
    })
}

fn planks(random: Random) -> Canvas {
    painted(|point| {
        let board = block_at(random, point, [2, 12], 0.0025);
        let grain = random.fork((board.shade * 99.0) as u32).tiled(point, [4, 90]);
        toned(ramp(&[0xa8743f, 0xbb864e, 0xc99254], board.shade), board.relief + 0.09 * grain)
    })
}

fn plates(random: Random) -> Canvas {
    let plate = |point| block_at(random, point, [2, 4], 0.003);
    let mut canvas = painted(|point| {
        let plate = plate(point);
        toned(
            ramp(&[0x3f8486, 0x4b9492], plate.shade),
            plate.relief + 0.5 * plate.offset.y + 0.05 * dabs(random, point),
        )
    });
    canvas.paint_all(|point| {
        let from_rivet = (vec2(fract(point.x * 16.0), fract(point.y * 16.0)) - 0.5).length();
        Ink(hex(0xb9cfc6), smoothstep(0.14, 0.08, from_rivet) * f32::from(plate(point).inset < 0.05))
    });
    canvas
}
