//! Icons for the HUD, with a dark outline so that they read over anything.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] =
    &[("health.png", health), ("armour.png", armour), ("ammo.png", ammo), ("key.png", key), ("dynamite.png", dynamite)];

const OUTLINE: u32 = 0x2a1f2b;

/// Outlines all the shapes together, then fills each, with a lit upper edge and a shaded lower one.
fn badge(shapes: &[(Vec<Vec2>, u32)]) -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    shapes.iter().for_each(|(corners, _)| canvas.polygon(corners, 0.065, hex(OUTLINE)));
    for (corners, colour) in shapes {
        for (lift, margin, tone) in [(0.0, 0.02, -0.35), (0.016, 0.004, 0.55), (0.0, -0.008, 0.0)] {
            let lifted: Vec<Vec2> = corners.iter().map(|&corner| corner + Vec2::Y * lift).collect();
            canvas.polygon(&lifted, margin, toned(hex(*colour), tone));
        }
    }
    canvas
}

/// A shape from the corners of its right half, mirrored about `x`.
fn mirrored(x: f32, half: &[[f32; 2]]) -> Vec<Vec2> {
    let right = half.iter().map(|&[across, y]| vec2(x + across, y));
    right.chain(half.iter().rev().map(|&[across, y]| vec2(x - across, y))).collect()
}

fn health(_: Random) -> Canvas {
    let heart =
        [[0.0, 0.72], [0.08, 0.83], [0.2, 0.87], [0.33, 0.83], [0.41, 0.71], [0.4, 0.55], [0.29, 0.38], [0.0, 0.12]];
    let mut canvas = badge(&[(mirrored(0.0, &heart), 0xe8453a)]);
    canvas.stroke(vec2(-0.28, 0.67), vec2(-0.2, 0.75), [0.035; 2], hex(0xffd9c4));
    canvas
}

fn armour(_: Random) -> Canvas {
    let shield = [[0.0, 0.9], [0.16, 0.82], [0.35, 0.8], [0.34, 0.47], [0.22, 0.25], [0.0, 0.1]];
    let field = shield.map(|[x, y]| [x * 0.68, 0.52 + (y - 0.52) * 0.7]);
    let chevron = [[0.0, 0.66], [0.16, 0.53], [0.16, 0.43], [0.0, 0.55]];
    badge(&[(mirrored(0.0, &shield), 0xc3d0d8), (mirrored(0.0, &field), 0x2f9aa6), (mirrored(0.0, &chevron), 0xf7efd8)])
}

fn ammo(_: Random) -> Canvas {
    let round = |x| {
        let tip = mirrored(x, &[[0.0, 0.89], [0.05, 0.8], [0.07, 0.62]]);
        [
            (tip, 0xd9733a),
            (mirrored(x, &[[0.085, 0.6], [0.085, 0.2]]), 0xf2bd45),
            (mirrored(x, &[[0.09, 0.16], [0.09, 0.12]]), 0xd99a35),
        ]
    };
    badge(&[-0.29, 0.0, 0.29].map(round).concat())
}

fn dynamite(_: Random) -> Canvas {
    let sticks = [-0.19, 0.19, 0.0].map(|x| (mirrored(x, &[[0.07, 0.7], [0.07, 0.12]]), 0xe8453a));
    let fuse = vec![vec2(-0.015, 0.7), vec2(0.02, 0.84), vec2(0.14, 0.9), vec2(0.04, 0.82), vec2(0.015, 0.7)];
    badge(&[&[(fuse, 0xf2bd45)], &sticks[..], &[(mirrored(0.0, &[[0.27, 0.46], [0.27, 0.36]]), 0xf7efd8)]].concat())
}

fn key(_: Random) -> Canvas {
    let bow = vec2(-0.17, 0.68);
    let blade = [
        [0.0, 0.05],
        [0.7, 0.05],
        [0.7, -0.19],
        [0.61, -0.19],
        [0.61, -0.05],
        [0.52, -0.05],
        [0.52, -0.16],
        [0.43, -0.16],
        [0.43, -0.05],
        [0.0, -0.05],
    ];
    let blade = blade.map(|corner| bow + Vec2::from(corner).rotate(heading(-0.11))).to_vec();
    let mut canvas =
        badge(&[(blade, 0xf2bd45), (phases(16).map(|turn| bow + heading(turn) * 0.21).collect(), 0xf2bd45)]);
    canvas.disc(bow, 0.085, hex(OUTLINE));
    canvas
}
