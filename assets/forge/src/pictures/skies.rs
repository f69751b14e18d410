//! Panoramas. The middle column looks along -Z. Fog takes the horizon's colour, so all of a sky fades to haze there.

use glam::{Vec2, Vec3, vec2};

use crate::{
    canvas::{Canvas, Ink},
    colour::{Colour, hex, ramp},
    maths::{around, cosine, ease, fade, fraction, heading, mix, sine, spread},
    random::Random,
    recipe::Design,
};

pub(super) const ALL: &[Design<Canvas>] = &[
    ("afternoon.jpg", |random| AFTERNOON.paint(random)),
    ("sunset.jpg", |random| SUNSET.paint(random)),
    ("night.jpg", |random| NIGHT.paint(random)),
];

const HEIGHT: i32 = 1536;
/// The height of one degree on the canvas.
const DEGREE: f32 = 1.0 / 180.0;

struct Weather {
    /// From the haze at the horizon to the zenith.
    air: &'static [u32],
    /// The yaw and elevation of the sun or moon, in degrees.
    light: [f32; 2],
    glow: u32,
    /// From shade to full light.
    cloud: &'static [u32],
    mountain: [u32; 2],
    snow: u32,
    is_night: bool,
}

const AFTERNOON: Weather = Weather {
    air: &[0xcfdfe2, 0xbcdae8, 0x93c8e8, 0x62a8e2, 0x4689d6, 0x3873c6],
    light: [120.0, 32.0],
    glow: 0xfff2cc,
    cloud: &[0xa3b6d8, 0xcdd3e6, 0xf7eee6, 0xfffcf0],
    mountain: [0x557cb8, 0x92aed0],
    snow: 0xf8f4ec,
    is_night: false,
};

const SUNSET: Weather = Weather {
    air: &[0xf0b98a, 0xf7ae76, 0xe68a80, 0x9a6c9e, 0x59528f, 0x383d78],
    light: [120.0, 13.0],
    glow: 0xffdc8c,
    cloud: &[0x76588c, 0xb86c88, 0xf79a72, 0xffd49a],
    mountain: [0x6b4f80, 0xb9737c],
    snow: 0xffc8a4,
    is_night: false,
};

const NIGHT: Weather = Weather {
    air: &[0x35496b, 0x2f4470, 0x213260, 0x16224a, 0x0f1738, 0x0b1029],
    light: [120.0, 38.0],
    glow: 0x7f9ccf,
    cloud: &[0x1b2648, 0x2b3b63, 0x475c88, 0x7288b3],
    mountain: [0x16203f, 0x2b3c63],
    snow: 0x788fba,
    is_night: true,
};

/// The direction that a place on the canvas looks in.
fn direction(place: Vec2) -> Vec3 {
    let (level, up) = (heading(place.x / 2.0), heading((place.y - 0.5) / 2.0));
    Vec3::new(level.y * up.x, up.y, -level.x * up.x)
}

/// How much wider than tall a round thing must be drawn at this height.
fn stretch(place: Vec2) -> Vec2 {
    vec2(1.0 / cosine((place.y - 0.5) / 2.0), 1.0)
}

impl Weather {
    fn light_place(&self) -> Vec2 {
        vec2(-self.light[0] * DEGREE, 0.5 + self.light[1] * DEGREE)
    }

    /// -1 where the light lies to the left of `x`, 1 where it lies to the right.
    fn light_side(&self, x: f32) -> f32 {
        sine((self.light_place().x - x) / 2.0)
    }

    fn air_at(&self, y: f32) -> Colour {
        ramp(self.air, ((y - 0.5 - DEGREE).max(0.0) * 2.0).sqrt())
    }

    fn paint(&self, mut random: Random) -> Canvas {
        let mut canvas = Canvas::wrapping(2 * HEIGHT, HEIGHT);
        canvas.wash(|place| self.air_at(place.y));
        if self.is_night {
            stars(&mut canvas, &mut random);
        }
        self.paint_light(&mut canvas);
        for _ in 0..26 {
            self.paint_wisp(&mut canvas, &mut random);
        }
        for (count, elevations, width) in [(11, [6.0, 9.0], 10.0), (9, [13.0, 21.0], 11.0), (6, [26.0, 42.0], 12.0)] {
            for turn in around(count) {
                let x = 2.0 * (turn + 0.3 * random.signed() / count as f32);
                let base = vec2(x, 0.5 + random.between(elevations[0], elevations[1]) * DEGREE);
                let width = width * random.between(0.6, 1.3) * DEGREE;
                if direction(base).distance(direction(self.light_place())) > 0.3 {
                    self.paint_cloud(&mut canvas, &mut random, base, width);
                }
            }
        }
        for (layer, (height, haze)) in [(14.0, 0.36), (8.5, 0.27), (4.5, 0.22)].into_iter().enumerate() {
            self.paint_range(&mut canvas, random.fork(layer as u32), height * DEGREE, haze, layer == 0);
        }
        canvas
    }

    fn paint_light(&self, canvas: &mut Canvas) {
        let (centre, coverage) = (self.light_place(), canvas.coverage());
        let towards = direction(centre);
        let degrees = |place| direction(place).distance(towards).to_degrees();
        canvas.patch(vec2(centre.x - 0.6, 0.5), vec2(centre.x + 0.6, 0.95), |place| {
            let away = degrees(place);
            let glow = (0.75 * fade(away, 6.0) + 0.5 * fade(away, 22.0)) * ease(48.0, 20.0, away);
            Ink(hex(self.glow), glow * ease(0.5, 0.53, place.y))
        });
        let face = hex(if self.is_night { 0xeef0e2 } else { 0xfffdf0 });
        canvas.patch(centre - 0.04, centre + 0.04, |place| Ink(face, coverage((degrees(place) - 2.8) * DEGREE)));
        if self.is_night {
            for (x, y, radius) in [(-1.1, 0.8, 0.8), (1.2, -0.4, 0.55), (-0.3, -1.4, 0.45), (0.9, 1.4, 0.3)] {
                canvas.disc(centre + vec2(x, y) * DEGREE, radius * DEGREE, hex(0xc8d0d2));
            }
        }
    }

    fn paint_wisp(&self, canvas: &mut Canvas, random: &mut Random) {
        let centre = vec2(2.0 * random.unit(), 0.5 + random.between(9.0, 48.0) * DEGREE);
        let (size, grain) = (vec2(random.between(14.0, 28.0), random.between(1.0, 2.4)) * DEGREE, *random);
        canvas.patch(centre - size * vec2(1.0, 1.6), centre + size * vec2(1.0, 1.6), |place| {
            let offset = (place - centre) / size;
            let offset = offset + Vec2::Y * 0.5 * sine(offset.x * 0.3);
            let streaks = 0.6 + 0.4 * grain.noise(offset * vec2(1.5, 3.0));
            Ink(ramp(self.cloud, 0.75), 0.34 * streaks * ease(1.0, 0.2, offset.length()))
        });
    }

    /// A heap of puffs on a flat base, painted from the back to the front.
    fn paint_cloud(&self, canvas: &mut Canvas, random: &mut Random, base: Vec2, width: f32) {
        let (stretch, grain) = (stretch(base), *random);
        let (height, summit) = (width * random.between(0.35, 0.75), 0.5 * random.signed());
        let (shoulder, shoulder_height) = (summit - 0.75 * summit.signum(), random.between(0.5, 0.85));
        let light = vec2(0.7 * self.light_side(base.x), 0.75).normalize();
        let haze = mix(0.5, 0.04, ease(0.52, 0.6, base.y));
        for (index, nearness) in spread(48).enumerate() {
            // Steps of the golden ratio leave no gaps.
            let side = 2.0 * fraction(index as f32 * 0.618) - 1.0 + 0.08 * random.signed();
            let heap = |middle: f32| ease(0.8, 0.0, (side - middle).abs());
            let mound = heap(summit).max(shoulder_height * heap(shoulder));
            let radius = width * random.between(0.15, 0.24) * mix(0.45, 1.25, mound) * mix(1.0, 0.8, nearness);
            let lift = height * mound * mound * mix(0.9, 0.0, nearness) + radius * 0.25;
            let (centre, size) = (base + vec2(side * width, lift) * stretch, stretch * vec2(1.3, 1.0) * radius);
            canvas.patch(centre - size * 1.15, centre + size * 1.15, |place| {
                let lumps = grain.noise((place - base) / width * 13.0);
                let (offset, up) = ((place - centre) / size, (place.y - base.y) / height);
                let inside = (1.0 + 0.08 * lumps - offset.length()) * radius * HEIGHT as f32;
                let lit = ease(-0.1, 0.35, offset.dot(light) + 0.18 * lumps);
                let shade =
                    0.1 + 0.4 * ease(-0.05, 0.75, up) + 0.44 * lit * ease(-0.1, 0.3, up) + 0.12 * side * light.x;
                let colour = ramp(self.cloud, shade).lerp(self.air_at(place.y), haze);
                Ink(colour, ease(0.0, 2.0, inside) * ease(-0.03, 0.03, up + 0.02 * lumps))
            });
        }
    }

    /// Overlapping peaks, each with a lit and a shaded face either side of a wandering ridge.
    fn paint_range(&self, canvas: &mut Canvas, mut random: Random, height: f32, haze: f32, is_snowy: bool) {
        let (coverage, grain) = (canvas.coverage(), random);
        for index in 0..44 {
            let x = 2.0 * fraction(index as f32 * 0.618) + 0.02 * random.signed(); // The ranges dip where the light stands, so that a low sun is not hidden.
            let dip = mix(
                0.55,
                1.0,
                ease(0.1, 0.5, direction(vec2(x, 0.5)).distance(direction(self.light_place().with_y(0.5)))),
            );
            let massif = dip * mix(0.6, 1.0, ease(-0.6, 0.6, grain.tiled(vec2(x / 2.0, 0.0), [7, 1])));
            let (tall, crags) = (height * massif * random.between(0.55, 1.0), random);
            let half_width = tall * random.between(1.7, 2.5) * if is_snowy { 1.0 } else { 1.7 };
            let side = self.light_side(x);
            canvas.patch(vec2(x - half_width, 0.5), vec2(x + half_width, 0.5 + tall * 1.1), |place| {
                let (across, up) = ((place.x - x) / half_width, (place.y - 0.5) / tall);
                let jag =
                    |along: f32, row| crags.noise(vec2(along, row)) + 0.4 * crags.noise(vec2(along * 2.7, row + 9.0));
                let slope = 1.0 - across.abs();
                let skyline = slope * mix(0.65, 1.0, slope) * (1.0 + 0.07 * jag(across * 9.0, 0.0));
                let ridge = across - 0.2 * (1.0 - up) * jag(up * 5.0, 2.0);
                let gullies = ease(0.25, 0.35, jag(ridge / (1.25 - up) * 5.0, 4.0 + up));
                let lit =
                    0.5 + (0.5 - 0.4 * gullies) * (ridge * 150.0).clamp(-1.0, 1.0) * (side * 3.0).clamp(-1.0, 1.0);
                let snow_line = 0.52 * height / tall + 0.09 * jag(across * 22.0, 6.0);
                let snow = if is_snowy { ease(snow_line, snow_line + 0.02, up) } else { 0.0 };
                let snow_colour = hex(self.snow).lerp(hex(self.mountain[0]), 0.5 * (1.0 - lit));
                let colour = ramp(&self.mountain, lit * if is_snowy { 1.0 } else { 0.6 }).lerp(snow_colour, snow);
                let mist = mix(1.0, haze, ease(0.5 + 0.3 * DEGREE, 0.5 + height * 0.42, place.y));
                Ink(colour.lerp(hex(self.air[0]), mist), coverage((up - skyline) * tall))
            });
        }
    }
}

fn stars(canvas: &mut Canvas, random: &mut Random) {
    for _ in 0..2200 {
        // Even over the dome, not over the picture.
        let place = vec2(2.0 * random.unit(), 0.5 + libm::asinf(random.between(0.1, 0.99)).to_degrees() * DEGREE);
        let brightness = random.unit() * random.unit();
        let size = stretch(place) * mix(0.09, 0.2, brightness) * DEGREE;
        let colour = ramp(&[0xb9ceff, 0xffffff, 0xffe2b4], random.unit());
        canvas.patch(place - size, place + size, |at| {
            Ink(colour, mix(0.35, 1.2, brightness) * ease(1.1, 0.3, ((at - place) / size).length()))
        });
    }
}
