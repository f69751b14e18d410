//! Trees and bushes as billboards, lit from above so that they suit any sun. Each stands on its texture's bottom edge.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("pine.png", |random| pine(random, false)),
    ("snowy_pine.png", |random| pine(random, true)),
    ("oak.png", |random| {
        broadleaf(
            random,
            &[0x1b3b32, 0x24503a, 0x33683a, 0x47803a],
            &[0x1f4436, 0x33683a, 0x5b9238, 0x93bc45, 0xd0dd6c],
        )
    }),
    ("maple.png", |random| {
        broadleaf(
            random,
            &[0x5c2428, 0x7c2e28, 0xa03e28, 0xbc5428],
            &[0x6e2a2a, 0xb04228, 0xdc6c2a, 0xf09c38, 0xfbd36a],
        )
    }),
    ("palm.png", palm),
    ("birch.png", birch),
    ("dead_tree.png", dead_tree),
    ("bush.png", bush),
];

/// A round limb: dark beneath, with a lit side and lines of bark.
fn limb(canvas: &mut Canvas, random: &mut Random, path: [Vec2; 3], radii: [f32; 2], bark: u32) {
    let shifted = |by: f32| {
        let shift = |index: usize| path[index] + Vec2::X * by * lerp(radii[0], radii[1], index as f32 / 2.0);
        [shift(0), shift(1), shift(2)]
    };
    for (shift, width, tone) in [(0.0, 1.0, -0.45), (-0.2, 0.72, -0.05), (-0.42, 0.3, 0.22)] {
        canvas.sweep(shifted(shift), radii.map(|radius| radius * width), |_| toned(hex(bark), tone));
    }
    for _ in 0..(radii[0] * 400.0) as usize {
        let (line, start) = (shifted(0.7 * random.signed()), random.between(0.0, 0.75));
        canvas.leaf(bezier(line, start), bezier(line, start + 0.2), radii[0] * 0.07, toned(hex(bark), -0.55));
    }
}

fn roots(canvas: &mut Canvas, random: &mut Random, radius: f32, bark: u32) {
    for side in [1.0, -1.0] {
        let path = [vec2(0.0, 1.6), vec2(0.4 * side, 0.4), vec2(2.0 * side, 0.0)].map(|point| point * radius);
        limb(canvas, random, path, [radius * 0.8, radius * 0.3], bark);
    }
}

/// Balls of leaves, each given as x, y and radius, from the back to the front.
fn foliage(canvas: &mut Canvas, random: &mut Random, clumps: &[[f32; 3]], leaf: f32, colours: &[u32]) {
    let (low, high) = clumps.iter().fold((1.0, 0.0), |(low, high), clump| (clump[1].min(low), clump[1].max(high)));
    for &[x, y, radius] in clumps {
        let (centre, base) = (vec2(x, y), 0.28 + 0.24 * (y - low) / (high - low));
        canvas.disc(centre, radius * 0.8, ramp(colours, base - 0.2));
        // Each coat is lighter, smaller and higher than the last.
        for (shift, size, shade) in [(0.0, 1.0, -0.17), (0.17, 0.88, 0.02), (0.38, 0.64, 0.22), (0.56, 0.36, 0.42)] {
            let area = (radius * size / leaf) * (radius * size / leaf);
            for _ in 0..(area * 9.0) as usize + 3 {
                let offset = random.in_disc() * vec2(1.0, 0.82) * size + vec2(-0.3, 0.85) * shift;
                let outward = (offset + vec2(0.0, -0.75) + random.in_disc() * 0.5).normalize_or(Vec2::Y);
                let point = centre + offset * radius;
                let reach = outward * leaf * random.between(0.45, 0.65);
                let colour = ramp(colours, base + shade + 0.05 * random.signed());
                canvas.leaf(point - reach, point + reach, leaf * 0.3, colour);
            }
        }
    }
}

fn broadleaf(mut random: Random, shaded: &[u32], leaves: &[u32]) -> Canvas {
    const BARK: u32 = 0x7d5434;
    let mut canvas = Canvas::clear(512, 512);
    foliage(&mut canvas, &mut random, &[[-0.17, 0.5, 0.14], [0.17, 0.49, 0.14], [0.0, 0.62, 0.2]], 0.04, shaded);
    for (x, y) in [(-0.3, 0.48), (0.31, 0.5), (-0.1, 0.62), (0.13, 0.64)] {
        limb(&mut canvas, &mut random, [vec2(0.0, 0.2), vec2(x * 0.25, y * 0.8), vec2(x, y)], [0.032, 0.012], BARK);
    }
    roots(&mut canvas, &mut random, 0.05, BARK);
    limb(&mut canvas, &mut random, [vec2(0.0, 0.0), vec2(-0.025, 0.14), vec2(0.005, 0.27)], [0.052, 0.04], BARK);
    let clumps = [
        [-0.34, 0.47, 0.115],
        [0.35, 0.48, 0.11],
        [-0.29, 0.62, 0.135],
        [0.29, 0.64, 0.135],
        [0.02, 0.82, 0.135],
        [-0.16, 0.77, 0.135],
        [0.18, 0.77, 0.12],
        [0.21, 0.5, 0.1],
        [-0.2, 0.49, 0.1],
        [0.09, 0.55, 0.115],
        [-0.08, 0.56, 0.11],
        [0.01, 0.68, 0.125],
    ];
    foliage(&mut canvas, &mut random, &clumps, 0.038, leaves);
    canvas
}

fn birch(mut random: Random) -> Canvas {
    const BARK: u32 = 0xe6ddca;
    const LEAVES: &[u32] = &[0x9a5526, 0xd1862a, 0xecb036, 0xf5cd4e, 0xfdee9a];
    let mut canvas = Canvas::clear(256, 512);
    let trunk = [vec2(0.0, 0.0), vec2(0.035, 0.35), vec2(-0.005, 0.85)];
    foliage(&mut canvas, &mut random, &[[0.03, 0.58, 0.1], [-0.02, 0.72, 0.1]], 0.028, &LEAVES[..2]);
    for (t, x) in [(0.36, -0.14), (0.44, 0.15), (0.58, -0.12), (0.64, 0.12)] {
        let fork = bezier(trunk, t);
        let path = [fork, fork + vec2(x * 0.7, 0.04), vec2(x, fork.y + 0.15)];
        limb(&mut canvas, &mut random, path, [0.008, 0.004], BARK);
    }
    for (shift, radius, tone) in [(0.0, 0.021, -0.35), (-0.005, 0.015, 0.0)] {
        canvas.sweep(trunk.map(|point| point + Vec2::X * shift), [radius, radius * 0.4], |_| toned(hex(BARK), tone));
    }
    for (index, t) in linspace(18).enumerate() {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let edge = bezier(trunk, 0.03 + t * 0.7 + 0.012 * random.signed()) + Vec2::X * side * lerp(0.02, 0.011, t);
        canvas.leaf(edge, edge - vec2(side * random.between(0.014, 0.028), 0.003), 0.0035, hex(0x463a3a));
    }
    // A tall, ragged crown: a spiral of small clumps from the top down, then a few across the trunk.
    let spiral = linspace(24).enumerate().map(|(index, down)| {
        let girth = 0.165 * sine(0.03 + 0.34 * down);
        [girth * sine(index as f32 * 0.382), lerp(0.91, 0.42, down), random.between(0.056, 0.074)]
    });
    let clumps: Vec<_> = spiral.chain([[0.0, 0.76, 0.07], [0.04, 0.64, 0.065]]).collect();
    foliage(&mut canvas, &mut random, &clumps, 0.025, LEAVES);
    canvas
}

fn bush(mut random: Random) -> Canvas {
    const LEAVES: &[u32] = &[0x21483a, 0x366e3e, 0x5d9840, 0x94c050, 0xc9de78];
    let mut canvas = Canvas::clear(384, 256);
    let clumps = [
        [0.03, 0.6, 0.3],
        [-0.3, 0.45, 0.27],
        [0.34, 0.42, 0.26],
        [-0.45, 0.17, 0.21],
        [0.47, 0.16, 0.2],
        [-0.16, 0.2, 0.27],
        [0.19, 0.17, 0.25],
    ];
    foliage(&mut canvas, &mut random, &clumps, 0.11, LEAVES);
    for _ in 0..16 {
        let berry = vec2(0.0, 0.38) + random.in_disc() * vec2(0.5, 0.3);
        canvas.disc(berry, 0.02, hex(0xd4452f));
        canvas.disc(berry + vec2(-0.005, 0.007), 0.007, hex(0xffb48a));
    }
    canvas
}

fn pine(mut random: Random, snowy: bool) -> Canvas {
    const BARK: u32 = 0x77492f;
    const NEEDLES: &[u32] = &[0x183c36, 0x245a42, 0x3b7e48, 0x6ba54e, 0xb2ce68];
    const SNOW: &[u32] = &[0x8fa4cc, 0xb9c8e4, 0xe2eaf6, 0xffffff];
    let mut canvas = Canvas::clear(320, 512);
    roots(&mut canvas, &mut random, 0.024, BARK);
    limb(&mut canvas, &mut random, [Vec2::ZERO, vec2(0.004, 0.2), vec2(0.0, 0.5)], [0.024, 0.015], BARK);
    for height in linspace(7) {
        let apex = vec2(0.006 * random.signed(), lerp(0.36, 0.985, height));
        let (width, drop) = (lerp(0.285, 0.065, height), lerp(0.225, 0.15, height));
        // A dark skirt, the boughs over it, then light along their tops.
        for (boughs, reach, girth, shade) in [(9, 1.1, 0.15, 0.04), (8, 1.0, 0.14, 0.36), (7, 0.86, 0.075, 0.58)] {
            let laden = snowy && reach < 1.0;
            let (coat, girth) = if laden { (SNOW, girth * 2.0) } else { (NEEDLES, girth) };
            let mut fan: Vec<f32> = linspace(boughs).map(|t| t * 2.0 - 1.0).collect();
            fan.sort_by(|a, b| b.abs().total_cmp(&a.abs()));
            for side in fan {
                let fall = drop * (1.0 - 0.2 * side * side) * random.between(0.93, 1.05);
                let tip = apex + vec2(side * width * f32::min(reach, 1.0), -fall * reach);
                let knee = apex.lerp(tip, 0.55) - vec2(side * width * 0.1, drop * 0.05 * side.abs());
                let colour = ramp(coat, shade + 0.14 * height - 0.11 * side + 0.04 * random.signed());
                canvas.stroke(
                    apex,
                    knee,
                    [0.002, width * girth * 0.8],
                    ramp(coat, shade * 0.8 + 0.14 * height - 0.1 * side),
                );
                canvas.leaf(apex.lerp(knee, 0.5), tip, width * girth, colour);
                for barb in [-1.0, 1.0] {
                    let end = knee.lerp(tip, 0.62) + (tip - knee).perp().normalize() * barb * width * girth * 1.25;
                    canvas.leaf(knee, end, width * girth * 0.4, colour);
                }
            }
        }
    }
    canvas
}

fn palm(mut random: Random) -> Canvas {
    const FRONDS: &[u32] = &[0x23503a, 0x3f7d3e, 0x74a844, 0xbfd066];
    let mut canvas = Canvas::clear(416, 512);
    let trunk = [Vec2::ZERO, vec2(-0.07, 0.4), vec2(0.0, 0.72)];
    limb(&mut canvas, &mut random, trunk, [0.032, 0.018], 0xa8794a);
    for ring in linspace(14).map(|t| bezier(trunk, 0.04 + 0.9 * t)) {
        canvas.leaf(ring - Vec2::X * 0.022, ring + vec2(0.022, -0.004), 0.003, hex(0x6f4a33));
    }
    let tips = [
        [-0.1, 0.19],
        [0.12, 0.18],
        [-0.24, 0.1],
        [0.25, 0.09],
        [-0.3, -0.06],
        [0.28, -0.07],
        [-0.18, -0.17],
        [0.17, -0.18],
    ];
    for (nearness, [x, y]) in linspace(tips.len()).zip(tips) {
        let spine = [Vec2::ZERO, vec2(x * 0.55, y * 0.4 + 0.12), vec2(x, y)].map(|point| trunk[2] + point);
        for t in linspace(16).map(|t| lerp(0.1, 0.97, t)) {
            let (position, length) = (bezier(spine, t), 0.02 + 0.06 * sine(0.06 + t * 0.42));
            let forward = (bezier(spine, t + 0.02) - position).normalize();
            for side in [-1.0, 1.0] {
                let reach = (forward.perp() * side + forward * 0.8 - Vec2::Y * 0.5).normalize();
                let colour = ramp(FRONDS, 0.25 + 0.25 * nearness + 0.25 * t + 0.25 * reach.y);
                canvas.leaf(position, position + reach * length, length * 0.16, colour);
            }
        }
        canvas.sweep(spine, [0.005, 0.002], |t| ramp(FRONDS, 0.5 + 0.4 * t));
    }
    canvas
}

fn dead_tree(mut random: Random) -> Canvas {
    const BARK: u32 = 0x8b7461;
    fn grow(canvas: &mut Canvas, random: &mut Random, from: Vec2, turn: f32, length: f32, radius: f32) {
        let to = from + heading(turn) * length;
        let via = from.lerp(to, 0.5) + (to - from).perp() * 0.28 * random.signed();
        let is_twig = radius < 0.009;
        if !is_twig {
            for (side, t) in [(-1.0, random.between(0.6, 0.8)), (1.0, random.between(0.55, 0.75))] {
                let turn = lerp(turn, 0.25, 0.2) + side * random.between(0.06, 0.11);
                grow(canvas, random, to, turn, length * t, radius * 0.64);
            }
        }
        limb(canvas, random, [from, via, to], [radius, radius * if is_twig { 0.3 } else { 0.68 }], BARK);
    }
    let mut canvas = Canvas::clear(512, 512);
    roots(&mut canvas, &mut random, 0.044, BARK);
    grow(&mut canvas, &mut random, vec2(0.0, 0.2), 0.08, 0.13, 0.014);
    grow(&mut canvas, &mut random, Vec2::ZERO, 0.255, 0.36, 0.046);
    canvas
}
