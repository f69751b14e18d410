//! The icon of a game's window, its Windows executable and its macOS app.

use glam::{Vec2, vec2};

use crate::{
    Result,
    images::{Image, mean},
    project::Theme,
};

/// Samples along each side of one pixel.
const SAMPLES: u32 = 4;
const ICO_SIDES: [u32; 4] = [256, 48, 32, 16];
const ICNS_TYPES: [(&[u8; 4], u32); 4] = [(b"ic11", 32), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

/// A square of the designer's image, or else a ridge under the sun in the theme's colours.
pub fn draw(image: Option<&Image>, theme: &Theme, side: u32) -> Image {
    let colour_at = |at: Vec2| image.map_or_else(|| default_icon(theme, at), |image| sample_letterboxed(image, at));
    Image::from_fn(side, side, |x, y| {
        let within = |index: u32| (vec2((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5) / SAMPLES as f32;
        let samples = (0..SAMPLES * SAMPLES).map(|index| (vec2(x as f32, y as f32) + within(index)) / side as f32);
        let samples: Vec<_> = samples.map(colour_at).collect();
        let [red, green, blue, _] = mean(samples.iter().copied().filter(|sample| sample[3] > 0)).unwrap_or_default();
        let alpha: u32 = samples.iter().map(|sample| u32::from(sample[3])).sum();
        [red, green, blue, (alpha / (SAMPLES * SAMPLES)) as u8]
    })
}

fn sample_letterboxed(image: &Image, at: Vec2) -> [u8; 4] {
    let size = vec2(image.width as f32, image.height as f32);
    let at = (at - 0.5) * size.max_element() / size + 0.5;
    if at.min_element() < 0.0 || at.max_element() > 1.0 { [0; 4] } else { image.sample(at) }
}

fn default_icon(theme: &Theme, at: Vec2) -> [u8; 4] {
    let under_peak = |peak: Vec2| at.y > peak.y + (at.x - peak.x).abs() * 1.25;
    let [red, green, blue] = if ((at - 0.5).abs() - 0.3).max(Vec2::ZERO).length() > 0.18 {
        return [0; 4];
    } else if under_peak(vec2(0.38, 0.34)) || under_peak(vec2(0.72, 0.55)) {
        theme.backdrop
    } else if at.distance(vec2(0.72, 0.28)) < 0.12 {
        theme.text
    } else {
        theme.accent
    };
    [red, green, blue, 255]
}

/// An `.ico` file of PNG images, in the sizes that Windows shows.
pub fn to_ico(image: Option<&Image>, theme: &Theme) -> Result<Vec<u8>> {
    let (mut index, mut images) = (vec![0, 0, 1, 0, ICO_SIDES.len() as u8, 0], Vec::new());
    for side in ICO_SIDES {
        let png = draw(image, theme, side).to_png()?;
        // A side of 256 is written as 0.
        index.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        let offset = 6 + 16 * ICO_SIDES.len() + images.len();
        index.extend([png.len(), offset].map(|number| (number as u32).to_le_bytes()).as_flattened());
        images.extend(png);
    }
    Ok([index, images].concat())
}

/// An `.icns` file of PNG images, in the sizes that macOS shows.
pub fn to_icns(image: Option<&Image>, theme: &Theme) -> Result<Vec<u8>> {
    // A chunk's length counts its own header.
    let chunk = |kind: &[u8; 4], data: &[u8]| [kind, &(data.len() as u32 + 8).to_be_bytes(), data].concat();
    let mut images = Vec::new();
    for (kind, side) in ICNS_TYPES {
        images.extend(chunk(kind, &draw(image, theme, side).to_png()?));
    }
    Ok(chunk(b"icns", &images))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_image_keeps_its_shape_and_none_gives_the_default_icon() {
        let (wide, theme) = (Image::from_fn(64, 32, |_, _| [200, 10, 10, 255]), Theme::default());
        let icon = draw(Some(&wide), &theme, 16);
        assert_eq!([icon.pixel(8, 1), icon.pixel(8, 8)], [[0; 4], [200, 10, 10, 255]]);
        let icon = draw(None, &theme, 16);
        assert!(icon.pixel(4, 2)[..3] == theme.accent && icon.pixel(6, 12)[..3] == theme.backdrop);
    }
}
