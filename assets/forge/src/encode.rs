//! Encodes images as files. A palette makes them a third of the size, and two of the model formats need one anyway.

use std::collections::BTreeMap;

use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};
use ridgeline_formats::{Error, Result, images::Image};

pub(crate) struct Indexed {
    pub(crate) palette: Vec<[u8; 4]>,
    pub(crate) indices: Vec<u8>,
}

/// Colours, each with the number of pixels that have it.
struct ColourCluster {
    members: Vec<([u8; 4], u32)>,
    mean: [u8; 4],
    /// The squared error along the channel that has most, and that channel.
    worst: (u64, usize),
}

impl ColourCluster {
    fn new(members: Vec<([u8; 4], u32)>) -> Self {
        let total = |value: &dyn Fn([u8; 4]) -> u64| -> u64 {
            members.iter().map(|&(colour, count)| value(colour) * u64::from(count)).sum()
        };
        let pixels = total(&|_| 1);
        let mean: [u8; 4] =
            std::array::from_fn(|at| ((total(&|colour| colour[at].into()) + pixels / 2) / pixels) as u8);
        let error = |at: usize| (total(&|colour| u64::from(colour[at].abs_diff(mean[at])).pow(2)), at);
        let worst = (0..4).map(error).max().unwrap_or_default();
        Self { members, mean, worst }
    }

    fn split(self) -> [Self; 2] {
        let at = self.worst.1;
        let highest = self.members.iter().map(|(colour, _)| colour[at]).max().unwrap_or_default();
        let (low, high) = self.members.iter().partition(|(colour, _)| colour[at] <= self.mean[at].min(highest - 1));
        [Self::new(low), Self::new(high)]
    }
}

/// Chooses a palette of up to `colours` colours, by repeatedly splitting the cluster with the largest error.
pub(crate) fn quantise(picture: &Image, colours: usize) -> Indexed {
    // Dropping the lowest bit of each colour leaves far fewer to sort.
    let coarse = |&[red, green, blue, alpha]: &[u8; 4]| u32::from_be_bytes([red | 1, green | 1, blue | 1, alpha]);
    let mut counts = BTreeMap::new();
    for run in picture.pixels.chunk_by(|a, b| coarse(a) == coarse(b)) {
        *counts.entry(coarse(&run[0])).or_insert(0) += run.len() as u32;
    }
    // Alpha ranks above colour in an image that has it: clear must stay clear, and solid solid.
    let mut kinds: [Vec<_>; 3] = Default::default();
    for (&key, &count) in &counts {
        let colour = key.to_be_bytes();
        kinds[usize::from(colour[3] > 0) + usize::from(colour[3] == 255)].push((colour, count));
    }
    let mut groups: Vec<ColourCluster> =
        kinds.into_iter().filter(|kind| !kind.is_empty()).map(ColourCluster::new).collect();
    while groups.len() < colours {
        match groups.iter().enumerate().max_by_key(|(_, group)| group.worst) {
            Some((at, group)) if group.worst.0 > 0 => {
                let halves = groups.swap_remove(at).split();
                groups.extend(halves);
            }
            _ => break,
        }
    }
    for (at, group) in groups.iter().enumerate() {
        counts.extend(group.members.iter().map(|(colour, _)| (u32::from_be_bytes(*colour), at as u32)));
    }
    let indices = picture.pixels.iter().map(|pixel| counts[&coarse(pixel)] as u8).collect();
    Indexed { palette: groups.iter().map(|group| group.mean).collect(), indices }
}

impl Indexed {
    pub(crate) fn opaque_palette(&self) -> Vec<[u8; 3]> {
        self.palette.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }
}

pub(crate) fn png(file: &str, picture: &Image, colours: usize) -> Result<Vec<u8>> {
    let indexed = quantise(picture, colours);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(indexed.opaque_palette().concat());
    if indexed.palette.iter().any(|colour| colour[3] < 255) {
        encoder.set_trns(indexed.palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
    }
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&indexed.indices));
    written.map_err(|error| Error::new(file, error))?;
    Ok(bytes)
}

pub(crate) fn jpeg(file: &str, picture: &Image) -> Result<Vec<u8>> {
    let mut colours = Vec::with_capacity(3 * picture.pixels.len());
    picture.pixels.iter().for_each(|pixel| colours.extend_from_slice(&pixel[..3]));
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 91)
        .encode(&colours, picture.width, picture.height, ExtendedColorType::Rgb8)
        .map_err(|error| Error::new(file, error))?;
    Ok(bytes)
}
