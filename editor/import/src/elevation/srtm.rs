//! SRTM's `.hgt` tiles: one degree square of big-endian metres, with no header. The name gives the place.

use ridgeline_formats::AssetPath;

use super::grid::{self, Grid};

pub(super) fn is_named(file: &str) -> bool {
    AssetPath::from(file).extension() == "hgt"
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Grid, String> {
    let side = (bytes.len() / 2).isqrt();
    if side < 2 || side * side * 2 != bytes.len() {
        return Err(format!("no square of samples fills its {} bytes, so it may be cut short", bytes.len()));
    }
    let heights =
        bytes.as_chunks().0.iter().map(|&pair| grid::height_or_gap(i16::from_be_bytes(pair).into())).collect();
    // A tile that was renamed is taken to lie on the equator, where its cells are square.
    let latitude = southern_edge(file).map_or(0.0, |edge| edge + 0.5);
    let spacing = grid::spacing(grid::degrees_to_metres([1.0 / (side - 1) as f64; 2], latitude));
    Ok(Grid { width: side, height: side, heights, spacing })
}

/// From a name such as `N45E009`.
fn southern_edge(file: &str) -> Option<f64> {
    file.to_ascii_uppercase().as_bytes().windows(4).rev().find_map(|letters| match *letters {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'8', ones @ b'0'..=b'9', b'E' | b'W'] => {
            Some(f64::from((tens - b'0') * 10 + (ones - b'0')) * if side == b'S' { -1.0 } else { 1.0 })
        }
        _ => None,
    })
}
