//! Esri's ASCII grids (`.asc`): named numbers, then the heights.

use ridgeline_formats::{Error, Result, images::check_size};

use super::grid::{self, Grid};

fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Some programs write a decimal comma.
fn number(word: &[u8]) -> Option<f64> {
    let word = str::from_utf8(word).ok()?;
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

pub(super) fn is_text_grid(bytes: &[u8]) -> bool {
    let first = words(&bytes[..bytes.len().min(64)]).next().unwrap_or_default();
    first.eq_ignore_ascii_case(b"ncols") || first.eq_ignore_ascii_case(b"nrows")
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Grid> {
    const MAX_HEADER_LINES: usize = 16;
    let mut words = words(bytes).peekable();
    let header_line = || Some((words.next_if(|word| number(word).is_none())?, words.next().and_then(number)));
    let header = Vec::from_iter(std::iter::from_fn(header_line).take(MAX_HEADER_LINES));
    let field = |name: &str| header.iter().find(|(key, _)| key.eq_ignore_ascii_case(name.as_bytes()))?.1;
    let (Some(width), Some(height)) = (field("ncols"), field("nrows")) else {
        return Err(Error::new(file, "the grid's header must give both ncols and nrows"));
    };
    check_size((width as u32, height as u32), u64::MAX).map_err(|cause| Error::new(file, cause))?;
    let (width, height, no_data) = (width as usize, height as usize, field("nodata_value"));
    let mut heights = Vec::new();
    for (index, word) in words.take(width * height).enumerate() {
        let place = || format!("row {}, column {}", index / width + 1, index % width + 1);
        let value = number(word).ok_or_else(|| Error::new(file, "this height is not a number").at(place()))?;
        heights.push(if Some(value) == no_data { f32::NAN } else { grid::height_or_gap(value as f32) });
    }
    if heights.len() < width * height {
        let cause = format!("it has {} of its {width} by {height} heights, so it is cut short", heights.len());
        return Err(Error::new(file, cause));
    }
    let steps = field("dx").or(field("cellsize")).zip(field("dy").or(field("cellsize")));
    let spacing = steps.and_then(|(east, north)| {
        let latitude = field("yllcorner").or(field("yllcenter")).unwrap_or(0.0) + north * height as f64 / 2.0;
        let is_degrees = grid::looks_like_degrees(north, latitude);
        grid::spacing(if is_degrees { grid::degrees_to_metres([east, north], latitude) } else { [east, north] })
    });
    Ok(Grid { width, height, heights, spacing })
}
