//! Seamless walls and floors for blocks. Each is drawn to cover 4 m, so that it matches the building set.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("masonry.png", |random| stones(random, [4, 8], &[0xab9d88, 0xb8aa94, 0xc6b08e])),
    ("brick.png", |random| stones(random, [8, 16], &[0xb4603e, 0xc4744a, 0xd08c58])),
    ("flagstones.png", flagstones),
    ("plaster.png", plaster),
    ("planks.png", planks),
    ("conveyor.png", conveyor),
    ("cracked.png", cracked),
];
/// These give their own light.
pub(super) const GLOWING: &[NamedFn<Canvas>] = &[("lava.png", lava)];
pub(super) const METALS: &[NamedFn<Canvas>] = &[("plates.png", plates), ("hazard.png", hazard)];
pub(super) const GLASS: &[NamedFn<Canvas>] = &[("glass.png", glass)];
pub(super) const NORMAL_MAPS: &[NamedFn<Canvas>] = &[("plates_normal.png", plates_normal)];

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

fn flagstones(random: Random) -> Canvas {
    stones(random, [4, 4], &[0x9c9184, 0xaa9e8c, 0xb8a88e])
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

/// Each plate is bevelled and a little domed, and its rivets stand out.
fn plates_normal(random: Random) -> Canvas {
    let height = |point: Vec2| {
        let plate = block_at(random, point, [2, 4], 0.003);
        let from_rivet = (vec2(fract(point.x * 16.0), fract(point.y * 16.0)) - 0.5).length();
        let rivet = smoothstep(0.18, 0.0, from_rivet) * f32::from(plate.inset < 0.05);
        0.005 * smoothstep(0.0, 0.014, plate.inset) + 0.005 * rivet - 0.12 * plate.offset.length_squared()
    };
    painted(|point| {
        let slope = |along: Vec2| (height(point + along * 0.002) - height(point - along * 0.002)) / 0.004;
        // Green points up the picture.
        vec3(-slope(Vec2::X), slope(Vec2::Y), 1.0).normalize() * 0.5 + 0.5
    })
}

/// Pale, with slanting streaks that show where a pane is.
fn glass(random: Random) -> Canvas {
    painted(|point| {
        let streak = smoothstep(0.15, 0.3, random.tiled(vec2(fract(point.x + point.y), 0.3), [14, 1]));
        hex(0x9fd0dc).lerp(hex(0xe4f6f8), 0.7 * streak)
    })
}

/// Bends straight borders, and still tiles.
fn warped(random: Random, point: Vec2, waves: i32, reach: f32) -> Vec2 {
    point + reach * vec2(random.fork(7).tiled_fbm(point, [waves; 2]), random.fork(8).tiled_fbm(point, [waves; 2]))
}

/// Rafts of crust, which thin out where the melt is hottest.
fn lava(random: Random) -> Canvas {
    painted(|point| {
        let point = warped(random, point, 6, 0.022);
        let (raft, heat) = (random.voronoi(point, [6, 6]), random.fork(1).tiled_fbm(point, [4, 4]));
        let shore = 0.13 + 0.11 * heat + 0.09 * raft.offset.length_squared();
        let swirl = random.fork(2).tiled_fbm(point, [14, 14]);
        let melt = ramp(&[0xffe470, 0xffab2e, 0xf5661c, 0xc42e16], raft.border / shore.max(0.03) * 0.8 + 0.2 * swirl);
        let vein = smoothstep(0.07, 0.0, random.fork(3).voronoi(point, [15, 15]).border);
        let crust = ramp(&[0x8c2216, 0x4a2024, 0x35222a], (raft.border - shore) * 8.0);
        let crust = toned(crust, 0.12 * dabs(random, point)).lerp(hex(0xd8481a), 0.55 * vein * raft.shade);
        melt.lerp(crust, smoothstep(shore - 0.02, shore + 0.02, raft.border))
    })
}

/// The ribs run across the picture, so the belt runs up it.
fn conveyor(random: Random) -> Canvas {
    painted(|point| {
        let along = fract(point.y * 16.0 + 0.25);
        let rib = 0.2 * pulse(along, [0.4, 0.46, 0.72, 0.78]) + 0.22 * pulse(along, [0.62, 0.68, 0.72, 0.78]);
        let shadow = 0.6 * pulse(along, [0.15, 0.36, 0.4, 0.46]);
        let scuffs = 0.07 * random.tiled(point, [56, 3]) + 0.06 * dabs(random, point);
        toned(hex(0x3d3a48), rib - shadow + scuffs)
    })
}

fn hazard(random: Random) -> Canvas {
    painted(|point| {
        let plate = block_at(random, point, [2, 2], 0.002);
        let stripe = smoothstep(0.23, 0.27, (fract((point.x + point.y) * 8.0) - 0.5).abs());
        let paint = hex(0xf2bb38).lerp(hex(0x35303a), stripe);
        // Paint wears first at a plate's edges.
        let wear = 0.6 * random.fork(1).tiled_fbm(point, [22, 22])
            + 0.35 * random.fork(2).tiled(point, [5, 5])
            + 0.25 * smoothstep(0.03, 0.0, plate.inset);
        let scratch = smoothstep(0.75, 0.9, random.fork(3).tiled(point, [12, 110]));
        let bare = smoothstep(0.46, 0.52, wear).max(0.45 * scratch);
        let grime = 0.14 * smoothstep(0.0, 0.45, wear);
        toned(paint.lerp(hex(0x8c94a2), bare), 0.7 * plate.relief + 0.07 * dabs(random, point) - grime)
    })
}

/// The flagstones' own colours, so that a weak patch fits into a sound floor.
fn cracked(random: Random) -> Canvas {
    let mut canvas = flagstones(random);
    // The fine cracks peter out, and the wide ones only narrow.
    for (branch, pieces, least) in [(4, 9, -0.5), (5, 4, 0.3)] {
        let random = random.fork(branch);
        let piece = |point| random.voronoi(warped(random, point, 11, 0.014), [pieces; 2]);
        let width = |point| 0.025 * lerp(least, 1.0, smoothstep(-0.5, 0.5, random.tiled(point, [6, 6])));
        let texel = pieces as f32 / SIZE as f32;
        let within = |point, margin: f32| {
            let width = width(point);
            smoothstep(texel * 0.7, -texel * 0.7, piece(point).border - width - margin) * smoothstep(0.0, 0.012, width)
        };
        canvas.paint_all(|point| {
            let light = piece(point).outward.dot(vec2(-0.5, 0.85));
            Ink(hex(if light > 0.0 { 0xe6d8ba } else { 0x5c5258 }), 0.6 * light.abs() * within(point, 1.8 * texel))
        });
        canvas.paint_all(|point| Ink(hex(0x2f2830), 0.95 * within(point, 0.0)));
    }
    canvas
}
