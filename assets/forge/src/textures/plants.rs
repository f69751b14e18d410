//! Low plants as billboards.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("cactus.png", cactus),
    ("fern.png", fern),
    ("grass_tuft.png", grass_tuft),
    ("dry_grass.png", dry_grass),
    ("wheat.png", wheat),
    ("flowers.png", flowers),
    ("reeds.png", reeds),
];

/// Begins at the ground's own green, so that a tuft grows out of it.
const GRASS: &[u32] = &[0x46752f, 0x6a993a, 0x93b847, 0xcad868];

/// A fan of blades, the dark ones behind.
fn blades(canvas: &mut Canvas, random: &mut Random, count: usize, size: Vec2, radius: f32, colours: &[u32]) {
    for nearness in linspace(count) {
        let side = random.signed();
        let root = vec2(side * size.x * 0.4, 0.0);
        let height = size.y * random.between(0.7, 1.0) * (1.0 - 0.35 * side * side) * lerp(1.0, 0.6, nearness);
        let tip = vec2((side * 0.8 + 0.2 * random.signed()) * size.x, height);
        let path = [root, vec2(lerp(root.x, tip.x, 0.2), height * 0.7), tip];
        canvas.sweep(path, [radius, radius * 0.12], |t| ramp(colours, 0.05 + 0.3 * nearness + 0.65 * t));
    }
}

fn grass_tuft(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(256, 192);
    blades(&mut canvas, &mut random, 34, vec2(0.62, 1.08), 0.036, GRASS);
    canvas
}

const STRAW: &[u32] = &[0xa87a3a, 0xcfa048, 0xe9c25e, 0xf8e49a];

fn dry_grass(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(256, 192);
    blades(&mut canvas, &mut random, 40, vec2(0.62, 1.05), 0.022, STRAW);
    canvas
}

fn wheat(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(384, 256);
    for nearness in linspace(60) {
        let (x, height) = (0.6 * random.signed(), random.between(0.8, 0.97) * lerp(1.0, 0.7, nearness));
        let stem = [vec2(x * 0.85, 0.0), vec2(x * 0.9, height * 0.6), vec2(x + 0.04 + 0.05 * random.signed(), height)];
        canvas.sweep(stem, [0.012, 0.007], |t| ramp(STRAW, 0.2 * nearness + 0.55 * t));
        canvas.leaf(bezier(stem, 0.7), stem[2], 0.028, ramp(STRAW, random.between(0.55, 0.95)));
    }
    canvas
}

fn flower(canvas: &mut Canvas, centre: Vec2, radius: f32, petal: u32) {
    for (scale, tone) in [(1.0, -0.22), (0.84, 0.08)] {
        for turn in phases(6) {
            let reach = heading(turn + centre.x) * vec2(1.0, 0.8) * radius * 0.64;
            canvas.stroke(centre, centre + reach, [radius * 0.15, radius * 0.36 * scale], toned(hex(petal), tone));
        }
    }
    canvas.disc(centre, radius * 0.28, hex(0xc9781f));
    canvas.disc(centre + Vec2::Y * radius * 0.05, radius * 0.2, hex(0xffcf45));
}

fn flowers(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(256, 256);
    let heads = [[-0.2, 0.78], [0.06, 0.87], [0.3, 0.7], [-0.37, 0.55], [-0.04, 0.6], [0.18, 0.47], [0.38, 0.42]];
    for [x, y] in heads {
        let stem = [vec2(x * 0.3, 0.0), vec2(x * 0.4, y * 0.6), vec2(x, y)];
        canvas.sweep(stem, [0.013, 0.009], |t| ramp(GRASS, t * 0.4));
        canvas.leaf(bezier(stem, 0.45), bezier(stem, 0.45) + vec2(0.13 * x.signum(), 0.1), 0.026, ramp(GRASS, 0.4));
    }
    blades(&mut canvas, &mut random, 20, vec2(0.44, 0.5), 0.024, GRASS);
    for (index, head) in heads.into_iter().enumerate() {
        flower(&mut canvas, head.into(), random.between(0.085, 0.11), [0xf7f0dc, 0xe8573a, 0xf6c944][index % 3]);
    }
    canvas
}

fn reeds(mut random: Random) -> Canvas {
    const COLOURS: &[u32] = &[0x3d6538, 0x648c3e, 0x9cae4e, 0xd8cf7c];
    let mut canvas = Canvas::clear(192, 320);
    blades(&mut canvas, &mut random, 12, vec2(0.28, 0.9), 0.014, COLOURS);
    for (x, y) in [(-0.16, 0.82), (-0.04, 0.98), (0.08, 0.86), (0.19, 0.74)] {
        let stem = [vec2(x * 0.4, 0.0), vec2(x * 0.5, y * 0.5), vec2(x, y)];
        canvas.sweep(stem, [0.008, 0.004], |t| ramp(COLOURS, 0.2 + 0.6 * t));
        for (shift, radius, tone) in [(0.0, 0.02, -0.3), (-0.005, 0.011, 0.1)] {
            let [from, to] = [0.78, 0.92].map(|t| bezier(stem, t) + Vec2::X * shift);
            canvas.stroke(from, to, [radius; 2], toned(hex(0x8a5530), tone));
        }
    }
    blades(&mut canvas, &mut random, 12, vec2(0.28, 0.62), 0.014, COLOURS);
    canvas
}

fn fern(mut random: Random) -> Canvas {
    const COLOURS: &[u32] = &[0x1f5238, 0x3b8040, 0x6fae48, 0xb7d868];
    let mut canvas = Canvas::clear(384, 256);
    let fronds =
        [[-0.24, 0.92], [0.2, 0.95], [-0.55, 0.7], [0.54, 0.72], [-0.7, 0.3], [0.7, 0.33], [-0.3, 0.42], [0.27, 0.5]];
    for (nearness, [x, y]) in linspace(fronds.len()).zip(fronds) {
        let spine = [Vec2::ZERO, vec2(x * 0.3, y * 0.6 + 0.36), vec2(x, y)];
        let shade = 0.12 + 0.42 * nearness + 0.05 * random.signed();
        for t in linspace(15).map(|t| lerp(0.16, 0.97, t)) {
            let (point, length) = (bezier(spine, t), 0.03 + 0.11 * sine(0.08 + t * 0.42));
            let forward = (bezier(spine, t + 0.02) - point).normalize();
            for side in [-1.0, 1.0] {
                let reach = (forward.perp() * side + forward * 0.55).normalize();
                let colour = ramp(COLOURS, shade + 0.3 * t + 0.1 * reach.y);
                canvas.leaf(point, point + reach * length, length * 0.19, colour);
            }
        }
        canvas.sweep(spine, [0.009, 0.004], |t| ramp(COLOURS, shade + 0.15 + 0.3 * t));
    }
    canvas
}

fn cactus(mut random: Random) -> Canvas {
    const COLOURS: &[u32] = &[0x27523f, 0x3f7d4a, 0x6aa655, 0xaacb74];
    let mut canvas = Canvas::clear(320, 512);
    let limbs = [
        ([vec2(0.0, 0.34), vec2(-0.26, 0.3), vec2(-0.22, 0.66)], 0.052),
        ([vec2(0.0, 0.47), vec2(0.25, 0.43), vec2(0.21, 0.77)], 0.048),
        ([vec2(0.0, 0.0), vec2(-0.01, 0.5), vec2(0.0, 0.88)], 0.078),
    ];
    for (path, radius) in limbs {
        let rib = |side: f32| {
            let sideways = |from: Vec2, to: Vec2| (from - to).perp().normalize() * side * radius;
            let (first, last) = (sideways(path[0], path[1]), sideways(path[1], path[2]));
            [path[0] + first, path[1] + (first + last) * 0.7, path[2] + last * 0.85]
        };
        canvas.sweep(path, [radius * 0.94, radius], |t| ramp(COLOURS, 0.06 + 0.16 * t));
        for (side, shade) in [(0.7, 0.25), (-0.7, 0.55), (0.24, 0.42), (-0.24, 0.66)] {
            let crown = path[2] + vec2(side * 0.2, 0.8) * radius;
            canvas.stroke(rib(side)[2], crown, [radius * 0.19, radius * 0.14], ramp(COLOURS, shade + 0.15));
            canvas.sweep(rib(side), [radius * 0.19; 2], |t| ramp(COLOURS, shade + 0.25 * t - 0.1));
            for t in linspace(9).skip(1) {
                let thorn = bezier(rib(side), t - 0.08 * random.unit());
                canvas.leaf(thorn, thorn + vec2(side * 0.034, 0.012), 0.0028, hex(0xf5e9bd));
            }
        }
    }
    flower(&mut canvas, vec2(0.02, 0.945), 0.04, 0xf0607a);
    flower(&mut canvas, vec2(-0.23, 0.71), 0.032, 0xf0607a);
    canvas
}
