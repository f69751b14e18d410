//! Pictures of real numbers: linear light, or heights.

use ridgeline_formats::images::{MAX_PIXELS, check_size};

/// In colour, each takes up to 16 bytes while it is converted.
const MAX_COLOUR_PIXELS: u64 = MAX_PIXELS / 2;
/// Enough to judge a picture by.
const PROBES: usize = 1 << 16;

pub(crate) struct FloatImage {
    pub width: usize,
    pub height: usize,
    /// Grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    /// Interleaved, from the top left.
    pub samples: Vec<f32>,
}

impl FloatImage {
    /// Black, if that size is allowed.
    pub(super) fn new(width: usize, height: usize, channels: usize) -> Result<Self, String> {
        let sides = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        check_size(sides.into(), u64::MAX)?;
        if channels > 1 && (width * height) as u64 > MAX_COLOUR_PIXELS {
            let millions = MAX_COLOUR_PIXELS / 1_000_000;
            return Err(format!("the picture is {width} by {height}; the limit for HDR is {millions} million pixels"));
        }
        Ok(Self { width, height, channels, samples: vec![0.0; width * height * channels] })
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// Red, green, blue and alpha.
    pub(super) fn pixel(&self, index: usize) -> [f32; 4] {
        let samples = &self.samples[index * self.channels..][..self.channels];
        let [red, green, blue] = [0, 1, 2].map(|channel| samples[if self.channels < 3 { 0 } else { channel }]);
        [red, green, blue, if self.has_alpha() { samples[self.channels - 1] } else { 1.0 }]
    }

    /// Pixels from all over it.
    pub(super) fn probes(&self) -> impl Iterator<Item = [f32; 4]> {
        let count = self.width * self.height;
        // An odd step doesn't keep to a few columns.
        (0..count).step_by((count / PROBES) | 1).map(|index| self.pixel(index))
    }

    /// For a file whose colours are premultiplied.
    pub(super) fn divide_by_alpha(&mut self) {
        if self.has_alpha() {
            for (alpha, colour) in self.samples.chunks_mut(self.channels).filter_map(<[f32]>::split_last_mut) {
                if *alpha > 0.0 {
                    colour.iter_mut().for_each(|sample| *sample /= *alpha);
                }
            }
        }
    }

    pub(crate) fn into_first_channel(self) -> Vec<f32> {
        self.samples.into_iter().step_by(self.channels).collect()
    }
}
