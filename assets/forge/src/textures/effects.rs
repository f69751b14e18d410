//! Sprites for particles and decals. All fade out before their edges; smoke, debris and splash are pale, to be tinted.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("flash.png", flash),
    ("fireball.png", fireball),
    ("smoke.png", smoke),
    ("spark.png", spark),
    ("debris.png", debris),
    ("scorch.png", scorch),
    ("bullet_hole.png", bullet_hole),
    ("splash.png", splash),
];

const MIDDLE: Vec2 = vec2(0.0, 0.5);
const FIRE: &[u32] = &[0x9c2a1c, 0xe8531f, 0xff9a2a, 0xffd650, 0xfffbe0];

fn glow(canvas: &mut Canvas, colour: u32, radius: f32, opacity: f32) {
    canvas.paint_all(|point| Ink(hex(colour), opacity * smoothstep(radius, 0.0, point.distance(MIDDLE))));
}

/// The outline of a star, as offsets from its middle: long and short rays in turn.
fn star(random: &mut Random, rays: usize, waist: f32) -> Vec<Vec2> {
    let corner = |(index, turn): (usize, f32)| {
        let reach = [1.0, waist, 0.68, waist][index % 4] * random.between(0.85, 1.0);
        heading(turn + 0.1 * random.signed() / rays as f32) * reach
    };
    phases(2 * rays).enumerate().map(corner).collect()
}

fn centred(canvas: &mut Canvas, outline: &[Vec2], scale: f32, ink: impl Into<Ink>) {
    canvas.polygon(&outline.iter().map(|&corner| MIDDLE + corner * scale).collect::<Vec<_>>(), 0.004, ink);
}

fn flash(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    glow(&mut canvas, 0xff9a2a, 0.48, 0.8);
    let outline = star(&mut random, 10, 0.36);
    for (scale, heat) in [(0.48, 0.5), (0.37, 0.75), (0.25, 1.0)] {
        centred(&mut canvas, &outline, scale, ramp(FIRE, heat));
    }
    canvas
}

fn spark(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(64, 64);
    glow(&mut canvas, 0xffb040, 0.48, 0.9);
    centred(&mut canvas, &star(&mut random, 4, 0.2), 0.47, hex(0xffe890));
    glow(&mut canvas, 0xffffff, 0.22, 1.4);
    canvas
}

/// A round heap of puffs. `shade` takes a point's offset from the middle and its offset within its own puff.
fn billow(random: &mut Random, size: i32, blur: f32, colours: &[u32], shade: fn(Vec2, Vec2) -> f32) -> Canvas {
    let mut canvas = Canvas::clear(size, size);
    for (count, distance, radius) in [(9, 0.3, 0.15), (6, 0.17, 0.17), (2, 0.05, 0.17)] {
        for turn in phases(count) {
            let centre =
                MIDDLE + heading(turn + 0.03 * random.signed() + distance) * distance * random.between(0.85, 1.05);
            let radius = radius * random.between(0.8, 1.15);
            canvas.paint_rect(centre - radius, centre + radius, |point| {
                let own = (point - centre) / radius;
                Ink(ramp(colours, shade(point - MIDDLE, own)), smoothstep(1.0, 1.0 - blur, own.length()))
            });
        }
    }
    canvas
}

fn fireball(mut random: Random) -> Canvas {
    billow(&mut random, 256, 0.12, FIRE, |offset, own| {
        0.92 - 1.35 * offset.length() + 0.2 * smoothstep(0.85, 0.55, own.distance(-offset * 0.9)) - 0.08
    })
}

fn smoke(mut random: Random) -> Canvas {
    billow(&mut random, 128, 0.35, &[0x8f8c96, 0xc4c0c0, 0xf2eee6], |offset, own| {
        0.42 + 0.7 * offset.y + 0.3 * smoothstep(-0.2, 0.4, own.dot(vec2(-0.4, 0.9)))
    })
}

fn debris(_: Random) -> Canvas {
    let mut canvas = Canvas::clear(64, 64);
    let outline = [[-0.44, -0.12], [-0.2, 0.2], [0.16, 0.42], [0.3, 0.1], [0.42, -0.16], [0.02, -0.34]].map(Vec2::from);
    centred(&mut canvas, &outline, 1.0, hex(0x8d7f6e));
    for (corners, colour) in [([0, 1, 2], 0xd6c8b0), ([2, 3, 3], 0xb5a690), ([5, 0, 0], 0xa89a86)] {
        let facet: Vec<Vec2> = corners.map(|at| outline[at]).into_iter().chain([vec2(0.06, -0.04)]).collect();
        centred(&mut canvas, &facet, 1.0, hex(colour));
    }
    canvas
}

fn scorch(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(256, 256);
    for _ in 0..70 {
        let reach = heading(random.unit()) * random.between(0.28, 0.49);
        canvas.leaf(MIDDLE, MIDDLE + reach, random.between(0.01, 0.035), Ink(hex(0x2c211e), 0.22));
    }
    canvas.paint_all(|point| {
        let distance = point.distance(MIDDLE) + 0.05 * random.tiled_fbm(point, [8, 8]);
        Ink(hex(0x1a1416), 0.85 * smoothstep(0.38, 0.1, distance))
    });
    canvas
}

fn bullet_hole(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(64, 64);
    glow(&mut canvas, 0x2c2420, 0.49, 0.7);
    centred(&mut canvas, &star(&mut random, 12, 0.55), 0.36, Ink(hex(0x3a302c), 0.8));
    canvas.disc(MIDDLE - Vec2::Y * 0.03, 0.17, Ink(hex(0xc9bba4), 0.7));
    canvas.disc(MIDDLE, 0.155, hex(0x141014));
    canvas
}

fn splash(mut random: Random) -> Canvas {
    const WATER: &[u32] = &[0x9fd2e2, 0xd8f0f4, 0xffffff];
    let mut canvas = Canvas::clear(128, 128);
    for (count, size, shade) in [(7, 1.0, 0.1), (6, 0.66, 0.55)] {
        for side in linspace(count).map(|t| lerp(-1.0, 1.0, t)) {
            let height = size * random.between(0.62, 0.74) * (1.0 - 0.45 * side * side);
            let path = [
                vec2(side * 0.12, 0.12),
                vec2(side * 0.15, 0.12 + height * 0.7),
                vec2(side * 0.36 * size, 0.1 + height),
            ];
            canvas.sweep(path, [0.05, 0.014], |t| ramp(WATER, shade + 0.6 * t));
            canvas.disc(path[2] + vec2(side * 0.06, 0.07), random.between(0.018, 0.034), ramp(WATER, 0.9));
        }
    }
    canvas
}
