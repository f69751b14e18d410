//! Pictures to lay on walls and floors. All fade out before their edges; the cross is pale, to be tinted.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("arrow.png", arrow),
    ("crack.png", crack),
    ("cross.png", cross),
    ("leak.png", leak),
    ("moss.png", moss),
    ("stain.png", stain),
];

const SIDE: i32 = 128;
const MIDDLE: Vec2 = vec2(0.0, 0.5);

/// Paint where `distance` is negative, chipped in places.
fn painted(random: Random, colour: u32, distance: impl Fn(Vec2) -> f32) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    let coverage = canvas.coverage();
    canvas.paint_all(|point| {
        let edge = distance(point - MIDDLE) + 0.004 * random.tiled(point, [24, 24]);
        Ink(hex(colour), 0.92 * coverage(edge) * smoothstep(0.56, 0.46, random.tiled_fbm(point, [11, 11])))
    });
    canvas
}

fn arrow(random: Random) -> Canvas {
    painted(random, 0xf2b824, |at| {
        let head = ((at.x.abs() + at.y - 0.44) * 0.7).max(0.08 - at.y);
        head.min((at.x.abs() - 0.11).max((at.y + 0.15).abs() - 0.28))
    })
}

fn cross(random: Random) -> Canvas {
    painted(random, 0xf4f0e8, |at| ((at.x.abs() - at.y.abs()).abs() * 0.7 - 0.065).max(at.abs().element_sum() - 0.72))
}

fn crack(mut random: Random) -> Canvas {
    fn split(canvas: &mut Canvas, random: &mut Random, mut at: Vec2, turn: f32, mut radius: f32) {
        while radius > 0.003 && at.distance(MIDDLE) < 0.4 {
            let next = at + heading(turn + 0.13 * random.signed()) * random.between(0.035, 0.07);
            canvas.stroke(at, next, [radius, radius * 0.82], Ink(hex(0x191514), 0.9));
            (at, radius) = (next, radius * 0.82);
            if random.unit() < 0.3 {
                let side = turn + 0.14 * random.signed().signum();
                split(canvas, random, at, side, radius * 0.7);
            }
        }
    }
    let mut canvas = Canvas::clear(SIDE, SIDE);
    for turn in [0.04, 0.31, 0.55, 0.8] {
        split(&mut canvas, &mut random, MIDDLE, turn, 0.014);
    }
    canvas
}

/// Streaks that run down from its top.
fn leak(random: Random) -> Canvas {
    let mut canvas = Canvas::clear(SIDE / 2, SIDE);
    canvas.paint_all(|point| {
        let run = 0.62 + 0.3 * random.tiled_fbm(vec2(point.x, 0.0), [22, 1]) - 6.0 * point.x * point.x;
        let within = smoothstep(0.98, 0.93, point.y) * smoothstep(0.24, 0.17, point.x.abs());
        Ink(hex(0x33241a), 0.7 * within * smoothstep(0.95 - run, 1.05, point.y).sqrt())
    });
    canvas
}

fn moss(random: Random) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    canvas.paint_all(|point| {
        let (distance, tufts) = (point.distance(MIDDLE), random.fork(0).tiled(point, [30, 30]));
        let thickness = 0.85 - 2.5 * distance + 0.6 * random.tiled_fbm(point, [5, 5]) + 0.16 * tufts;
        let colour = ramp(&[0x34452a, 0x4a6332, 0x69853e], thickness * 0.8 + 0.2 * tufts);
        Ink(colour, 0.9 * smoothstep(0.0, 0.3, thickness) * smoothstep(0.48, 0.4, distance))
    });
    canvas
}

fn stain(mut random: Random) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    canvas.paint_all(|point| {
        let distance = point.distance(MIDDLE) + 0.11 * random.tiled_fbm(point, [4, 4]);
        Ink(hex(0x1d1712), smoothstep(0.33, 0.3, distance) * (0.45 + 0.3 * smoothstep(0.22, 0.17, distance)))
    });
    for _ in 0..9 {
        let centre = MIDDLE + heading(random.unit()) * random.between(0.36, 0.45);
        canvas.disc(centre, random.between(0.008, 0.026), Ink(hex(0x1d1712), 0.5));
    }
    canvas
}
