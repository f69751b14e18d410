//! An image to paint on. Lengths are fractions of its height; y runs up from the bottom and x from the middle.

use glam::{Vec2, Vec4};
use ridgeline_formats::images::Image;

use crate::{
    colour::{Colour, to_byte},
    maths::{floor_i32, linspace},
};

pub(crate) struct Canvas {
    width: i32,
    height: i32,
    /// Top row first, with colour multiplied by alpha.
    pixels: Vec<Vec4>,
    /// What runs off one side comes back on the other.
    wraps: bool,
}

/// A colour and its opacity.
#[derive(Clone, Copy)]
pub(crate) struct Ink(pub(crate) Colour, pub(crate) f32);

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        Self(colour, 1.0)
    }
}

impl Canvas {
    pub(crate) fn clear(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![Vec4::ZERO; (width * height) as usize], wraps: false }
    }

    pub(crate) fn wrapping(width: i32, height: i32) -> Self {
        Self { wraps: true, ..Self::clear(width, height) }
    }

    /// How much of a pixel is covered when its centre is `distance` outside an edge.
    pub(crate) fn coverage(&self) -> impl Fn(f32) -> f32 + use<> {
        let scale = self.height as f32;
        move |distance| (0.5 - distance * scale).clamp(0.0, 1.0)
    }

    pub(crate) fn paint_all<I: Into<Ink>>(&mut self, ink: impl Fn(Vec2) -> I) {
        self.paint_pixels([0, 0], [self.width, self.height], |point| ink(point).into());
    }

    /// Paints the rectangle between two corners.
    pub(crate) fn paint_rect(&mut self, low: Vec2, high: Vec2, ink: impl Fn(Vec2) -> Ink) {
        let (scale, middle) = (self.height as f32, self.width / 2);
        let pixel =
            |point: Vec2, margin| [floor_i32(point.x * scale) + middle + margin, floor_i32(point.y * scale) + margin];
        self.paint_pixels(pixel(low, -1), pixel(high, 2), ink);
    }

    fn paint_pixels(&mut self, low: [i32; 2], high: [i32; 2], ink: impl Fn(Vec2) -> Ink) {
        let span =
            |axis: usize, size| if self.wraps { low[axis]..high[axis] } else { low[axis].max(0)..high[axis].min(size) };
        let (columns, rows) = (span(0, self.width), span(1, self.height));
        for y in rows {
            let row = (self.height - 1 - y.rem_euclid(self.height)) * self.width;
            for x in columns.clone() {
                let point = Vec2::new((x - self.width / 2) as f32 + 0.5, y as f32 + 0.5) / self.height as f32;
                let Ink(colour, opacity) = ink(point);
                if opacity > 0.0 {
                    let pixel = &mut self.pixels[(row + x.rem_euclid(self.width)) as usize];
                    *pixel = pixel.lerp(colour.extend(1.0), opacity.min(1.0));
                }
            }
        }
    }

    /// Fills where `distance` is negative, which must be within `margin` of the box round `points`.
    fn fill(&mut self, points: &[Vec2], margin: f32, Ink(colour, opacity): Ink, distance: impl Fn(Vec2) -> f32) {
        let (low, high) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &p| (low.min(p), high.max(p)));
        let coverage = self.coverage();
        self.paint_rect(low - margin, high + margin, |point| Ink(colour, opacity * coverage(distance(point))));
    }

    pub(crate) fn disc(&mut self, centre: Vec2, radius: f32, ink: impl Into<Ink>) {
        self.fill(&[centre], radius, ink.into(), |point| point.distance(centre) - radius);
    }

    /// A line with round ends, whose radius runs from the first to the second.
    pub(crate) fn stroke(&mut self, from: Vec2, to: Vec2, radii: [f32; 2], ink: impl Into<Ink>) {
        self.fill(&[from, to], radii[0].max(radii[1]), ink.into(), |point| {
            let (t, distance) = nearest_on_segment(from, to, point);
            distance - radii[0] - (radii[1] - radii[0]) * t
        });
    }

    /// Pointed at both ends.
    pub(crate) fn leaf(&mut self, from: Vec2, to: Vec2, radius: f32, ink: impl Into<Ink>) {
        self.fill(&[from, to], radius, ink.into(), |point| {
            let (t, distance) = nearest_on_segment(from, to, point);
            distance - radius * 4.0 * t * (1.0 - t)
        });
    }

    /// A stroke along a curve, whose colour may change with the fraction of the way along.
    pub(crate) fn sweep(&mut self, path: [Vec2; 3], radii: [f32; 2], colour: impl Fn(f32) -> Colour) {
        const STEPS: usize = 24;
        let radius = |t: f32| radii[0] + (radii[1] - radii[0]) * t;
        for (from, to) in linspace(STEPS).zip(linspace(STEPS).skip(1)) {
            self.stroke(bezier(path, from), bezier(path, to), [radius(from), radius(to)], colour(from));
        }
    }

    /// Fills an outline, grown all round by `margin`.
    pub(crate) fn polygon(&mut self, corners: &[Vec2], margin: f32, ink: impl Into<Ink>) {
        self.fill(corners, margin, ink.into(), |point| {
            let (mut distance, mut inside) = (f32::MAX, false);
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                distance = distance.min(nearest_on_segment(a, b, point).1);
                inside ^= (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y);
            }
            (if inside { -distance } else { distance }) - margin
        });
    }

    /// Clear pixels take the colour of those nearby, so that filtering leaves no dark fringe.
    pub(crate) fn finish(&self) -> Image {
        let colours = bleed(&self.pixels, self.width as usize);
        let pixels = self.pixels.iter().zip(colours).map(|(own, colour)| colour.with_w(own.w).to_array().map(to_byte));
        Image { width: self.width as u32, height: self.height as u32, pixels: pixels.collect() }
    }
}

/// Undoes the multiplying by alpha, and fills each clear pixel from an image of half the size.
pub(crate) fn bleed(pixels: &[Vec4], width: usize) -> Vec<Vec4> {
    let is_clear = |pixel: &Vec4| pixel.w < 1e-3;
    let half_width = width.div_ceil(2);
    let halved = |index: usize| index / width / 2 * half_width + index % width / 2;
    let mut half = vec![Vec4::ZERO; halved(pixels.len() - 1) + 1];
    if pixels.len() > 1 && pixels.iter().any(is_clear) {
        pixels.iter().enumerate().for_each(|(index, pixel)| half[halved(index)] += *pixel);
        half = bleed(&half, half_width);
    }
    let filled = |(index, pixel): (usize, &Vec4)| if is_clear(pixel) { half[halved(index)] } else { *pixel / pixel.w };
    pixels.iter().enumerate().map(filled).collect()
}

/// A point of the curve that leaves the first point towards the second and ends at the third.
pub(crate) fn bezier([from, via, to]: [Vec2; 3], t: f32) -> Vec2 {
    from.lerp(via, t).lerp(via.lerp(to, t), t)
}

/// How far along a line its nearest point to `point` is, and how far that is from `point`.
pub(crate) fn nearest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> (f32, f32) {
    let t = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
    (t, point.distance(from.lerp(to, t)))
}
