//! Seamless ground. Contrast is kept low, and lower still in large shapes, because those show where a texture repeats.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("grass.png", grass),
    ("meadow.png", meadow),
    ("dirt.png", dirt),
    ("sand.png", sand),
    ("rock.png", rock),
    ("cliff.png", cliff),
    ("gravel.png", gravel),
    ("snow.png", snow),
    ("sandstone.png", sandstone),
    ("slate.png", slate),
    ("cobbles.png", cobbles),
];

const SIZE: i32 = 512;

/// Broad dabs of nearly the same colour, as a first coat.
fn underpainting(random: &mut Random, colours: &[u32]) -> Canvas {
    let mut canvas = Canvas::wrapping(SIZE, SIZE);
    let patches = *random;
    let colour = |point, shift: f32| ramp(colours, 0.5 + 0.2 * patches.tiled_fbm(point, [7, 7]) + shift);
    canvas.paint_all(|point| colour(point, 0.0));
    for _ in 0..900 {
        let (point, reach) = (random.in_square(), heading(random.unit()) * random.between(0.015, 0.04));
        let ink = Ink(colour(point, 0.2 * random.signed()), 0.6);
        canvas.leaf(point - reach, point + reach, random.between(0.008, 0.02), ink);
    }
    canvas
}

fn turf(random: &mut Random, colours: &[u32]) -> Canvas {
    let mut canvas = underpainting(random, colours);
    let flow = *random;
    for _ in 0..1500 {
        let root = random.in_square();
        let lean = 0.22 + 0.3 * flow.tiled(root, [5, 5]) + 0.08 * random.signed();
        let shade = 0.56 + 0.17 * flow.fork(1).tiled(root, [9, 9]) + 0.2 * random.signed();
        canvas.disc(root, 0.008, Ink(ramp(colours, shade - 0.5), 0.3));
        for fan in [-1.0, 1.0, 0.0] {
            let tip = root + heading(lean + 0.07 * fan) * random.between(0.022, 0.04);
            canvas.leaf(root, tip, 0.0034, ramp(colours, shade + 0.1 - 0.14 * fan.abs()));
        }
    }
    canvas
}

fn grass(mut random: Random) -> Canvas {
    turf(&mut random, &[0x527c38, 0x6d953f, 0x87a847, 0xa8bd58])
}

fn meadow(mut random: Random) -> Canvas {
    let mut canvas = turf(&mut random, &[0x7a9038, 0x99a942, 0xb4b94e, 0xd2cc68]);
    for clump in 0..42 {
        let (centre, petal) = (random.in_square(), hex([0xf7efd2, 0xf3cf55, 0xf7efd2, 0xe89a62][clump % 4]));
        for _ in 0..3 {
            let point = centre + random.in_disc() * 0.035;
            phases(5).for_each(|turn| canvas.disc(point + heading(turn) * 0.0036, 0.0026, petal));
            canvas.disc(point, 0.002, hex(0xe0a030));
        }
    }
    canvas
}

fn pebble(canvas: &mut Canvas, random: &mut Random, radius: f32, colour: Colour) {
    let (centre, twist) = (random.in_square(), random.unit());
    let corner = |turn| heading(turn) * vec2(1.0, 0.72) * radius * random.between(0.75, 1.05);
    let outline: Vec<Vec2> = phases(6).map(corner).map(|corner| corner.rotate(heading(twist))).collect();
    let mut coat = |shift: Vec2, scale: f32, ink: Ink| {
        let corners: Vec<Vec2> = outline.iter().map(|&corner| centre + shift * radius + corner * scale).collect();
        canvas.polygon(&corners, radius * 0.15, ink);
    };
    coat(vec2(0.1, -0.25), 1.05, Ink(toned(colour, -0.7), 0.45));
    coat(Vec2::ZERO, 1.0, toned(colour, -0.08).into());
    coat(vec2(-0.1, 0.2), 0.62, toned(colour, 0.14).into());
}

fn dirt(mut random: Random) -> Canvas {
    const COLOURS: &[u32] = &[0xa67c50, 0xbc9460, 0xd0ac74];
    let mut canvas = underpainting(&mut random, COLOURS);
    let cracks = random;
    canvas.paint_all(|point| {
        let cell = cracks.voronoi(point + 0.012 * cracks.tiled_fbm(point, [14, 14]), [9, 9]);
        let shown = smoothstep(-0.1, 0.5, cracks.fork(1).tiled(point, [8, 8]));
        Ink(hex(0x8a6440), 0.4 * shown * smoothstep(0.04, 0.01, cell.border))
    });
    for index in 0..420 {
        let radius = if index < 36 { random.between(0.007, 0.014) } else { random.between(0.002, 0.005) };
        let colour = ramp(&[0xa8845c, 0xcaaa7c, 0xc8b498], random.unit());
        pebble(&mut canvas, &mut random, radius, colour);
    }
    canvas
}

/// Ridges blown by the wind: a slow rise to a bright crest, then a shaded fall.
fn drifts(canvas: &mut Canvas, random: Random, count: f32, [crest, hollow]: [u32; 2]) {
    let phase = |point: Vec2| fract(point.y * count + point.x * 2.0 + 1.1 * random.tiled_fbm(point, [4, 3]));
    let strength = |point| 0.15 + 0.5 * smoothstep(-0.5, 0.5, random.fork(1).tiled(point, [5, 8]));
    canvas.paint_all(|point| Ink(hex(crest), strength(point) * smoothstep(0.45, 1.0, phase(point))));
    canvas.paint_all(|point| {
        Ink(hex(hollow), strength(point) * smoothstep(0.5, 0.05, phase(point)) * smoothstep(0.0, 0.06, phase(point)))
    });
}

fn sand(mut random: Random) -> Canvas {
    let mut canvas = underpainting(&mut random, &[0xd8b377, 0xe2c086, 0xeacd96]);
    drifts(&mut canvas, random, 13.0, [0xf2d9a4, 0xcba26c]);
    for _ in 0..130 {
        let radius = random.between(0.0015, 0.004);
        pebble(&mut canvas, &mut random, radius, hex(0xdcbf94));
    }
    canvas
}

fn snow(mut random: Random) -> Canvas {
    let mut canvas = underpainting(&mut random, &[0xd9e1ee, 0xe8edf4, 0xf4f4f3]);
    drifts(&mut canvas, random, 6.0, [0xfcfaf4, 0xc9d4ea]);
    for _ in 0..260 {
        canvas.disc(random.in_square(), random.between(0.001, 0.0022), hex(0xffffff));
    }
    canvas
}

/// Slabs with bevelled edges, lit from above, and broken up by smaller facets.
fn slabs(random: Random, counts: [i32; 2], colours: &[u32], relief: f32, strata: f32) -> Canvas {
    let mut canvas = Canvas::wrapping(SIZE, SIZE);
    canvas.paint_all(|point| {
        // Shifting each facet on its own breaks the slabs' borders into steps.
        let facet = random.fork(2).voronoi(point, counts.map(|n| n * 2 + 3));
        let wander = vec2(random.tiled_fbm(point, [5, 9]), random.fork(1).tiled_fbm(point, [7, 5]));
        let warped = point + 0.016 * wander + heading(facet.shade * 7.0) * 0.005;
        let slab = random.voronoi(warped, counts);
        let open = smoothstep(-0.25, 0.35, random.fork(3).tiled(point, [6, 6]));
        let bevel = 0.05 + 0.22 * facet.shade;
        let light = slab.outward.dot(vec2(-0.5, 0.85)) * smoothstep(bevel + 0.015, bevel - 0.015, slab.border);
        let tone = (0.1 + 0.2 * open) * light
            + 0.14 * slab.offset.y
            + 0.12 * (facet.shade - 0.5)
            + 0.1 * facet.offset.dot(heading(facet.shade * 5.0))
            - 0.42 * open * smoothstep(0.035, 0.006, slab.border)
            + strata * smoothstep(-0.1, 0.1, random.fork(4).tiled(warped + 0.02 * slab.shade, [2, 26]));
        toned(ramp(colours, 0.25 + 0.5 * slab.shade + 0.25 * random.tiled_fbm(point, [12, 12])), tone * relief)
    });
    canvas
}

fn rock(random: Random) -> Canvas {
    slabs(random, [5, 5], &[0x94897c, 0xa69884, 0xb8a78c], 1.15, 0.0)
}

fn cliff(random: Random) -> Canvas {
    slabs(random, [6, 3], &[0xa68468, 0xb69472, 0xc4a47e], 1.0, -0.12)
}

/// Level beds of red and ochre, for the walls of a canyon.
fn sandstone(random: Random) -> Canvas {
    let mut canvas = slabs(random, [5, 7], &[0xbd6e46, 0xca7e4e, 0xd48e58], 1.05, -0.1);
    for (branch, colour) in [(5, 0xe8b47c), (6, 0x9c5340)] {
        canvas.paint_all(|point| {
            let bed = random.fork(branch).tiled(point + Vec2::Y * 0.012 * random.tiled_fbm(point, [5, 3]), [1, 11]);
            Ink(hex(colour), 0.36 * smoothstep(0.25, 0.3, bed))
        });
    }
    canvas
}

fn slate(random: Random) -> Canvas {
    slabs(random, [5, 3], &[0x6f7288, 0x7f8094, 0x92909e], 1.1, -0.06)
}

fn cobbles(random: Random) -> Canvas {
    let mut canvas = Canvas::wrapping(SIZE / 2, SIZE / 2);
    canvas.paint_all(|point| {
        let stone = random.voronoi(point, [9, 9]);
        let light = 0.22 * stone.outward.dot(vec2(-0.5, 0.85)) * smoothstep(0.2, 0.1, stone.border);
        let face = toned(ramp(&[0xa8987f, 0xbba98c, 0xc9b08a], stone.shade), light);
        face.lerp(hex(0x86704f), smoothstep(0.07, 0.03, stone.border - 0.05 * stone.offset.length_squared()))
    });
    canvas
}

fn gravel(mut random: Random) -> Canvas {
    let mut canvas = underpainting(&mut random, &[0x85786a, 0x988a76]);
    for index in 0..2300 {
        let radius = random.between(0.005, if index < 2000 { 0.012 } else { 0.02 });
        let colour = ramp(&[0x8c8780, 0xa09584, 0xb3a48c, 0xa88f74], random.unit());
        pebble(&mut canvas, &mut random, radius, colour);
    }
    canvas
}
