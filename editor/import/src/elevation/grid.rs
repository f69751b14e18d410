//! Heights as a file holds them.

use ridgeline_formats::assets::heightmap::Heightmap;

use crate::image::float_image::FloatImage;

/// Beyond this many metres up or down, a number marks a gap: often -32768, or the lowest float.
const MAX_HEIGHT: f32 = 32_000.0;
/// Marks a gap in many files that don't say so.
const USUAL_NO_DATA: f32 = -9999.0;

pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    /// Row by row from the north-west. A gap is NaN.
    pub heights: Vec<f32>,
    /// Metres between samples, from west to east and from north to south.
    pub spacing: Option<[f32; 2]>,
}

impl Grid {
    /// From a picture of floats, whose unit is unknown.
    pub(super) fn from_image(image: FloatImage) -> Self {
        let (width, height, mut heights) = (image.width, image.height, image.into_first_channel());
        // Some programs write the numbers of a 16-bit picture as floats.
        let is_gap = |height: f32| height <= -MAX_HEIGHT || height > 65_535.0 || height == USUAL_NO_DATA;
        heights.iter_mut().filter(|height| is_gap(**height)).for_each(|height| *height = f32::NAN);
        Self { width, height, heights, spacing: None }
    }

    /// Bilinear, at a place counted in samples.
    pub(super) fn sample(&self, x: f32, y: f32) -> f32 {
        let split = |at: f32, count: usize| {
            let at = at.clamp(0.0, (count - 1) as f32);
            (at as usize, (at as usize + 1).min(count - 1), at.fract())
        };
        let ((left, right, across), (top, bottom, down)) = (split(x, self.width), split(y, self.height));
        let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
        let row = |y: usize| mix(self.heights[y * self.width + left], self.heights[y * self.width + right], across);
        mix(row(top), row(bottom), down)
    }

    /// Resampled to this size, with black and white at these heights.
    pub(super) fn quantised(&self, [width, height]: [usize; 2], (black, white): (f32, f32)) -> Heightmap {
        let step = [(self.width - 1) as f32 / (width - 1) as f32, (self.height - 1) as f32 / (height - 1) as f32];
        let sample = |index: usize| self.sample((index % width) as f32 * step[0], (index / width) as f32 * step[1]);
        let samples =
            (0..width * height).map(|index| ((sample(index) - black) / (white - black) * 65535.0 + 0.5) as u16);
        Heightmap { width, height, bits: 16, samples: samples.collect() }
    }
}

/// NaN if no land is that high or low.
pub(super) fn height_or_gap(metres: f32) -> f32 {
    if metres.abs() < MAX_HEIGHT && metres != USUAL_NO_DATA { metres } else { f32::NAN }
}

/// The metres that steps of longitude and latitude cover, on the WGS 84 ellipsoid.
pub(super) fn degrees_to_metres([east, north]: [f64; 2], latitude: f64) -> [f64; 2] {
    let cos = |times: f64| libm::cos(latitude.to_radians() * times);
    [east * (111_412.84 * cos(1.0) - 93.5 * cos(3.0)), north * (111_132.92 - 559.82 * cos(2.0))]
}

/// For a file that names no unit: no survey in metres is this fine.
pub(super) fn looks_like_degrees(step: f64, latitude: f64) -> bool {
    step < 0.05 && latitude.abs() <= 90.0
}

/// None unless both are usable.
pub(super) fn spacing(metres: [f64; 2]) -> Option<[f32; 2]> {
    metres.iter().all(|step| (1e-4..1e6).contains(step)).then(|| metres.map(|step| step as f32))
}
