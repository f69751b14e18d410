//! Panoramas. The middle column looks along -Z. Fog takes the horizon's colour, so all of a sky fades to haze there.

use crate::prelude::*;

pub(super) const ALL: &[NamedFn<Canvas>] = &[
    ("afternoon.jpg", |random| AFTERNOON.paint(random)),
    ("sunset.jpg", |random| SUNSET.paint(random)),
    ("night.jpg", |random| NIGHT.paint(random)),
];

const HEIGHT: i32 = 1536;
/// The height of one degree on the canvas.
const DEGREE: f32 = 1.0 / 180.0;

struct SkyStyle {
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

const AFTERNOON: SkyStyle = SkyStyle {
    air: &[0xcfdfe2, 0xbcdae8, 0x93c8e8, 0x62a8e2, 0x4689d6, 0x3873c6],
    light: [120.0, 32.0],
    glow: 0xfff2cc,
    cloud: &[0xa3b6d8, 0xcdd3e6, 0xf7eee6, 0xfffcf0],
    mountain: [0x557cb8, 0x92aed0],
    snow: 0xf8f4ec,
    is_night: false,
};

const SUNSET: SkyStyle = SkyStyle {
    air: &[0xf0b98a, 0xf7ae76, 0xe68a80, 0x9a6c9e, 0x59528f, 0x383d78],
    light: [120.0, 13.0],
    glow: 0xffdc8c,
    cloud: &[0x76588c, 0xb86c88, 0xf79a72, 0xffd49a],
    mountain: [0x6b4f80, 0xb9737c],
    snow: 0xffc8a4,
    is_night: false,
};

const NIGHT: SkyStyle = SkyStyle {
    air: &[0x35496b, 0x2f4470, 0x213260, 0x16224a, 0x0f1738, 0x0b1029],
    light: [120.0, 38.0],
    glow: 0x7f9ccf,
    cloud: &[0x1b2648, 0x2b3b63, 0x475c88, 0x7288b3],
    mountain: [0x16203f, 0x2b3c63],
    snow: 0x788fba,
    is_night: true,
};

/// The direction that a point on the canvas looks in.
fn direction(point: Vec2) -> Vec3 {
    let (level, up) = (heading(point.x / 2.0), heading((point.y - 0.5) / 2.0));
    Vec3::new(level.y * up.x, up.y, -level.x * up.x)
}

/// How much wider than tall a round thing must be drawn at this height.
fn stretch(point: Vec2) -> Vec2 {
    vec2(1.0 / cosine((point.y - 0.5) / 2.0), 1.0)
}

impl SkyStyle {
    fn light_position(&self) -> Vec2 {
        vec2(-self.light[0] * DEGREE, 0.5 + self.light[1] * DEGREE)
    }

    /// -1 where the light lies to the left of `x`, 1 where it lies to the right.
    fn light_side(&self, x: f32) -> f32 {
        sine((self.light_position().x - x) / 2.0)
    }

    fn air_at(&self, y: f32) -> Colour {
        ramp(self.air, ((y - 0.5 - DEGREE).max(0.0) * 2.0).sqrt())
    }

    fn paint(&self, mut random: Random) -> Canvas {
        let mut canvas = Canvas::wrapping(2 * HEIGHT, HEIGHT);
        canvas.paint_all(|point| self.air_at(point.y));
        if self.is_night {
            stars(&mut canvas, &mut random);
        }
        self.paint_light(&mut canvas);
        for _ in 0..26 {
            self.paint_wisp(&mut canvas, &mut random);
        }
        for (count, elevations, width) in [(11, [6.0, 9.0], 10.0), (9, [13.0, 21.0], 11.0), (6, [26.0, 42.0], 12.0)] {
            for turn in phases(count) {
                let x = 2.0 * (turn + 0.3 * random.signed() / count as f32);
                let base = vec2(x, 0.5 + random.between(elevations[0], elevations[1]) * DEGREE);
                let width = width * random.between(0.6, 1.3) * DEGREE;
                if direction(base).distance(direction(self.light_position())) > 0.3 {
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
        let (centre, coverage) = (self.light_position(), canvas.coverage());
        let towards = direction(centre);
        let degrees = |point| direction(point).distance(towards).to_degrees();
        canvas.paint_rect(vec2(centre.x - 0.6, 0.5), vec2(centre.x + 0.6, 0.95), |point| {
            let away = degrees(point);
            let glow = (0.75 * decay(away, 6.0) + 0.5 * decay(away, 22.0)) * smoothstep(48.0, 20.0, away);
            Ink(hex(self.glow), glow * smoothstep(0.5, 0.53, point.y))
        });
        let face = hex(if self.is_night { 0xeef0e2 } else { 0xfffdf0 });
        canvas.paint_rect(centre - 0.04, centre + 0.04, |point| Ink(face, coverage((degrees(point) - 2.8) * DEGREE)));
        if self.is_night {
            for (x, y, radius) in [(-1.1, 0.8, 0.8), (1.2, -0.4, 0.55), (-0.3, -1.4, 0.45), (0.9, 1.4, 0.3)] {
                canvas.disc(centre + vec2(x, y) * DEGREE, radius * DEGREE, hex(0xc8d0d2));
            }
        }
    }

    fn paint_wisp(&self, canvas: &mut Canvas, random: &mut Random) {
        let centre = vec2(2.0 * random.unit(), 0.5 + random.between(9.0, 48.0) * DEGREE);
        let (size, grain) = (vec2(random.between(14.0, 28.0), random.between(1.0, 2.4)) * DEGREE, *random);
        canvas.paint_rect(centre - size * vec2(1.0, 1.6), centre + size * vec2(1.0, 1.6), |point| {
            let offset = (point - centre) / size;
            let offset = offset + Vec2::Y * 0.5 * sine(offset.x * 0.3);
            let streaks = 0.6 + 0.4 * grain.noise(offset * vec2(1.5, 3.0));
            Ink(ramp(self.cloud, 0.75), 0.34 * streaks * smoothstep(1.0, 0.2, offset.length()))
        });
    }

    /// A heap of puffs on a flat base, painted from the back to the front.
    fn paint_cloud(&self, canvas: &mut Canvas, random: &mut Random, base: Vec2, width: f32) {
        let (stretch, grain) = (stretch(base), *random);
        let (height, summit) = (width * random.between(0.35, 0.75), 0.5 * random.signed());
        let (shoulder, shoulder_height) = (summit - 0.75 * summit.signum(), random.between(0.5, 0.85));
        let light = vec2(0.7 * self.light_side(base.x), 0.75).normalize();
        let haze = lerp(0.5, 0.04, smoothstep(0.52, 0.6, base.y));
        for (index, nearness) in linspace(48).enumerate() {
            // Steps of the golden ratio leave no gaps.
            let side = 2.0 * fract(index as f32 * 0.618) - 1.0 + 0.08 * random.signed();
            let heap = |middle: f32| smoothstep(0.8, 0.0, (side - middle).abs());
            let mound = heap(summit).max(shoulder_height * heap(shoulder));
            let radius = width * random.between(0.15, 0.24) * lerp(0.45, 1.25, mound) * lerp(1.0, 0.8, nearness);
            let lift = height * mound * mound * lerp(0.9, 0.0, nearness) + radius * 0.25;
            let (centre, size) = (base + vec2(side * width, lift) * stretch, stretch * vec2(1.3, 1.0) * radius);
            canvas.paint_rect(centre - size * 1.15, centre + size * 1.15, |point| {
                let lumps = grain.noise((point - base) / width * 13.0);
                let (offset, up) = ((point - centre) / size, (point.y - base.y) / height);
                let inside = (1.0 + 0.08 * lumps - offset.length()) * radius * HEIGHT as f32;
                let lit = smoothstep(-0.1, 0.35, offset.dot(light) + 0.18 * lumps);
                let shade = 0.1
                    + 0.4 * smoothstep(-0.05, 0.75, up)
                    + 0.44 * lit * smoothstep(-0.1, 0.3, up)
                    + 0.12 * side * light.x;
                let colour = ramp(self.cloud, shade).lerp(self.air_at(point.y), haze);
                Ink(colour, smoothstep(0.0, 2.0, inside) * smoothstep(-0.03, 0.03, up + 0.02 * lumps))
            });
        }
    }

    /// Overlapping peaks, each with a lit and a shaded face either side of a wandering ridge.
    fn paint_range(&self, canvas: &mut Canvas, mut random: Random, height: f32, haze: f32, is_snowy: bool) {
        let (coverage, grain) = (canvas.coverage(), random);
        for index in 0..44 {
            let x = 2.0 * fract(index as f32 * 0.618) + 0.02 * random.signed();
            // The ranges dip where the light stands, so that a low sun is not hidden.
            let dip = lerp(
                0.55,
                1.0,
                smoothstep(0.1, 0.5, direction(vec2(x, 0.5)).distance(direction(self.light_position().with_y(0.5)))),
            );
            let massif = dip * lerp(0.6, 1.0, smoothstep(-0.6, 0.6, grain.tiled(vec2(x / 2.0, 0.0), [7, 1])));
            let (tall, crags) = (height * massif * random.between(0.55, 1.0), random);
            let half_width = tall * random.between(1.7, 2.5) * if is_snowy { 1.0 } else { 1.7 };
            let side = self.light_side(x);
            canvas.paint_rect(vec2(x - half_width, 0.5), vec2(x + half_width, 0.5 + tall * 1.1), |point| {
                let (across, up) = ((point.x - x) / half_width, (point.y - 0.5) / tall);
                let jag =
                    |along: f32, row| crags.noise(vec2(along, row)) + 0.4 * crags.noise(vec2(along * 2.7, row + 9.0));
                let slope = 1.0 - across.abs();
                let skyline = slope * lerp(0.65, 1.0, slope) * (1.0 + 0.07 * jag(across * 9.0, 0.0));
                let ridge = across - 0.2 * (1.0 - up) * jag(up * 5.0, 2.0);
                let gullies = smoothstep(0.25, 0.35, jag(ridge / (1.25 - up) * 5.0, 4.0 + up));
                let lit =
                    0.5 + (0.5 - 0.4 * gullies) * (ridge * 150.0).clamp(-1.0, 1.0) * (side * 3.0).clamp(-1.0, 1.0);
                let snow_line = 0.52 * height / tall + 0.09 * jag(across * 22.0, 6.0);
                let snow = if is_snowy { smoothstep(snow_line, snow_line + 0.02, up) } else { 0.0 };
                let snow_colour = hex(self.snow).lerp(hex(self.mountain[0]), 0.5 * (1.0 - lit));
                let colour = ramp(&self.mountain, lit * if is_snowy { 1.0 } else { 0.6 }).lerp(snow_colour, snow);
                let mist = lerp(1.0, haze, smoothstep(0.5 + 0.3 * DEGREE, 0.5 + height * 0.42, point.y));
                Ink(colour.lerp(hex(self.air[0]), mist), coverage((up - skyline) * tall))
            });
        }
    }
}

fn stars(canvas: &mut Canvas, random: &mut Random) {
    for _ in 0..2200 {
        // Even over the dome, not over the texture.
        let point = vec2(2.0 * random.unit(), 0.5 + libm::asinf(random.between(0.1, 0.99)).to_degrees() * DEGREE);
        let brightness = random.unit() * random.unit();
        let size = stretch(point) * lerp(0.09, 0.2, brightness) * DEGREE;
        let colour = ramp(&[0xb9ceff, 0xffffff, 0xffe2b4], random.unit());
        canvas.paint_rect(point - size, point + size, |at| {
            Ink(colour, lerp(0.35, 1.2, brightness) * smoothstep(1.1, 0.3, ((at - point) / size).length()))
        });
    }
}
