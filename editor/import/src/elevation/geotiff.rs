//! TIFF files of heights: GeoTIFF, and any other of signed integers.

use tiff::{ColorType, tags::Tag};

use super::grid::{self, Grid};
use crate::image::tiff_file::TiffFile;

const GDAL_METADATA: Tag = Tag::Unknown(42_112);
// GeoTIFF's keys, and their values.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];
/// NAVD88 and NGVD29.
const SYSTEMS_IN_FEET: [u16; 3] = [6360, 8228, 5702];
const FOOT: f64 = 0.3048;
const EARTH_RADIUS: f64 = 6_378_137.0;

/// Where the samples lie, in the map's own units.
struct Placement {
    /// From one column to the next, and one row to the next.
    steps: [f64; 2],
    /// The northing or latitude of the first row.
    first_row: f64,
    runs_north: bool,
}

fn placement(tiff: &mut TiffFile) -> Option<Placement> {
    let mut numbers = |tag| tiff.tag(tag).and_then(|value| value.into_f64_vec().ok()).unwrap_or_default();
    if let [east_x, south_x, _, _, east_y, south_y, _, first_row, ..] = numbers(Tag::ModelTransformationTag)[..] {
        let steps = [libm::hypot(east_x, east_y), libm::hypot(south_x, south_y)];
        return Some(Placement { steps, first_row, runs_north: south_y > 0.0 });
    }
    let [east, south, ..] = numbers(Tag::ModelPixelScaleTag)[..] else { return None };
    let first_row = if let [_, row, _, _, y, ..] = numbers(Tag::ModelTiepointTag)[..] { y + row * south } else { 0.0 };
    Some(Placement { steps: [east.abs(), south.abs()], first_row, runs_north: south < 0.0 })
}

/// An aerial photo has a place too, but it has colour, or only 8 bits.
pub(super) fn holds_heights(tiff: &mut TiffFile) -> bool {
    let is_deep = matches!(tiff.colour, ColorType::Gray(16..) | ColorType::Multiband { bit_depth: 16.., .. });
    is_deep && tiff.palette.is_none() && (tiff.is_signed() || placement(tiff).is_some() || no_data(tiff).is_some())
}

fn no_data(tiff: &mut TiffFile) -> Option<f32> {
    tiff.tag(Tag::GdalNodata)?.into_string().ok()?.trim().parse::<f64>().ok().map(|value| value as f32)
}

pub(super) fn read(bytes: &[u8]) -> Result<Grid, String> {
    let mut tiff = TiffFile::open(bytes)?;
    let keys = tiff.tag(Tag::GeoKeyDirectoryTag).and_then(|value| value.into_u16_vec().ok()).unwrap_or_default();
    let key =
        |id: u16| keys.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[..2] == [id, 0]).map(|entry| entry[3]);
    let metadata = tiff.tag(GDAL_METADATA).and_then(|value| value.into_string().ok()).unwrap_or_default();
    let item = |role: &str| Some(metadata.split_once(&format!("role=\"{role}\">"))?.1.split_once('<')?.0.trim());
    let number = |role: &str| item(role)?.parse::<f64>().ok();
    // GeoTIFF 1.1 may give the unit only in the name: "NAD83 / New York Long Island (ftUS) + NAVD88 height".
    let name = tiff.tag(Tag::GeoAsciiParamsTag).and_then(|value| value.into_string().ok()).unwrap_or_default();
    let is_named_feet = name.split(" + ").next().is_some_and(|map| map.contains("(ft"));
    let is_map_in_feet = key(LINEAR_UNITS).map_or(is_named_feet, |unit| FEET.contains(&unit));
    // Heights that have no unit of their own are in the map's.
    let are_heights_in_feet = (key(VERTICAL_UNITS).map(|unit| FEET.contains(&unit)))
        .or(key(VERTICAL_SYSTEM).map(|system| SYSTEMS_IN_FEET.contains(&system)))
        .or(item("unittype").map(|unit| ["ft", "foot", "feet"].iter().any(|name| unit.to_lowercase().contains(name))))
        .unwrap_or(is_map_in_feet);
    let unit = if are_heights_in_feet { FOOT } else { 1.0 };
    let (scale, offset) =
        ((number("scale").unwrap_or(1.0) * unit) as f32, (number("offset").unwrap_or(0.0) * unit) as f32);

    let (no_data, placement) = (no_data(&mut tiff), placement(&mut tiff));
    let image = tiff.read_numbers(1)?;
    let (width, height, mut heights) = (image.width, image.height, image.samples);
    for value in &mut heights {
        *value = if Some(*value) == no_data { f32::NAN } else { grid::height_or_gap(*value * scale + offset) };
    }
    let Some(Placement { steps, first_row, runs_north }) = placement else {
        return Ok(Grid { width, height, heights, spacing: None });
    };
    if runs_north {
        heights.reverse();
        heights.chunks_mut(width).for_each(<[f32]>::reverse);
    }
    let middle = first_row + steps[1] * height as f64 * if runs_north { 0.5 } else { -0.5 };
    let metres = if key(MODEL_TYPE).map_or(grid::looks_like_degrees(steps[1], middle), |model| model == GEOGRAPHIC) {
        grid::degrees_to_metres(steps, middle)
    } else if key(PROJECTION) == Some(WEB_MERCATOR) {
        // Its metres are true only on the equator.
        steps.map(|step| step / libm::cosh(middle / EARTH_RADIUS))
    } else {
        steps.map(|step| if is_map_in_feet { step * FOOT } else { step })
    };
    Ok(Grid { width, height, heights, spacing: grid::spacing(metres) })
}
