//! Radiance HDR pictures: a text header, then red, green and blue bytes that share an exponent.

use super::{damaged, float_image::FloatImage, unsupported};

pub(super) fn decode(mut bytes: &[u8]) -> Result<FloatImage, String> {
    let mut line = || {
        let line = bytes.split_off(..=memchr::memchr(b'\n', bytes)?)?;
        Some(String::from_utf8_lossy(line.trim_ascii()))
    };
    let mut header = std::iter::from_fn(&mut line).take_while(|line| !line.is_empty());
    if header.any(|line| line == "FORMAT=32-bit_rle_xyze") {
        return Err(unsupported("XYZ colour"));
    }
    let size = line().unwrap_or_default();
    let [y_axis @ ("-Y" | "+Y"), height, "+X", width] = Vec::from_iter(size.split_whitespace().take(5))[..] else {
        return Err(damaged("its header gives no size"));
    };
    let mut image = FloatImage::new(width.parse().map_err(damaged)?, height.parse().map_err(damaged)?, 3)?;
    let (mut row, height) = (vec![[0; 4]; image.width], image.height);
    for index in 0..height {
        read_row(&mut bytes, &mut row).ok_or_else(|| damaged(format!("row {} of {height} is not whole", index + 1)))?;
        let y = if y_axis == "-Y" { index } else { height - 1 - index };
        let pixels = image.samples[y * image.width * 3..].as_chunks_mut().0;
        for (pixel, &[red, green, blue, exponent]) in pixels.iter_mut().zip(&row) {
            let scale = if exponent == 0 { 0.0 } else { libm::ldexpf(1.0, i32::from(exponent) - 136) };
            *pixel = [red, green, blue].map(|mantissa| f32::from(mantissa) * scale);
        }
    }
    Ok(image)
}

/// A row is plain pixels, or else each channel in turn, run-length encoded.
fn read_row(bytes: &mut &[u8], row: &mut [[u8; 4]]) -> Option<()> {
    let [high, low] = (row.len() as u16).to_be_bytes();
    let Some(encoded) = bytes.strip_prefix(&[2, 2, high, low]) else {
        let plain = bytes.split_off(..row.len() * 4)?;
        row.as_flattened_mut().copy_from_slice(plain);
        return Some(());
    };
    *bytes = encoded;
    for channel in 0..4 {
        let mut rest = &mut row[..];
        while !rest.is_empty() {
            let code = usize::from(*bytes.split_off_first()?);
            let (count, stored) = if code > 128 { (code - 128, 1) } else { (code, code) };
            let (pixels, values) = (rest.split_off_mut(..count)?, bytes.split_off(..stored)?);
            pixels.iter_mut().zip(values.iter().cycle()).for_each(|(pixel, &value)| pixel[channel] = value);
        }
    }
    Some(())
}
