//! Encodes decoded streams as one Ogg Vorbis file.

use std::num::NonZero;

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder, VorbisError};

use super::{
    decode::{Decoder, Frame},
    stream::{Failure, Stream},
};

/// About 190 kbit/s in stereo.
const QUALITY: f32 = 0.6;
/// About 130 kbit/s. More would only keep the noise of the sound's first compression.
const QUALITY_IF_LOSSY: f32 = 0.4;
/// The most that the encoder has settings for.
const MAX_RATE: u32 = 200_000;

pub(super) fn encode(streams: &[Stream]) -> Result<Vec<u8>, Failure> {
    let first = streams.first().ok_or_else(Failure::cut_short)?;
    let Decoder { rate, is_mono, .. } = Decoder::new(first)?;
    if rate > MAX_RATE {
        return Err(Failure::unsupported());
    }
    let target_quality = if first.is_lossy() { QUALITY_IF_LOSSY } else { QUALITY };
    let channels = NonZero::<u8>::MIN.saturating_add((!is_mono).into());
    let failed = |error: VorbisError| Failure::Refused(format!("the sound can't be encoded at {rate} Hz ({error})"));
    let mut encoder = VorbisEncoderBuilder::new_with_serial(
        NonZero::new(rate).ok_or_else(Failure::cut_short)?,
        channels,
        Vec::new(),
        1,
    )
    .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality })
    .build()
    .map_err(failed)?;
    let mut count = 0;
    for stream in streams {
        Decoder::new(stream)?.run(&mut |frames| {
            count += frames.len() as u64;
            Failure::check_length(count, rate)?;
            // An empty block would end the file.
            frames.chunks(4096).try_for_each(|block| encoder.encode_audio_block(planes(block, is_mono))).map_err(failed)
        })?;
    }
    if count == 0 {
        return Err(Failure::Refused("this sound is empty: it has no samples".into()));
    }
    encoder.finish().map_err(failed)
}

fn planes(frames: &[Frame], is_mono: bool) -> Vec<Vec<f32>> {
    let plane = |mix: fn(&Frame) -> f32| frames.iter().map(mix).collect();
    if is_mono { vec![plane(|it| (it[0] + it[1]) / 2.0)] } else { vec![plane(|it| it[0]), plane(|it| it[1])] }
}
