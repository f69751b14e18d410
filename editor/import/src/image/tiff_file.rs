//! The first picture of a TIFF file, as colours or as plain numbers.

use std::{borrow::Cow, io::Cursor};

use image::{DynamicImage, ImageBuffer, metadata::Orientation};
use ridgeline_formats::images::check_size;
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult, Limits, ifd::Value},
    tags::Tag,
};

use super::{Decoded, damaged, float_image::FloatImage, unsupported};

/// Some programs store a whole picture as one strip.
const MAX_CHUNK_BYTES: usize = 1 << 30;
// The values of tags.
const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u16 = 3;
const PLANAR: u16 = 2;
const PREMULTIPLIED: u16 = 1;
const JPEG: u16 = 7;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;

pub(crate) struct TiffFile<'a> {
    decoder: Decoder<Cursor<Cow<'a, [u8]>>>,
    width: usize,
    height: usize,
    pub colour: ColorType,
    /// All the reds, then the greens, then the blues.
    pub palette: Option<Vec<u16>>,
}

fn message(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(what) => unsupported(what),
        other => damaged(other),
    }
}

impl<'a> TiffFile<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut limits = Limits::default();
        (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_CHUNK_BYTES, bytes.len());
        let open = |bytes| Decoder::new(Cursor::new(bytes)).map_err(message);
        let (mut decoder, mut palette) = (open(Cow::Borrowed(bytes))?, None);
        if decoder.get_tag_unsigned(Tag::PhotometricInterpretation).ok() == Some(PALETTE) {
            palette = Some(decoder.get_tag_u16_vec(Tag::ColorMap).map_err(message)?);
            let directory = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
            decoder = open(relabelled_as_grey(bytes, directory).ok_or_else(|| unsupported("its palette"))?.into())?;
        }
        let (width, height) = decoder.dimensions().map_err(message)?;
        check_size((width, height), u64::MAX)?;
        let colour = decoder.colortype().map_err(message)?;
        Ok(Self {
            decoder: decoder.with_limits(limits),
            width: width as usize,
            height: height as usize,
            colour,
            palette,
        })
    }

    pub(crate) fn tag(&mut self, tag: Tag) -> Option<Value> {
        self.decoder.find_tag(tag).ok().flatten()
    }

    fn first_value(&mut self, tag: Tag) -> Option<u16> {
        self.decoder.find_tag_unsigned_vec(tag).ok()??.first().copied()
    }

    pub(crate) fn is_signed(&mut self) -> bool {
        self.first_value(Tag::SampleFormat) == Some(SIGNED)
    }

    fn is_float(&mut self) -> bool {
        self.first_value(Tag::SampleFormat) == Some(FLOAT)
    }

    /// The first `channels` samples of each pixel, as the numbers that they are. A tile that is left out is NaN.
    pub(crate) fn read_numbers(&mut self, channels: usize) -> Result<FloatImage, String> {
        let mut image = FloatImage::new(self.width, self.height, channels)?;
        self.visit_samples(channels, |index, value| image.samples[index] = value as f32)?;
        Ok(image)
    }

    pub(super) fn decode(mut self) -> Result<Decoded, String> {
        let is_premultiplied = self.first_value(Tag::ExtraSamples) == Some(PREMULTIPLIED);
        let channels = match self.colour {
            ColorType::Multiband { num_samples: 5.., .. } => 1,
            colour => usize::from(colour.num_samples()),
        };
        if self.is_float() && channels <= 4 {
            let mut image = self.read_numbers(channels)?;
            if is_premultiplied {
                image.divide_by_alpha();
            }
            return Ok(Decoded::Float(image));
        }
        let bits = self.colour.bit_depth();
        let full_scale = 2_f64.powi(bits.into()) - 1.0;
        let zero = if self.is_signed() { (full_scale + 1.0) / 2.0 } else { 0.0 };
        let scale = if self.palette.is_some() { 1.0 } else { 65535.0 / full_scale };
        let mut samples = vec![0; self.width * self.height * channels];
        self.visit_samples(channels, |index, value| samples[index] = ((value + zero) * scale + 0.5) as u16)?;
        let (mut samples, channels) = self.to_grey_or_rgb(samples, channels);
        if is_premultiplied && channels.is_multiple_of(2) {
            for (alpha, colour) in samples.chunks_mut(channels).filter_map(<[u16]>::split_last_mut) {
                let divided = |sample: u16| (u32::from(sample) * 65535 / u32::from(*alpha).max(1)).min(65535) as u16;
                colour.iter_mut().for_each(|sample| *sample = divided(*sample));
            }
        }
        let size = (self.width as u32, self.height as u32);
        let mut image = to_image(size, channels, samples, bits > 8).ok_or_else(|| unsupported("its channels"))?;
        if let Some(orientation) = self.first_value(Tag::Orientation).and_then(|it| Orientation::from_exif(it as u8)) {
            image.apply_orientation(orientation);
        }
        let is_lossy = self.first_value(Tag::Compression) == Some(JPEG);
        Ok(if is_lossy { Decoded::Lossy(image) } else { Decoded::Lossless(image) })
    }

    /// With any alpha last. Also gives the new number of channels.
    fn to_grey_or_rgb(&self, samples: Vec<u16>, channels: usize) -> (Vec<u16>, usize) {
        let convert = |stored: usize, to_rgb: &dyn Fn(&[u16]) -> [u16; 3]| {
            let pixels = samples.chunks(channels);
            let with_alpha = pixels.flat_map(|pixel| to_rgb(pixel).into_iter().chain(pixel[stored..].iter().copied()));
            (with_alpha.collect(), channels - stored + 3)
        };
        match (&self.palette, self.colour) {
            (Some(palette), _) => convert(1, &|pixel| {
                let index = |channel: usize| palette.len() / 3 * channel + usize::from(pixel[0]);
                [0, 1, 2].map(|channel| palette.get(index(channel)).copied().unwrap_or(0))
            }),
            (_, ColorType::CMYK(_) | ColorType::CMYKA(_)) => convert(4, &|inks| {
                [0, 1, 2].map(|channel| (u32::from(!inks[channel]) * u32::from(!inks[3]) / 65535) as u16)
            }),
            (_, ColorType::YCbCr(_)) => convert(3, &|pixel| {
                let [blue, red] = [pixel[1], pixel[2]].map(|chroma| f32::from(chroma) - 128.0 * 257.0);
                [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue].map(|it| (f32::from(pixel[0]) + it) as u16)
            }),
            _ => (samples, channels),
        }
    }

    /// Gives each sample of the first `channels`, with its index when those are interleaved.
    fn visit_samples(&mut self, channels: usize, mut visit: impl FnMut(usize, f64)) -> Result<(), String> {
        let is_planar = self.first_value(Tag::PlanarConfiguration) == Some(PLANAR);
        let (planes, stride) = if is_planar { (channels, 1) } else { (1, usize::from(self.colour.num_samples())) };
        let lengths = self.tag(Tag::TileByteCounts).or_else(|| self.tag(Tag::StripByteCounts));
        let lengths = lengths.and_then(|lengths| lengths.into_u64_vec().ok()).unwrap_or_default();
        let [chunk_width, chunk_height] = <[u32; 2]>::from(self.decoder.chunk_dimensions()).map(|side| side as usize);
        let (across, down) = (self.width.div_ceil(chunk_width), self.height.div_ceil(chunk_height));
        let bits = usize::from(self.colour.bit_depth());
        for index in 0..planes * across * down {
            let (left, top) = (index % across * chunk_width, index / across % down * chunk_height);
            let (width, height) = (chunk_width.min(self.width - left), chunk_height.min(self.height - top));
            let is_stored = lengths.get(index) != Some(&0);
            let chunk = is_stored.then(|| self.decoder.read_chunk(index as u32)).transpose().map_err(message)?;
            // Rows of samples smaller than a byte are padded to whole bytes.
            let row_length = (width * stride * bits).next_multiple_of(8) / bits;
            for y in 0..height {
                for x in 0..width {
                    let first = ((top + y) * self.width + left + x) * channels + index / (across * down);
                    for channel in 0..stride.min(channels) {
                        let at = y * row_length + x * stride + channel;
                        visit(first + channel, chunk.as_ref().map_or(f64::NAN, |chunk| sample(chunk, bits, at)));
                    }
                }
            }
        }
        Ok(())
    }
}

fn sample(chunk: &DecodingResult, bits: usize, at: usize) -> f64 {
    match chunk {
        DecodingResult::U8(bytes) => f64::from(bytes[at * bits / 8] << (at * bits % 8) >> (8 - bits)),
        DecodingResult::U16(samples) => samples[at].into(),
        DecodingResult::U32(samples) => samples[at].into(),
        DecodingResult::U64(samples) => samples[at] as f64,
        DecodingResult::I8(samples) => samples[at].into(),
        DecodingResult::I16(samples) => samples[at].into(),
        DecodingResult::I32(samples) => samples[at].into(),
        DecodingResult::I64(samples) => samples[at] as f64,
        DecodingResult::F16(samples) => samples[at].into(),
        DecodingResult::F32(samples) => samples[at].into(),
        DecodingResult::F64(samples) => samples[at],
    }
}

fn to_image((width, height): (u32, u32), channels: usize, samples: Vec<u16>, is_deep: bool) -> Option<DynamicImage> {
    let image = match channels {
        1 => DynamicImage::ImageLuma16(ImageBuffer::from_raw(width, height, samples)?),
        2 => DynamicImage::ImageLumaA16(ImageBuffer::from_raw(width, height, samples)?),
        3 => DynamicImage::ImageRgb16(ImageBuffer::from_raw(width, height, samples)?),
        4 => DynamicImage::ImageRgba16(ImageBuffer::from_raw(width, height, samples)?),
        _ => return None,
    };
    Some(match channels {
        _ if is_deep => image,
        1 => image.into_luma8().into(),
        3 => image.into_rgb8().into(),
        _ => image.into_rgba8().into(),
    })
}

/// The library refuses a palette, but gives the indices if it takes them for grey.
fn relabelled_as_grey(bytes: &[u8], directory: usize) -> Option<Vec<u8>> {
    let short = if bytes.starts_with(b"II") { u16::to_le_bytes } else { u16::to_be_bytes };
    let entry = [short(Tag::PhotometricInterpretation.to_u16()), short(3)].concat();
    let is_big_tiff = bytes[2..4] == short(43);
    let value = directory + memchr::memmem::find(bytes.get(directory..)?, &entry)? + if is_big_tiff { 12 } else { 8 };
    let mut bytes = bytes.to_vec();
    bytes.get_mut(value..value + 2)?.copy_from_slice(&short(BLACK_IS_ZERO));
    Some(bytes)
}
