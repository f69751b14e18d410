//! Turns linear light of any brightness into 8-bit sRGB.

use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage};

use super::float_image::FloatImage;

/// Where exposure puts the light that nine tenths of a picture are darker than. Within this, it is left as it is.
const BRIGHT: (f32, f32) = (0.2, 0.65);
/// Light above this rolls off towards white.
const SHOULDER: f32 = 0.6;
/// Lossy compression overshoots white a little.
const OVER_WHITE: f32 = 1.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ToneMap {
    /// The samples are not light, and are stored as they are.
    Data,
    /// The light already fits a screen.
    Clamp,
    /// The light is multiplied by this, and highlights roll off.
    Expose(f32),
}

/// The brightest channel of pixels from all over one or several pictures.
#[derive(Default)]
pub(crate) struct Brightness(Vec<f32>);

impl Brightness {
    pub(crate) fn of(image: &FloatImage) -> Self {
        let mut brightness = Self::default();
        brightness.add(image);
        brightness
    }

    pub(crate) fn add(&mut self, image: &FloatImage) {
        // Black is left out, since it fills a cross's corners and the lower half of many skies.
        let levels = image.probes().map(|[red, green, blue, _]| red.max(green).max(blue));
        self.0.extend(levels.filter(|level| level.is_finite() && *level > 0.0));
        self.0.sort_by(f32::total_cmp);
    }

    fn percentile(&self, percent: usize) -> f32 {
        self.0.get(self.0.len().saturating_sub(1) * percent / 100).copied().unwrap_or(1.0)
    }

    /// The sun is a few pixels, so it has no say.
    fn exposure(&self) -> ToneMap {
        let bright = self.percentile(90);
        ToneMap::Expose(bright.clamp(BRIGHT.0, BRIGHT.1) / bright)
    }
}

impl ToneMap {
    pub(super) fn for_texture(image: &FloatImage) -> Self {
        let brightness = Brightness::of(image);
        if is_normal_map(image) {
            Self::Data
        } else if brightness.percentile(99) > OVER_WHITE {
            brightness.exposure()
        } else {
            Self::Clamp
        }
    }

    /// A sky may be in any unit of light, so a dim one is brightened too.
    pub(crate) fn for_sky(brightness: &Brightness) -> Self {
        let fits = brightness.percentile(100) <= OVER_WHITE && brightness.percentile(90) >= BRIGHT.0;
        if fits { Self::Clamp } else { brightness.exposure() }
    }

    fn level(self, sample: f32) -> u8 {
        let shown = match self {
            Self::Data => sample,
            Self::Clamp => to_srgb(sample),
            Self::Expose(gain) => to_srgb(roll_off(sample * gain)),
        };
        (shown * 255.0).round() as u8
    }

    pub(super) fn apply(self, image: &FloatImage) -> DynamicImage {
        let (width, height) = (image.width as u32, image.height as u32);
        let pixel = |x: u32, y: u32| image.pixel(y as usize * image.width + x as usize);
        let colour = |[red, green, blue, _]: [f32; 4]| [red, green, blue].map(|sample| self.level(sample));
        if !image.has_alpha() {
            return RgbImage::from_fn(width, height, |x, y| Rgb(colour(pixel(x, y)))).into();
        }
        let with_alpha = |pixel: [f32; 4]| {
            let [red, green, blue] = colour(pixel);
            Rgba([red, green, blue, Self::Data.level(pixel[3])])
        };
        RgbaImage::from_fn(width, height, |x, y| with_alpha(pixel(x, y))).into()
    }
}

/// Whether nearly every pixel is a unit vector that points out of the surface.
fn is_normal_map(image: &FloatImage) -> bool {
    let is_normal = |[x, y, z, _]: &[f32; 4]| {
        let squared_length: f32 = [x, y, z].iter().map(|&axis| (axis * 2.0 - 1.0).powi(2)).sum();
        *z > 0.7 && (squared_length - 1.0).abs() < 0.15
    };
    image.probes().filter(is_normal).count() * 10 > image.probes().count() * 9
}

fn roll_off(light: f32) -> f32 {
    let room = 1.0 - SHOULDER;
    if light <= SHOULDER { light } else { 1.0 - room * room / (light - SHOULDER + room) }
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}
