//! OpenEXR pictures: the colour of the first layer, or else its first channel.

use std::io::Cursor;

use exr::{
    block::{lines::LineRef, reader::ChunksReader},
    error::{Error, UnitResult},
    meta::{attribute::SampleType, header::Header},
    prelude::f16,
};

use super::{damaged, float_image::FloatImage, unsupported};

/// Of one strip or tile, with all its channels.
const MAX_BLOCK_BYTES: usize = 256 << 20;

pub(super) fn decode(bytes: &[u8]) -> Result<FloatImage, String> {
    let reader = exr::block::read(Cursor::new(bytes), false).map_err(message)?;
    let header = reader.headers().first().ok_or_else(|| damaged("it has no layers"))?.clone();
    let wanted = wanted_channels(&header);
    let mut image = FloatImage::new(header.layer_size.width(), header.layer_size.height(), wanted.len())?;
    if header.max_block_byte_size() > MAX_BLOCK_BYTES {
        return Err(unsupported(format!("tiles of over {} MB", MAX_BLOCK_BYTES >> 20)));
    }
    let chunks = reader.filter_chunks(true, |_, tile, block| block.layer == 0 && tile.is_largest_resolution_level());
    let copied = chunks.map_err(message)?.decompress_sequential(false, |_, block| {
        block.lines(&header.channels).try_for_each(|line| {
            let Some(channel) = wanted.iter().position(|&index| index == line.location.channel) else { return Ok(()) };
            copy_line(line, header.channels.list[line.location.channel].sample_type, &mut image, channel)
        })
    });
    copied.map_err(message)?;
    image.divide_by_alpha();
    Ok(image)
}

fn message(error: Error) -> String {
    match error {
        Error::NotSupported(what) => unsupported(what),
        other => damaged(other),
    }
}

/// The indices of red, green, blue and any alpha. Blender names them after their pass, as `ViewLayer.Combined.R`.
fn wanted_channels(header: &Header) -> Vec<usize> {
    let names = Vec::from_iter(header.channels.list.iter().map(|channel| channel.name.to_string()));
    let find = |prefix: &str, letter: &str| names.iter().position(|name| name.strip_prefix(prefix) == Some(letter));
    let mut prefixes = Vec::from_iter(names.iter().filter_map(|name| name.strip_suffix('R')));
    prefixes.sort_by_key(|prefix| (!prefix.is_empty(), !prefix.contains("Combined")));
    let colour = prefixes.into_iter().find_map(|prefix| {
        let [red, green, blue, alpha] = ["R", "G", "B", "A"].map(|letter| find(prefix, letter));
        Some([red?, green?, blue?].into_iter().chain(alpha).collect())
    });
    colour.unwrap_or_else(|| vec![names.iter().position(|name| name != "A").unwrap_or(0)])
}

fn copy_line(line: LineRef, kind: SampleType, image: &mut FloatImage, channel: usize) -> UnitResult {
    let values: exr::error::Result<Vec<f32>> = match kind {
        SampleType::F16 => line.read_samples::<f16>().map(|value| value.map(f16::to_f32)).collect(),
        SampleType::F32 => line.read_samples::<f32>().collect(),
        SampleType::U32 => line.read_samples::<u32>().map(|value| value.map(|value| value as f32)).collect(),
    };
    let start = (line.location.position.y() * image.width + line.location.position.x()) * image.channels + channel;
    let targets = image.samples.iter_mut().skip(start).step_by(image.channels);
    targets.zip(values?).for_each(|(target, value)| *target = value);
    Ok(())
}
